/* Bit tricks that need no particular processor. */
#ifndef ADVISOR_BITS_H
#define ADVISOR_BITS_H
#include <stdint.h>

static inline int count_bits(uint64_t bits) {
#ifdef __wasm__
    return __builtin_popcountll(bits);
#else
    bits -= (bits >> 1) & 0x5555555555555555ULL;
    bits = (bits & 0x3333333333333333ULL) + ((bits >> 2) & 0x3333333333333333ULL);
    return (int)((((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0FULL) * 0x0101010101010101ULL) >> 56);
#endif
}

static inline int lowest_bit(uint64_t bits) {
#if defined(__GNUC__)
    return __builtin_ctzll(bits);
#else
    return count_bits((bits & (0 - bits)) - 1);
#endif
}

static inline void prefetch(const void* address) {
#if defined(__GNUC__)
    __builtin_prefetch(address);
#else
    (void)address;
#endif
}

#if defined(__SSE2__) || defined(_M_X64) /* every x86-64 has it */
#include <emmintrin.h>
static inline uint64_t nonzero_bytes(const uint8_t* first) {
    uint64_t zeros = 0;
    for (int block = 0; block < 4; block++) {
        __m128i bytes = _mm_loadu_si128((const __m128i*)first + block);
        zeros |= (uint64_t)_mm_movemask_epi8(_mm_cmpeq_epi8(bytes, _mm_setzero_si128())) << 16 * block;
    }
    return ~zeros;
}
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
static inline uint64_t nonzero_bytes(const uint8_t* first) {
    uint64_t zeros = 0;
    for (int block = 0; block < 4; block++) {
        v128_t bytes = wasm_v128_load(first + 16 * block);
        zeros |= (uint64_t)wasm_i8x16_bitmask(wasm_i8x16_eq(bytes, wasm_i8x16_splat(0))) << 16 * block;
    }
    return ~zeros;
}
#else
static inline uint64_t nonzero_bytes(const uint8_t* first) {
    uint64_t found = 0;
    for (int index = 0; index < 64; index++) found |= (uint64_t)(first[index] != 0) << index;
    return found;
}
#endif
#endif
