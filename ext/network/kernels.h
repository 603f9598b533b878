/* The value network's arithmetic: features -> FIRST_WIDTH -> SECOND_WIDTH -> 2.
 *
 * The first layer is kept between calls, and only the features that changed are added in. Its sums are integers, so
 * the result does not depend on what was evaluated before, nor on which kernel ran. */
#ifndef ADVISOR_KERNELS_H
#define ADVISOR_KERNELS_H
#include <stdint.h>
#include <string.h>
#include "bits.h"

enum {
    MAX_FEATURES = 640,
    FIRST_WIDTH = 192,     /* 12 of AVX2's 16 registers */
    SECOND_WIDTH = 32,
    WEIGHT_SCALE = 1024,   /* an integer weight or sum is the real one times this */
    ACTIVATION_LIMIT = 8   /* the first layer's outputs are clipped to 0..8 */
};

typedef struct {
    int16_t first[MAX_FEATURES][FIRST_WIDTH];
    int16_t first_bias[FIRST_WIDTH];
    int16_t second[SECOND_WIDTH][FIRST_WIDTH];
    float second_bias[SECOND_WIDTH];
    float last[2][SECOND_WIDTH];
    float last_bias[2];
} Weights;

/* All zeros is a valid start. */
typedef struct {
    int16_t sums[FIRST_WIDTH];
    uint8_t features[MAX_FEATURES];
} Accumulator;

/* `count` is a multiple of 32. */
typedef void (*Kernel)(const Weights*, Accumulator*, const uint8_t* features, int count, int32_t* second);

static void portable_kernel(const Weights* weights, Accumulator* kept, const uint8_t* features, int count,
                            int32_t* second) {
    int16_t active[FIRST_WIDTH];
    for (int feature = 0; feature < count; feature++) {
        int16_t change = (int16_t)(features[feature] - kept->features[feature]);
        if (change)
            for (int unit = 0; unit < FIRST_WIDTH; unit++)
                kept->sums[unit] = (int16_t)(kept->sums[unit] + change * weights->first[feature][unit]);
    }
    memcpy(kept->features, features, (size_t)count);
    for (int unit = 0; unit < FIRST_WIDTH; unit++) {
        int16_t sum = (int16_t)(kept->sums[unit] + weights->first_bias[unit]);
        active[unit] = sum < 0 ? 0 : sum > ACTIVATION_LIMIT * WEIGHT_SCALE ? ACTIVATION_LIMIT * WEIGHT_SCALE : sum;
    }
    for (int row = 0; row < SECOND_WIDTH; row++) {
        uint32_t sum = 0;
        for (int unit = 0; unit < FIRST_WIDTH; unit++) sum += (uint32_t)(active[unit] * weights->second[row][unit]);
        second[row] = (int32_t)sum;
    }
}

#if defined(__GNUC__) && defined(__x86_64__)
#include <immintrin.h>
#define LANES (FIRST_WIDTH / 16)
#define LOAD(array, index) _mm256_loadu_si256((const __m256i*)(array) + (index))

__attribute__((target("avx2"))) static void avx2_kernel(const Weights* weights, Accumulator* kept,
                                                        const uint8_t* features, int count, int32_t* second) {
    __m256i sums[LANES];
    int changed[MAX_FEATURES], changes = 0;
    for (int block = 0; block < count / 32; block++) {
        uint32_t differ = ~(uint32_t)_mm256_movemask_epi8(
            _mm256_cmpeq_epi8(LOAD(features, block), LOAD(kept->features, block)));
        for (; differ; differ &= differ - 1) changed[changes++] = 32 * block + lowest_bit(differ);
    }
    for (int lane = 0; lane < LANES; lane++) sums[lane] = LOAD(kept->sums, lane);
    for (int index = 0; index < changes; index++) {
        int feature = changed[index];
        __m256i change = _mm256_set1_epi16((int16_t)(features[feature] - kept->features[feature]));
        for (int lane = 0; lane < LANES; lane++)
            sums[lane] = _mm256_add_epi16(sums[lane], _mm256_mullo_epi16(change, LOAD(weights->first[feature], lane)));
    }
    for (int lane = 0; lane < LANES; lane++) {
        _mm256_storeu_si256((__m256i*)kept->sums + lane, sums[lane]);
        sums[lane] = _mm256_max_epi16(_mm256_add_epi16(sums[lane], LOAD(weights->first_bias, lane)),
                                      _mm256_setzero_si256());
        sums[lane] = _mm256_min_epi16(sums[lane], _mm256_set1_epi16(ACTIVATION_LIMIT * WEIGHT_SCALE));
    }
    for (int row = 0; row < SECOND_WIDTH; row += 4) {
        __m256i dots[4];
        for (int next = 0; next < 4; next++) {
            __m256i dot = _mm256_setzero_si256();
            for (int lane = 0; lane < LANES; lane++)
                dot = _mm256_add_epi32(dot, _mm256_madd_epi16(sums[lane], LOAD(weights->second[row + next], lane)));
            dots[next] = dot;
        }
        __m256i four = _mm256_hadd_epi32(_mm256_hadd_epi32(dots[0], dots[1]), _mm256_hadd_epi32(dots[2], dots[3]));
        _mm_storeu_si128((__m128i*)(second + row),
                         _mm_add_epi32(_mm256_castsi256_si128(four), _mm256_extracti128_si256(four, 1)));
    }
    memcpy(kept->features, features, (size_t)count);
}
#undef LANES
#undef LOAD

#define LANES (FIRST_WIDTH / 32)
#define LOAD(array, index) _mm512_loadu_si512((const __m512i*)(array) + (index))

__attribute__((target("avx512bw,avx512vl,avx512vnni"))) static void avx512_kernel(
    const Weights* weights, Accumulator* kept, const uint8_t* features, int count, int32_t* second) {
    __m512i sums[LANES];
    for (int lane = 0; lane < LANES; lane++) sums[lane] = LOAD(kept->sums, lane);
    for (int start = 0; start < count; start += 64) {
        __mmask64 present = count - start < 64 ? 0xFFFFFFFF : ~(__mmask64)0;
        __m512i now = _mm512_maskz_loadu_epi8(present, features + start);
        for (uint64_t differ = _mm512_cmpneq_epi8_mask(now, LOAD(kept->features, start / 64)); differ;
             differ &= differ - 1) {
            int feature = start + lowest_bit(differ);
            __m512i change = _mm512_set1_epi16((int16_t)(features[feature] - kept->features[feature]));
            for (int lane = 0; lane < LANES; lane++)
                sums[lane] =
                    _mm512_add_epi16(sums[lane], _mm512_mullo_epi16(change, LOAD(weights->first[feature], lane)));
        }
        _mm512_storeu_si512(kept->features + start, now);
    }
    for (int lane = 0; lane < LANES; lane++) {
        _mm512_storeu_si512((__m512i*)kept->sums + lane, sums[lane]);
        sums[lane] = _mm512_max_epi16(_mm512_add_epi16(sums[lane], LOAD(weights->first_bias, lane)),
                                      _mm512_setzero_si512());
        sums[lane] = _mm512_min_epi16(sums[lane], _mm512_set1_epi16(ACTIVATION_LIMIT * WEIGHT_SCALE));
    }
    for (int row = 0; row < SECOND_WIDTH; row += 4) {
        __m512i dots[4];
        for (int next = 0; next < 4; next++) {
            dots[next] = _mm512_setzero_si512();
            for (int lane = 0; lane < LANES; lane++)
                dots[next] = _mm512_dpwssd_epi32(dots[next], sums[lane], LOAD(weights->second[row + next], lane));
        }
        /* Transposing adds: each quarter of `four` ends up with a part of all four rows' sums. */
        __m512i low = _mm512_add_epi32(_mm512_unpacklo_epi32(dots[0], dots[1]), _mm512_unpackhi_epi32(dots[0], dots[1]));
        __m512i high = _mm512_add_epi32(_mm512_unpacklo_epi32(dots[2], dots[3]), _mm512_unpackhi_epi32(dots[2], dots[3]));
        __m512i four = _mm512_add_epi32(_mm512_unpacklo_epi64(low, high), _mm512_unpackhi_epi64(low, high));
        __m256i half = _mm256_add_epi32(_mm512_castsi512_si256(four), _mm512_extracti64x4_epi64(four, 1));
        _mm_storeu_si128((__m128i*)(second + row),
                         _mm_add_epi32(_mm256_castsi256_si128(half), _mm256_extracti128_si256(half, 1)));
    }
}
#undef LANES
#undef LOAD

/* In the order of `KERNELS` in network.pyx; NULL for one that this processor cannot run. */
static inline Kernel find_kernel(int number) {
    if (number == 0)
        return __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl")
            && __builtin_cpu_supports("avx512vnni") ? avx512_kernel : NULL;
    if (number == 1) return __builtin_cpu_supports("avx2") ? avx2_kernel : NULL;
    return portable_kernel;
}
#else
static inline Kernel find_kernel(int number) { return number == 2 ? portable_kernel : NULL; }
#endif
#endif
