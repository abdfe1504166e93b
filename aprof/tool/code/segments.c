/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/code/segments.h"

#include "engine/live_profile.h"
#include "tool/code/places.h"
#include "tool/core/options.h"

Segments counted_segments;

static Arena arena;
static Index segments = {.key_words = offsetof(Segment, counter) / sizeof(uint64_t)};

static void split_by_place(Segment *segment, const Instruction *first, const Instruction *last)
{
    static LIST(PlaceCost) costs;
    costs.count = 0;
    for (const Instruction *instruction = first; instruction <= last; instruction++) {
        uint32_t cost = options.cost_unit == COST_INSTRUCTIONS || instruction == first;
        if (first->code->defers_lines)
            LIST_PUSH(costs, (PlaceCost){.offset = code_offset(first->code, instruction->address),
                                         .cost = cost,
                                         .reads = instruction->cells_read});
        const Place *place = place_at(instruction->address);
        if (!place)
            continue;
        size_t i = 0;
        while (i < costs.count && costs.at[i].place != place)
            i++;
        if (i == costs.count)
            LIST_PUSH(costs, (PlaceCost){.place = place});
        costs.at[i].cost += cost;
        costs.at[i].reads += instruction->cells_read;
    }
    segment->place_count = costs.count;
    if (costs.count)
        segment->costs = arena_copy(&arena, costs.at, costs.count * sizeof(PlaceCost));
}

size_t segment_of_script(const CodeRange *code, PlaceCost each)
{
    Segment segment = {code, .counter = counter_new(),
                       .costs = arena_copy(&arena, &each, sizeof each),
                       .place_count = each.place != NULL};
    LIST_PUSH(counted_segments, arena_copy(&arena, &segment, sizeof segment));
    return segment.counter;
}

const Segment *segment_of(const Instruction *first, const Instruction *last)
{
    if (is_scripted)
        return NULL;
    Segment segment = {.code = first->code, .first = first->address, .last = last->address};
    const Segment *known = index_find(&segments, &segment);
    if (known)
        return known;
    split_by_place(&segment, first, last);
    if (!segment.place_count)
        return NULL;
    segment.counter = counter_new();
    Segment *kept = arena_copy(&arena, &segment, sizeof segment);
    index_add(&segments, kept);
    LIST_PUSH(counted_segments, kept);
    return kept;
}
