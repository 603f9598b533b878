/* The nodes lie far apart, so with small pages nearly every step down the graph would first look its page up. */
#ifndef ADVISOR_PAGES_H
#define ADVISOR_PAGES_H
#include <stddef.h>
#include <stdint.h>
#ifdef __linux__
#include <sys/mman.h>
#endif

enum { PAGE = 4096 };

/* The first page boundary in a block of `size` + PAGE bytes. From there on it asks for large pages, where it can. */
static inline char* on_large_pages(void* block, size_t size) {
    char* start = (char*)block + (PAGE - (uintptr_t)block % PAGE) % PAGE;
#ifdef MADV_HUGEPAGE
    madvise(start, size, MADV_HUGEPAGE);
#else
    (void)size;
#endif
    return start;
}
#endif
