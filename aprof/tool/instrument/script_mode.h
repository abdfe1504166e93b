/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The generated code that differs under a script, where native calls are not followed: see
 * control/turns.h. `guard` may be NULL for always. */
#ifndef APROF_TOOL_INSTRUMENT_SCRIPT_MODE_H
#define APROF_TOOL_INSTRUMENT_SCRIPT_MODE_H

#include "tool/code/block.h"

/* Call them for each successor, before and after the code that counts a repeating instruction. */
void emit_native_round(IRSB *out, IRExpr *guard, const Instruction *from, Successor to, IRExpr *sp);
void emit_repeat_counted(IRSB *out, IRExpr *guard, const Instruction *from, Successor to);

/* Returns the condition that this allocator is the outermost. */
IRExpr *emit_allocator_entry(IRSB *out, const Routine *allocator, IRExpr *sp);
void emit_native_return(IRSB *out, IRExpr *sp);

/* If the block ends in a client request, lets it go on at once after one of the frequent ones. */
IRSB *with_quick_requests(IRSB *out, const VexGuestLayout *layout);

#endif
