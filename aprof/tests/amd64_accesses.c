/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Every kind of access touches the cells that it overlaps, and no others. */
#include "cells.h"

#include <immintrin.h>
#include <setjmp.h>
#include <signal.h>
#include <sys/mman.h>

#define VECTOR ROUTINE __attribute__((target("avx2")))

static int *plain(int first)
{
    return (int *)&cells[first];
}

VECTOR void loads_unaligned(const int *from)
{
    __m256i loaded = _mm256_loadu_si256((const void *)((const char *)from + 2));
    result = _mm256_movemask_epi8(loaded);
}

VECTOR void loads_masked(const int *from, __m128i half)
{
    result = _mm256_movemask_epi8(_mm256_maskload_epi32(from, _mm256_set_m128i(half, half)));
}

VECTOR void stores_masked_then_reads(int *to, __m128i mask)
{
    _mm_maskstore_epi32(to, mask, mask);
    __asm__ volatile("" ::: "memory");
    read_cells(0, 4);
}

VECTOR void gathers(const int *from, __m128i indices)
{
    result = _mm_movemask_epi8(_mm_i32gather_epi32(from, indices, 4));
}

ROUTINE void atomics(void)
{
    int expected = -1;
    __atomic_fetch_add(&cells[0], 1, __ATOMIC_SEQ_CST);
    result = __atomic_exchange_n(&cells[1], 1, __ATOMIC_SEQ_CST);
    result =
        __atomic_compare_exchange_n(&cells[2], &expected, 0, 0, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);
}

ROUTINE void loads_long_double(const volatile long double *from)
{
    volatile long double copy = *from;
    (void)copy;
}

ROUTINE void copies(void *to, const void *from, long bytes)
{
    __asm__ volatile("rep movsb" : "+D"(to), "+S"(from), "+c"(bytes) : : "memory");
}

ROUTINE void copies_backwards(void *to, const void *from, long longs)
{
    __asm__ volatile("std; rep movsq; cld" : "+D"(to), "+S"(from), "+c"(longs) : : "memory");
}

ROUTINE void searches(const void *text)
{
    long left = -1;
    __asm__ volatile("repne scasb" : "+D"(text), "+c"(left) : "a"(7) : "memory", "cc");
}

ROUTINE void compares(const void *a, const void *b, long ints)
{
    __asm__ volatile("repe cmpsl" : "+D"(a), "+S"(b), "+c"(ints) : : "memory", "cc");
}

ROUTINE void scans(volatile void *from, long bytes)
{
    __asm__ volatile("repne scasb" : "+D"(from), "+c"(bytes) : "a"(1) : "cc");
}

static sigjmp_buf escape;

static void jump_out(int number)
{
    siglongjmp(escape, number);
}

/* One that is cut short leaves nothing behind for the next. */
static void scan_into_a_fault(void)
{
    (void)signal(SIGSEGV, jump_out);
    mprotect((void *)&cells[8192], 4096, PROT_NONE);
    if (!sigsetjmp(escape, 1))
        scans(&cells[8000], 4000);
    scans(&cells[100], 40);
}

int main(void)
{
    __m128i three_lanes = _mm_set_epi32(-1, 0, -1, -1);
    loads_unaligned(plain(0));
    loads_masked(plain(0), three_lanes);
    stores_masked_then_reads(plain(0), three_lanes);
    gathers(plain(0), _mm_set_epi32(5, 5000, 5, 90));
    atomics();
    loads_long_double((volatile long double *)cells);
    copies(plain(50000), plain(10000), 40000);
    copies(plain(10001), plain(10000), 4000); /* all but the first cell were written by then */
    copies(plain(0), plain(0), 0);
    copies_backwards(plain(30000), plain(20000), 100);
    cells[60099] = 7;
    searches(plain(60000));
    compares(plain(60000), plain(70000), 5000);
    scan_into_a_fault();
    return 0;
}
