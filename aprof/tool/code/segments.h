/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A segment is a run of instructions that all execute if the first does. Counting how often each
 * segment runs is enough to work out the cost of every source line when the profile is written. */
#ifndef APROF_TOOL_CODE_SEGMENTS_H
#define APROF_TOOL_CODE_SEGMENTS_H

#include "tool/code/block.h"

/* What one run of a segment adds to one place; or in code that defers its lines, to one
 * instruction.
 */
typedef struct {
    union {
        const Place *place;
        uint64_t offset;
    };
    uint32_t cost, reads;
} PlaceCost;

typedef struct {
    const CodeRange *code;
    uint64_t first,
        last; /* addresses of its first and last instructions. These and `code` are its key */
    size_t counter;
    PlaceCost *costs;
    size_t place_count;
} Segment;

typedef LIST(const Segment *) Segments;

extern Segments counted_segments;

/* A counter of which each count adds this to a line of a script's function. */
size_t segment_of_script(const CodeRange *code, PlaceCost each);

/* Finds the segment, or makes it and its counter. NULL if none of it has a source line, or if only
 * a script's lines count. */
const Segment *segment_of(const Instruction *first, const Instruction *last);

#endif
