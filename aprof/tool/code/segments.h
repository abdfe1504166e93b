/* Cost. A segment is a run of instructions in one code range that all execute if the first does.
 * Each adds its length to the engine's cost, inline. One with source lines also has a counter, from
 * which the cost of each line is worked out when the profile is written. */
#ifndef APROF_TOOL_CODE_SEGMENTS_H
#define APROF_TOOL_CODE_SEGMENTS_H

#include "tool/code/block.h"

/* What one run of a segment adds to one place. */
typedef struct {
    const Place *place;
    uint32_t cost, reads;
} PlaceCost;

typedef struct {
    const CodeRange *code;
    uint64_t first, last; /* the addresses of these instructions; with the code range, the key */
    size_t counter;
    PlaceCost *costs;
    size_t place_count;
} Segment;

typedef LIST(const Segment *) Segments;

extern Segments counted_segments;

/* NULL if it has no lines. */
const Segment *segment_of(const Instruction *first, const Instruction *last);
void emit_count(IRSB *out, size_t counter, int64_t amount);
void emit_segment(IRSB *out, const Instruction *first, const Instruction *last);

#endif
