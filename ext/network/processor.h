/* Which vector instructions an x86-64 processor has, and its system keeps across a switch of tasks.
 *
 * This asks the processor itself: `__builtin_cpu_supports` is missing from MSVC, and unsafe under Apple's Clang. */
#ifndef ADVISOR_PROCESSOR_H
#define ADVISOR_PROCESSOR_H
#include <stdint.h>

typedef struct {
    uint32_t eax, ebx, ecx, edx;
} Registers;

#if defined(__GNUC__) || defined(__clang__)
static inline Registers ask_processor(uint32_t leaf) {
    Registers found;
    __asm__("cpuid" : "=a"(found.eax), "=b"(found.ebx), "=c"(found.ecx), "=d"(found.edx) : "a"(leaf), "c"(0));
    return found;
}

static inline uint32_t saved_registers(void) {
    uint32_t low, high;
    __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return low;
}
#else
#include <immintrin.h>
#include <intrin.h>
static inline Registers ask_processor(uint32_t leaf) {
    int words[4];
    __cpuidex(words, (int)leaf, 0);
    Registers found = {(uint32_t)words[0], (uint32_t)words[1], (uint32_t)words[2], (uint32_t)words[3]};
    return found;
}

static inline uint32_t saved_registers(void) { return (uint32_t)_xgetbv(0); }
#endif

static inline int has_all(uint32_t bits, uint32_t wanted) { return (bits & wanted) == wanted; }

static inline int has_avx2(void) {
    const uint32_t xgetbv_and_avx = 3u << 27, xmm_and_ymm = 6, avx2 = 1u << 5;
    return ask_processor(0).eax >= 7 && has_all(ask_processor(1).ecx, xgetbv_and_avx)
        && has_all(saved_registers(), xmm_and_ymm) && has_all(ask_processor(7).ebx, avx2);
}

static inline int has_avx512_vnni(void) {
    const uint32_t masks_and_zmm = 0xE0, f_bw_and_vl = 1u << 16 | 3u << 30, vnni = 1u << 11;
    return has_avx2() && has_all(saved_registers(), masks_and_zmm) && has_all(ask_processor(7).ebx, f_bw_and_vl)
        && has_all(ask_processor(7).ecx, vnni);
}
#endif
