/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/instrument/cost.h"

#include "engine/rounds.h"
#include "tool/arch/arch.h"
#include "tool/code/segments.h"
#include "tool/code/touched.h"
#include "tool/core/emit.h"
#include "tool/core/options.h"

static void emit_touch(IRSB *out, size_t counter)
{
    uint8_t *flag = touched_flag(counter);
    if (flag)
        emit_store(out, pointer(flag), IRExpr_Const(IRConst_U8(1)));
}

static void emit_addition(IRSB *out, size_t counter, int64_t amount)
{
    if (arch_emit_addition(out, counter, amount))
        return;
    IRExpr *counters = emit_load(out, pointer(&running.counters));
    emit_increase(out, emit_sum(out, counters, counter * sizeof(uint64_t)), amount);
}

void emit_count(IRSB *out, size_t counter, int64_t amount)
{
    emit_addition(out, counter, amount);
    emit_touch(out, counter);
}

void emit_segment(IRSB *out, const Instruction *first, const Instruction *last)
{
    const Segment *segment = segment_of(first, last);
    emit_addition(out, COST_COUNTER, options.cost_unit == COST_INSTRUCTIONS ? last - first + 1 : 1);
    if (segment)
        emit_count(out, segment->counter, 1);
}

void emit_round(IRSB *out, size_t loop, IRExpr *taken)
{
    IRExpr *counters = emit_load(out, pointer(&running.counters));
    IRExpr *last = emit_sum(out, counters, (loop + LOOP_LAST_COST) * sizeof(uint64_t));
    IRExpr *then = emit_load(out, last);
    IRExpr *now = emit_load(out, emit_sum(out, counters, COST_COUNTER * sizeof(uint64_t)));
    if (taken)
        now = emit_value(out, IRExpr_ITE(taken, now, then));
    emit_store(out, last, now);
    IRExpr *cost = emit_value(out, IRExpr_Binop(Iop_Sub64, now, then));
    emit_call(out, emit_value(out, IRExpr_Binop(Iop_CmpLE64U, word(LONG_COST), cost)),
              "round_ended", settings.without_sizes ? round_ended_without_sizes : round_ended,
              mkIRExprVec_2(word(loop), cost));
}
