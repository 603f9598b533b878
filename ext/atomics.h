/* Words that threads share without a lock. What a thread wrote before a store is there for one that has loaded it. */
#ifndef ADVISOR_ATOMICS_H
#define ADVISOR_ATOMICS_H
#include <stdint.h>

#if defined(__GNUC__) || defined(__clang__)
static inline uint64_t load_acquire(const uint64_t* word) { return __atomic_load_n(word, __ATOMIC_ACQUIRE); }
static inline void store_release(uint64_t* word, uint64_t value) { __atomic_store_n(word, value, __ATOMIC_RELEASE); }
static inline int compare_and_increment(uint64_t* word, uint64_t expected) {
    return __atomic_compare_exchange_n(word, &expected, expected + 1, 0, __ATOMIC_ACQ_REL, __ATOMIC_RELAXED);
}
static inline void prefetch(const void* address) { __builtin_prefetch(address); }
#else /* MSVC, where setup.py's /volatile:ms orders these */
#include <intrin.h>
static inline uint64_t load_acquire(const uint64_t* word) { return *(const volatile uint64_t*)word; }
static inline void store_release(uint64_t* word, uint64_t value) { *(volatile uint64_t*)word = value; }
static inline int compare_and_increment(uint64_t* word, uint64_t expected) {
    return (uint64_t)_InterlockedCompareExchange64((volatile __int64*)word, expected + 1, expected) == expected;
}
static inline void prefetch(const void* address) { (void)address; }
#endif
#endif
