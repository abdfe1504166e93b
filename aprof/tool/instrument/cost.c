/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/instrument/cost.h"

#include "engine/live_profile.h"
#include "tool/code/segments.h"
#include "tool/core/emit.h"
#include "tool/core/options.h"

void emit_count(IRSB *out, size_t counter, int64_t amount)
{
    IRExpr *counters = emit_load(out, pointer(&running.counters));
    emit_increase(out, emit_sum(out, counters, counter * sizeof(uint64_t)), amount);
}

void emit_segment(IRSB *out, const Instruction *first, const Instruction *last)
{
    const Segment *segment = segment_of(first, last);
    IRExpr *counters = emit_load(out, pointer(&running.counters));
    emit_increase(out, emit_sum(out, counters, COST_COUNTER * sizeof(uint64_t)),
                  options.cost_unit == COST_INSTRUCTIONS ? last - first + 1 : 1);
    if (segment)
        emit_increase(out, emit_sum(out, counters, segment->counter * sizeof(uint64_t)), 1);
}
