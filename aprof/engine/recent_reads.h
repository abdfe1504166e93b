/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A sample of the latest reads, from which a long execution learns whether it read the same data as
 * those before it. For one in every 33 cells that are read, a ring keeps the stamp that the cell
 * had. Reads of cells that the execution has touched already never get here, as they change
 * nothing. */
#ifndef APROF_ENGINE_RECENT_READS_H
#define APROF_ENGINE_RECENT_READS_H

#include "engine/state.h"
#include "totals/bins.h"

/* A cell moves the ring on by 31/1024 of a slot. A spacing of 32 would keep in step with many
 * loops, and sample the same one of their reads every time. */
enum {
    RING_STEP = 31,
    RING_SLOT = 1024,
    RING_SAMPLES = 1 << 12,
    CELLS_PER_SAMPLE = RING_SLOT / RING_STEP
};

extern Stamp read_ring[RING_SAMPLES];

/* Notes a read of cells that had this stamp. They are at most CELLS_PER_SAMPLE. */
ALWAYS_INLINE void note_read(Stamp seen, uint32_t cells)
{
    uint32_t before = running.cells_read;
    read_ring[before * RING_STEP / RING_SLOT % RING_SAMPLES] = seen;
    running.cells_read = before + cells;
}

/* Notes that the kernel has just delivered these bytes of a file. `source` is a hash of the file
 * and the offset. What it delivers a second time counts as read again, though its cells are new
 * input. */
void note_file_read(uint64_t source, uint64_t bytes);

/* When an execution began, and those that its reads are compared with. */
typedef struct {
    Stamp streak, previous, own;
} Beginnings;

/* Sorts the last `cells` cells read by when they had last been touched. `seed` picks the samples.
 */
Reads recent_reads(uint32_t cells, Beginnings began, uint32_t seed);

/* Call it when stamps are renumbered. */
void recent_reads_forget(void);

#endif
