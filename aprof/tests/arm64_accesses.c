/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Every kind of access touches the cells that it overlaps, and no others. */
#include "cells.h"

/* A routine that gets the address of the first cell in x0. */
#define ACCESSES(name, body)                                                                       \
    void name(volatile void *);                                                                    \
    ASSEMBLY(name, body "; ret")

ACCESSES(loads_unaligned, "ldur q0, [x0, 2]; str q0, [x0, 1024]");
ACCESSES(loads_pairs, "ldp x1, x2, [x0]; ldp q0, q1, [x0, 64]");
ACCESSES(loads_four_vectors, "ld1 {v0.4s-v3.4s}, [x0]");
ACCESSES(loads_interleaved, "ld3 {v0.4s-v2.4s}, [x0]");
ACCESSES(loads_one_lane, "ld1 {v0.s}[2], [x0], 4; ld1r {v1.8h}, [x0]");
ACCESSES(stores_a_pair_then_reads, "stp w1, w2, [x0, 4]; ldr q0, [x0]");
ACCESSES(prefetches, "prfm pldl1keep, [x0]");
ACCESSES(adds_exclusively, "1: ldaxr w1, [x0]; add w1, w1, 1; stlxr w2, w1, [x0]; cbnz w2, 1b");
ACCESSES(swaps_a_pair_exclusively, "1: ldaxp x1, x2, [x0]; stlxp w3, x2, x1, [x0]; cbnz w3, 1b");
/* The store fails, so the load is the first access. */
ACCESSES(fails_to_store_then_reads, "clrex; stxr w2, w1, [x0]; ldr w1, [x0]");
/* Where Valgrind says that `dc zva` is prohibited, the C library too uses plain stores. */
ACCESSES(clears_a_block_then_reads, "mrs x1, dczid_el0; tbnz x1, 4, 1f; dc zva, x0; b 2f\n"
                                    "1: st1 {v0.4s-v3.4s}, [x0]\n"
                                    "2: ld1 {v0.4s-v3.4s}, [x0]");

/* Its size has a flag too, by which libgcc chooses between exclusive pairs and single instructions.
 */
ROUTINE void atomics(void)
{
    int expected = -1;
    __atomic_fetch_add(&cells[0], 1, __ATOMIC_SEQ_CST);
    result = __atomic_exchange_n(&cells[1], 1, __ATOMIC_SEQ_CST);
    result =
        __atomic_compare_exchange_n(&cells[2], &expected, 0, 0, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);
}

int main(void)
{
    loads_unaligned(cells);
    loads_pairs(cells);
    loads_four_vectors(cells);
    loads_interleaved(cells);
    loads_one_lane(cells);
    stores_a_pair_then_reads(cells);
    prefetches(cells);
    adds_exclusively(cells);
    swaps_a_pair_exclusively(cells);
    fails_to_store_then_reads(cells);
    clears_a_block_then_reads(cells);
    atomics();
    return 0;
}
