/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A size is the number of distinct cells whose first access by the activation is a read. */
#include "cells.h"

ROUTINE void reads(int first, int count)
{
    read_cells(first, count);
}

ROUTINE void reads_twice(void)
{
    read_cells(0, 64);
    read_cells(0, 64);
}

ROUTINE void writes_half_first(void)
{
    write_cells(0, 32);
    read_cells(0, 64);
}

ROUTINE void shares_with_children(void)
{
    read_cells(0, 64);
    reads(32, 64);
    write_cells(96, 32);
    reads(64, 128);
    go_on();
}

ROUTINE void increments(void)
{
    for (int i = 0; i < 16; i++)
        cells[i] = cells[i] + 1;
}

/* The write through `a` comes between two neighbouring reads through `b`. */
ROUTINE void aliased(volatile int *a, const volatile int *b)
{
    result = b[0];
    *a = 1;
    result = b[1];
}

ROUTINE void straddles_a_page(void)
{
    typedef long __attribute__((aligned(1))) Unaligned;
    result = *(volatile Unaligned *)((volatile char *)cells + 4096 - 3);
}

ROUTINE void reads_return_address(void)
{
    result = (long)__builtin_return_address(0);
}

ROUTINE void descends(int depth)
{
    result = cells[depth];
    if (depth)
        descends(depth - 1);
    result = cells[0];
}

int main(void)
{
    reads(0, 16);
    reads(16, 16);
    reads_twice();
    writes_half_first();
    shares_with_children();
    increments();
    aliased(&cells[1], cells);
    aliased(&cells[8], cells);
    straddles_a_page();
    reads_return_address();
    descends(100000);
    return 0;
}
