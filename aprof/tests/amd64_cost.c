/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Cost is instructions, and a string operation costs one for each 16 bytes. */
#include "cells.h"

void counts_down(long rounds);
void calls_twice(void);
void recurses(long depth);
void fills(volatile void *to, long bytes);

/* 2 a round, and the return. */
ASSEMBLY(counts_down, "1: dec %rdi; jnz 1b; ret");
ASSEMBLY(calls_twice, "mov $10, %edi; call counts_down; mov $20, %edi; call counts_down; ret");
/* 4 at each level but the last, which takes 3. */
ASSEMBLY(recurses, "dec %rdi; jz 1f; call recurses; 1: ret");
ASSEMBLY(fills, "mov %rsi, %rcx; rep stosb; ret");

int main(void)
{
    calls_twice();
    recurses(3);
    fills(cells, 0);
    fills(cells, 16001);
    return 0;
}
