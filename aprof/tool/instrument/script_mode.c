/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/instrument/script_mode.h"

#include "tool/arch/arch.h"
#include "tool/control/guest_stacks.h"
#include "tool/control/scripts.h"
#include "tool/control/turns.h"
#include "tool/core/emit.h"

static bool ends_repeat(const Instruction *from, Successor to)
{
    return from->repeats && constant_target(to.target) != from->address;
}

static IRExpr *loop_of(const Instruction *from, Successor to)
{
    return pointer(native_loop_at(from->code, from->address, constant_target(to.target)));
}

void emit_native_round(IRSB *out, IRExpr *guard, const Instruction *from, Successor to, IRExpr *sp)
{
    uint64_t target = constant_target(to.target);
    if (ends_repeat(from, to) ||
        (to.kind == Ijk_Boring && target < from->address && range_has(from->code->range, target) &&
         from->code->kind != CODE_STUB))
        EMIT_CALL(out, guard, on_native_round, mkIRExprVec_2(loop_of(from, to), sp));
}

void emit_repeat_counted(IRSB *out, IRExpr *guard, const Instruction *from, Successor to)
{
    if (ends_repeat(from, to))
        EMIT_CALL(out, guard, on_repeat_counted, mkIRExprVec_1(loop_of(from, to)));
}

static IRExpr *is_allocators_sp(IRSB *out, IRExpr *sp)
{
    return emit_value(
        out, IRExpr_Binop(Iop_CmpEQ64, emit_load(out, pointer(&in_flight.allocator_sp)), sp));
}

IRExpr *emit_allocator_entry(IRSB *out, const Routine *allocator, IRExpr *sp)
{
    EMIT_CALL(out, NULL, on_allocator_entry, mkIRExprVec_2(pointer(allocator), sp));
    return is_allocators_sp(out, emit_sum(out, sp, arch_sp_before_call(0)));
}

void emit_native_return(IRSB *out, IRExpr *sp)
{
    IRExpr *highest = emit_load(out, pointer(&in_flight.returned_to));
    IRExpr *is_higher = emit_value(out, IRExpr_Binop(Iop_CmpLT64U, highest, sp));
    emit_store(out, pointer(&in_flight.returned_to),
               emit_value(out, IRExpr_ITE(is_higher, sp, highest)));
    EMIT_CALL(out, is_allocators_sp(out, sp), on_allocator_return, mkIRExprVec_0());
}

IRSB *with_quick_requests(IRSB *out, const VexGuestLayout *layout)
{
    if (out->jumpkind != Ijk_ClientReq || out->next->tag != Iex_Const)
        return out;
    IRTemp answer = newIRTemp(out->tyenv, Ity_I64);
    IRExpr **request = mkIRExprVec_1(emit_register(out, arch_request_offset()));
    addStmtToIRSB(out,
                  IRStmt_Dirty(unsafeIRDirty_1_N(answer, 0, "script_follow",
                                                 VG_(fnptr_to_fnentry)(script_follow), request)));
    IRExpr *is_done = emit_value(out, IRExpr_Binop(Iop_CmpNE64, IRExpr_RdTmp(answer), word(0)));
    IRExpr *before = emit_register(out, arch_answer_offset());
    addStmtToIRSB(out,
                  IRStmt_Put(arch_answer_offset(),
                             emit_value(out, IRExpr_ITE(is_done, IRExpr_RdTmp(answer), before))));
    addStmtToIRSB(out,
                  IRStmt_Exit(is_done, Ijk_Boring, out->next->Iex.Const.con, layout->offset_IP));
    return out;
}
