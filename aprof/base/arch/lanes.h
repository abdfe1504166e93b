/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Four 31-bit numbers side by side, in the compiler's own vectors. A comparison gives each lane all
 * ones or all zeros. */
#ifndef APROF_BASE_ARCH_LANES_H
#define APROF_BASE_ARCH_LANES_H

#include "base/host.h"

typedef int32_t Lanes __attribute__((vector_size(16), aligned(4), may_alias));

enum { LANES = 4 };

ALWAYS_INLINE Lanes lanes_of(uint32_t value)
{
    return (Lanes){0} + (int32_t)value;
}

ALWAYS_INLINE Lanes lanes_choose(Lanes condition, Lanes yes, Lanes no)
{
    return (condition & yes) | (~condition & no);
}

/* How many lanes were true in the conditions that were added up. */
ALWAYS_INLINE int lanes_count(Lanes sum)
{
    sum += __builtin_shufflevector(sum, sum, 2, 3, 0, 1);
    return -(sum + __builtin_shufflevector(sum, sum, 1, 0, 3, 2))[0];
}

/* Packs a comparison into one bit a lane, with lane 0 lowest. lanes_bits4() packs four into 16
 * bits. */
#ifdef __SSE2__
#include <emmintrin.h>

ALWAYS_INLINE unsigned lanes_bits(Lanes condition)
{
    return _mm_movemask_ps((__m128)condition);
}

ALWAYS_INLINE unsigned lanes_bits4(Lanes a, Lanes b, Lanes c, Lanes d)
{
    return _mm_movemask_epi8(_mm_packs_epi16(_mm_packs_epi32((__m128i)a, (__m128i)b),
                                             _mm_packs_epi32((__m128i)c, (__m128i)d)));
}
#else
ALWAYS_INLINE unsigned lanes_bits(Lanes condition)
{
    return lanes_count(-(condition & (Lanes){1, 2, 4, 8}));
}

ALWAYS_INLINE unsigned lanes_bits4(Lanes a, Lanes b, Lanes c, Lanes d)
{
    const Lanes bits = {1, 2, 4, 8};
    return lanes_count(-((a & bits) | (b & bits << 4) | (c & bits << 8) | (d & bits << 12)));
}
#endif

#endif
