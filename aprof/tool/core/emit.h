/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Helpers that append statements to a block of VEX's intermediate code (IR). VEX wants it flat, so
 * each takes and returns atoms: constants or temporaries. All values are 64-bit words. */
#ifndef APROF_TOOL_CORE_EMIT_H
#define APROF_TOOL_CORE_EMIT_H

#include "tool/core/core.h"

static inline IRExpr *word(uint64_t value)
{
    return mkIRExpr_HWord(value);
}

static inline IRExpr *pointer(const void *value)
{
    return word((uintptr_t)value);
}

static inline IRExpr *emit_value(IRSB *out, IRExpr *value)
{
    IRTemp temporary = newIRTemp(out->tyenv, typeOfIRExpr(out->tyenv, value));
    addStmtToIRSB(out, IRStmt_WrTmp(temporary, value));
    return IRExpr_RdTmp(temporary);
}

static inline IRExpr *emit_sum(IRSB *out, IRExpr *base, uint64_t offset)
{
    return offset ? emit_value(out, IRExpr_Binop(Iop_Add64, base, word(offset))) : base;
}

static inline IRExpr *emit_register(IRSB *out, Int offset)
{
    return emit_value(out, IRExpr_Get(offset, Ity_I64));
}

static inline IRExpr *emit_load(IRSB *out, IRExpr *address)
{
    return emit_value(out, IRExpr_Load(Iend_LE, Ity_I64, address));
}

static inline void emit_store(IRSB *out, IRExpr *address, IRExpr *value)
{
    addStmtToIRSB(out, IRStmt_Store(Iend_LE, address, value));
}

static inline void emit_increase(IRSB *out, IRExpr *address, uint64_t amount)
{
    emit_store(out, address, emit_sum(out, emit_load(out, address), amount));
}

/* `guard` may be NULL for always. */
static inline void emit_call(IRSB *out, IRExpr *guard, const char *name, void *helper,
                             IRExpr **arguments)
{
    IRDirty *call = unsafeIRDirty_0_N(0, name, VG_(fnptr_to_fnentry)(helper), arguments);
    if (guard)
        call->guard = guard;
    addStmtToIRSB(out, IRStmt_Dirty(call));
}

#define EMIT_CALL(out, guard, helper, arguments) emit_call(out, guard, #helper, helper, arguments)

#endif
