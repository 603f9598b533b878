/* Words that threads share without a lock. What a thread wrote before `publish` is there for one that has seen the word. */
#ifndef ADVISOR_SHARING_H
#define ADVISOR_SHARING_H
#include <stdint.h>

#if defined(__GNUC__) || defined(__clang__)
static inline uint64_t observe(const uint64_t* word) { return __atomic_load_n(word, __ATOMIC_ACQUIRE); }
static inline void publish(uint64_t* word, uint64_t value) { __atomic_store_n(word, value, __ATOMIC_RELEASE); }
static inline int take_number(uint64_t* word, uint64_t number) {
    return __atomic_compare_exchange_n(word, &number, number + 1, 0, __ATOMIC_ACQ_REL, __ATOMIC_RELAXED);
}
static inline void prefetch(const void* address) { __builtin_prefetch(address); }
#else /* MSVC, where setup.py's /volatile:ms orders these */
#include <intrin.h>
static inline uint64_t observe(const uint64_t* word) { return *(const volatile uint64_t*)word; }
static inline void publish(uint64_t* word, uint64_t value) { *(volatile uint64_t*)word = value; }
static inline int take_number(uint64_t* word, uint64_t number) {
    return (uint64_t)_InterlockedCompareExchange64((volatile __int64*)word, number + 1, number) == number;
}
static inline void prefetch(const void* address) { (void)address; }
#endif
#endif
