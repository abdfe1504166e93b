/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Cost is instructions. A call leaves the stack pointer where it was, so routines without frames
 * share one, and only their branches tell where each begins and ends. */
#include "cells.h"

void calls_twice(void);
void recurses(long depth);
void branches(long rounds);
void returns_by_branching(void);
void finds_itself(void);
void is_jumped_back_into(void);

/* 2 a round, and the return. */
ASSEMBLY(counts_down, "1: subs x0, x0, 1; b.ne 1b; ret");
ASSEMBLY(calls_twice,
         "mov x9, x30; mov x0, 10; bl counts_down; mov x0, 20; bl counts_down; ret x9");
/* 6 at each level but the last, which takes 3. */
ASSEMBLY(recurses, "subs x0, x0, 1; b.eq 1f; str x30, [sp, -16]!; bl recurses; ldr x30, [sp], 16\n"
                   "1: ret");

/* `b` is no call: here it makes a loop of 3 a round, and then a tail call. */
ASSEMBLY(branches, "1: subs x0, x0, 1; b.eq 2f; b 1b; 2: b ends_a_chain");
ASSEMBLY(ends_a_chain, "nop; ret");

ASSEMBLY(branches_to_the_link, "br x30");
ASSEMBLY(returns_by_branching, "mov x9, x30; bl branches_to_the_link; nop; nop; ret x9");

ASSEMBLY(finds_itself, "mov x9, x30; bl 1f; 1: ret x9");

/* As by longjmp: two activations end at once, with no change in the stack pointer. */
ASSEMBLY(jumps_out, "br x10");
ASSEMBLY(is_jumped_over, "bl jumps_out; udf 0");
ASSEMBLY(is_jumped_back_into, "mov x9, x30; adr x10, 1f; bl is_jumped_over; udf 0; 1: nop; ret x9");

int main(void)
{
    calls_twice();
    recurses(3);
    branches(10);
    returns_by_branching();
    finds_itself();
    is_jumped_back_into();
    return 0;
}
