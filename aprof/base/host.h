/* SPDX-License-Identifier: GPL-2.0-or-later */
/* All that the freestanding code (base/, totals/, engine/, profile/) asks of the program it is
 * linked into. tool/core/host.c answers with Valgrind's core, and base/host_libc.c with the C
 * library. No allocation returns NULL: the host stops the program when memory runs out. */
#ifndef APROF_BASE_HOST_H
#define APROF_BASE_HOST_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define ALWAYS_INLINE static inline __attribute__((always_inline))
#define NEVER_INLINE __attribute__((noinline))
#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* States an invariant; a broken one is a fault in aprof, never in its input. */
#define REQUIRE(condition) (LIKELY(condition) ? (void)0 : host_fail(#condition, __FILE__, __LINE__))

void *host_alloc(size_t bytes); /* zeroed */
void *host_resize(void *block, size_t bytes);
void host_free(void *block);

/* Zeroed whole pages, which take no memory until they are touched. From HOST_LARGE_MAP bytes on
 * they may be huge pages, so fill such a map from one end. */
enum { HOST_LARGE_MAP = 32 << 20 };
void *host_map(size_t bytes);
void host_unmap(void *pages, size_t bytes);

void host_sort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *));
size_t host_text_length(const char *text);
int host_text_compare(const char *a, const char *b);

_Noreturn void host_fail(const char *condition, const char *file, int line);

/* As host_resize(), and the added bytes are zeros. */
static inline void *host_grow(void *block, size_t old_bytes, size_t new_bytes)
{
    char *bytes = host_resize(block, new_bytes);
    __builtin_memset(bytes + old_bytes, 0, new_bytes - old_bytes);
    return bytes;
}

static inline char lower_case(char c)
{
    return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

/* -1, 0 or 1, for sorting. */
static inline int compare_numbers(uint64_t a, uint64_t b)
{
    return (a > b) - (a < b);
}

#endif
