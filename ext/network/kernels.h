/* The network's integer arithmetic: its first layer, and the rows of a layer that reads it.
 *
 * The first layer is kept between calls, and only the features that changed are added in. Its sums are integers, so
 * the result does not depend on what was evaluated before, nor on which kernel ran. This header needs no Python:
 * `tests/network/kernels.c` compares the kernels on any processor. */
#ifndef ADVISOR_KERNELS_H
#define ADVISOR_KERNELS_H
#include <stdint.h>
#include <string.h>
#include "bits.h"

enum {
    MAX_FEATURES = 1024,
    MAX_WIDTH = 512,
    FEATURE_STEP = 32,    /* the features, the units and the rows each come in multiples of their step */
    WIDTH_STEP = 64,
    ROW_STEP = 8,
    WEIGHT_SCALE = 1024,  /* an integer weight or sum is the real one times this */
    ACTIVATION_LIMIT = 8  /* the first layer's outputs are clipped to 0..8 */
};

typedef struct {
    const int16_t* weights; /* `width` for each feature */
    const int16_t* biases;
    int feature_count, width;
} FirstLayer;

/* All zeros is a valid start. */
typedef struct {
    int16_t sums[MAX_WIDTH];
    uint8_t features[MAX_FEATURES];
} Accumulator;

typedef struct {
    int32_t first_weight; /* of the feature that changed */
    int16_t by;
} Change;

/* Writes the product of the first layer's outputs with each of `row_count` rows of `width` weights. */
typedef void (*Kernel)(const FirstLayer*, Accumulator*, const uint8_t* features, const int16_t* rows, int row_count,
                       int32_t* products);

static void portable_kernel(const FirstLayer* layer, Accumulator* kept, const uint8_t* features, const int16_t* rows,
                            int row_count, int32_t* products) {
    const int width = layer->width;
    int16_t active[MAX_WIDTH];
    for (int feature = 0; feature < layer->feature_count; feature++) {
        int16_t change = (int16_t)(features[feature] - kept->features[feature]);
        if (change)
            for (int unit = 0; unit < width; unit++)
                kept->sums[unit] = (int16_t)(kept->sums[unit] + change * layer->weights[feature * width + unit]);
    }
    memcpy(kept->features, features, (size_t)layer->feature_count);
    for (int unit = 0; unit < width; unit++) {
        int16_t sum = (int16_t)(kept->sums[unit] + layer->biases[unit]);
        active[unit] = sum < 0 ? 0 : sum > ACTIVATION_LIMIT * WEIGHT_SCALE ? ACTIVATION_LIMIT * WEIGHT_SCALE : sum;
    }
    for (int row = 0; row < row_count; row++) {
        uint32_t sum = 0;
        for (int unit = 0; unit < width; unit++) sum += (uint32_t)(active[unit] * rows[row * width + unit]);
        products[row] = (int32_t)sum;
    }
}

#if defined(__GNUC__) || defined(__clang__)
#define ALWAYS_INLINE __attribute__((always_inline)) inline
#define COMPILED_FOR(instructions) __attribute__((target(instructions)))
#else
#define ALWAYS_INLINE __forceinline
#define COMPILED_FOR(instructions)
#endif

#if defined(__x86_64__) || defined(_M_X64)
#define X86_KERNELS
#include <immintrin.h>
#include "processor.h"

COMPILED_FOR("avx2") static ALWAYS_INLINE uint32_t avx2_differing(const uint8_t* first, const uint8_t* second) {
    return ~(uint32_t)_mm256_movemask_epi8(
        _mm256_cmpeq_epi8(_mm256_loadu_si256((const __m256i*)first), _mm256_loadu_si256((const __m256i*)second)));
}

COMPILED_FOR("avx2") static ALWAYS_INLINE void avx2_store_totals(int32_t* totals, const __m256i* dots) {
    __m256i four = _mm256_hadd_epi32(_mm256_hadd_epi32(dots[0], dots[1]), _mm256_hadd_epi32(dots[2], dots[3]));
    _mm_storeu_si128((__m128i*)totals, _mm_add_epi32(_mm256_castsi256_si128(four), _mm256_extracti128_si256(four, 1)));
}

#define NAMED(name) avx2_##name
#define TARGET COMPILED_FOR("avx2")
#define SHORTS __m256i
#define INTS __m256i
#define UNITS 16
#define MOST_VECTORS 12
#define LOAD(address) _mm256_loadu_si256((const __m256i*)(address))
#define STORE(address, vector) _mm256_storeu_si256((__m256i*)(address), vector)
#define SPLAT _mm256_set1_epi16
#define ADD _mm256_add_epi16
#define MULTIPLY _mm256_mullo_epi16
#define CLIP(vector, low, high) _mm256_min_epi16(_mm256_max_epi16(vector, low), high)
#define NO_INTS _mm256_setzero_si256()
#define ADD_PRODUCTS(sums, first, second) _mm256_add_epi32(sums, _mm256_madd_epi16(first, second))
#define DIFFERING avx2_differing
#include "vector_kernel.h"

#if defined(__GNUC__)
#define AVX512_KERNEL
#define TARGET COMPILED_FOR("avx512bw,avx512vl,avx512vnni")

TARGET static ALWAYS_INLINE void avx512_store_totals(int32_t* totals, const __m512i* dots) {
    /* Transposing adds: each quarter of `four` ends up with a part of all four rows' sums. */
    __m512i low = _mm512_add_epi32(_mm512_unpacklo_epi32(dots[0], dots[1]), _mm512_unpackhi_epi32(dots[0], dots[1]));
    __m512i high = _mm512_add_epi32(_mm512_unpacklo_epi32(dots[2], dots[3]), _mm512_unpackhi_epi32(dots[2], dots[3]));
    __m512i four = _mm512_add_epi32(_mm512_unpacklo_epi64(low, high), _mm512_unpackhi_epi64(low, high));
    __m256i half = _mm256_add_epi32(_mm512_castsi512_si256(four), _mm512_extracti64x4_epi64(four, 1));
    _mm_storeu_si128((__m128i*)totals, _mm_add_epi32(_mm256_castsi256_si128(half), _mm256_extracti128_si256(half, 1)));
}

#define NAMED(name) avx512_##name
#define SHORTS __m512i
#define INTS __m512i
#define UNITS 32
#define MOST_VECTORS 16
#define LOAD _mm512_loadu_si512
#define STORE _mm512_storeu_si512
#define SPLAT _mm512_set1_epi16
#define ADD _mm512_add_epi16
#define MULTIPLY _mm512_mullo_epi16
#define CLIP(vector, low, high) _mm512_min_epi16(_mm512_max_epi16(vector, low), high)
#define NO_INTS _mm512_setzero_si512()
#define ADD_PRODUCTS _mm512_dpwssd_epi32
#define DIFFERING avx2_differing
#include "vector_kernel.h"
#endif

#elif defined(__aarch64__) || defined(_M_ARM64) /* every arm64 has NEON */
#define NEON_KERNEL
#include <arm_neon.h>

static ALWAYS_INLINE uint32_t neon_differing(const uint8_t* first, const uint8_t* second) {
    static const uint8_t bits[16] = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
    uint8x16_t low = vbicq_u8(vld1q_u8(bits), vceqq_u8(vld1q_u8(first), vld1q_u8(second)));
    uint8x16_t high = vbicq_u8(vld1q_u8(bits), vceqq_u8(vld1q_u8(first + 16), vld1q_u8(second + 16)));
    uint8x16_t pairs = vpaddq_u8(low, high), fours = vpaddq_u8(pairs, pairs);
    return vgetq_lane_u32(vreinterpretq_u32_u8(vpaddq_u8(fours, fours)), 0);
}

static ALWAYS_INLINE void neon_store_totals(int32_t* totals, const int32x4_t* dots) {
    vst1q_s32(totals, vpaddq_s32(vpaddq_s32(dots[0], dots[1]), vpaddq_s32(dots[2], dots[3])));
}

#define NAMED(name) neon_##name
#define TARGET
#define SHORTS int16x8_t
#define INTS int32x4_t
#define UNITS 8
#define MOST_VECTORS 16
#define LOAD vld1q_s16
#define STORE vst1q_s16
#define SPLAT vdupq_n_s16
#define ADD vaddq_s16
#define MULTIPLY vmulq_s16
#define CLIP(vector, low, high) vminq_s16(vmaxq_s16(vector, low), high)
#define NO_INTS vdupq_n_s32(0)
#define ADD_PRODUCTS(sums, first, second) \
    vmlal_high_s16(vmlal_s16(sums, vget_low_s16(first), vget_low_s16(second)), first, second)
#define DIFFERING neon_differing
#include "vector_kernel.h"

#elif defined(__wasm_simd128__)
#define WASM_KERNEL
#include <wasm_simd128.h>

static ALWAYS_INLINE uint32_t wasm_differing(const uint8_t* first, const uint8_t* second) {
    return wasm_i8x16_bitmask(wasm_i8x16_ne(wasm_v128_load(first), wasm_v128_load(second)))
        | wasm_i8x16_bitmask(wasm_i8x16_ne(wasm_v128_load(first + 16), wasm_v128_load(second + 16))) << 16;
}

/* The sums of neighbouring lanes, those of `first` before those of `second`. */
static ALWAYS_INLINE v128_t wasm_add_pairs(v128_t first, v128_t second) {
    return wasm_i32x4_add(wasm_i32x4_shuffle(first, second, 0, 2, 4, 6), wasm_i32x4_shuffle(first, second, 1, 3, 5, 7));
}

static ALWAYS_INLINE void wasm_store_totals(int32_t* totals, const v128_t* dots) {
    wasm_v128_store(totals, wasm_add_pairs(wasm_add_pairs(dots[0], dots[1]), wasm_add_pairs(dots[2], dots[3])));
}

#define NAMED(name) wasm_##name
#define TARGET
#define SHORTS v128_t
#define INTS v128_t
#define UNITS 8
#define MOST_VECTORS 8
#define LOAD wasm_v128_load
#define STORE wasm_v128_store
#define SPLAT wasm_i16x8_splat
#define ADD wasm_i16x8_add
#define MULTIPLY wasm_i16x8_mul
#define CLIP(vector, low, high) wasm_i16x8_min(wasm_i16x8_max(vector, low), high)
#define NO_INTS wasm_i32x4_splat(0)
#define ADD_PRODUCTS(sums, first, second) wasm_i32x4_add(sums, wasm_i32x4_dot_i16x8(first, second))
#define DIFFERING wasm_differing
#include "vector_kernel.h"
#endif

/* The policy head, for one move: `shared` plus the rows of its marks, above 0, times `last`. Each has 32 numbers. */
static inline int32_t rate_move(const int16_t* shared, const int16_t* rows, const uint64_t* marks, const int16_t* last) {
#ifdef WASM_KERNEL /* where the compiler does not keep the sums in registers by itself */
    v128_t sums[4], total = wasm_i32x4_splat(0);
    for (int at = 0; at < 4; at++) sums[at] = wasm_v128_load(shared + 8 * at);
    for (int word = 0; word < 2; word++)
        for (uint64_t bits = marks[word]; bits; bits &= bits - 1) {
            const int16_t* row = rows + 32 * (64 * word + lowest_bit(bits));
            for (int at = 0; at < 4; at++) sums[at] = wasm_i16x8_add(sums[at], wasm_v128_load(row + 8 * at));
        }
    for (int at = 0; at < 4; at++) {
        v128_t active = wasm_i16x8_max(sums[at], wasm_i16x8_splat(0));
        total = wasm_i32x4_add(total, wasm_i32x4_dot_i16x8(active, wasm_v128_load(last + 8 * at)));
    }
    total = wasm_add_pairs(total, total);
    return wasm_i32x4_extract_lane(wasm_add_pairs(total, total), 0);
#else
    int16_t sums[32];
    int32_t total = 0;
    memcpy(sums, shared, sizeof sums);
    for (int word = 0; word < 2; word++)
        for (uint64_t bits = marks[word]; bits; bits &= bits - 1) {
            const int16_t* row = rows + 32 * (64 * word + lowest_bit(bits));
            for (int unit = 0; unit < 32; unit++) sums[unit] = (int16_t)(sums[unit] + row[unit]);
        }
    for (int unit = 0; unit < 32; unit++) total += (sums[unit] > 0 ? sums[unit] : 0) * last[unit];
    return total;
#endif
}

enum { KERNEL_COUNT = 5 };

/* The fastest comes first. */
static inline const char* kernel_name(int number) {
    static const char* const names[KERNEL_COUNT] = {"avx512", "avx2", "neon", "wasm", "portable"};
    return names[number];
}

/* NULL for one that this processor cannot run. */
static inline Kernel find_kernel(int number) {
#ifdef AVX512_KERNEL
    if (number == 0 && has_avx512_vnni()) return avx512_kernel;
#endif
#ifdef X86_KERNELS
    if (number == 1 && has_avx2()) return avx2_kernel;
#endif
#ifdef NEON_KERNEL
    if (number == 2) return neon_kernel;
#endif
#ifdef WASM_KERNEL
    if (number == 3) return wasm_kernel;
#endif
    return number == 4 ? portable_kernel : NULL;
}
#endif
