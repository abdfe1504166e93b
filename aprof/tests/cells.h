/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the regression tests share. A cell is one int, so the expected sizes can be read off the
 * programs. Results go to a volatile that is only written, which adds nothing to any size. */
#ifndef APROF_TESTS_CELLS_H
#define APROF_TESTS_CELLS_H

#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif

#include "arch/processor.h"

#ifdef __cplusplus
#define ROUTINE extern "C" __attribute__((noipa))
#else
#define ROUTINE static __attribute__((noipa, used))
#endif

static volatile int cells[1 << 18] __attribute__((aligned(4096)));
static volatile long result;

IN_PLACE void read_cells(int first, int count)
{
    long sum = 0;
    for (int i = first; i < first + count; i++)
        sum += cells[i];
    result = sum;
}

IN_PLACE void write_cells(int first, int count)
{
    for (int i = first; i < first + count; i++)
        cells[i] = i;
}

/* Keeps the call before it from becoming a tail call. */
IN_PLACE void go_on(void)
{
    result = 0;
}

#endif
