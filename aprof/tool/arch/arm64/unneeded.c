/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The parts of arch.h that arm64 has no need of. */
#include "tool/arch/arch.h"

uint64_t arch_elements_done;

void arch_emit_element_done(IRSB *out)
{
    (void)out;
}

void arch_emit_next_element(IRSB *out, Instruction *instruction)
{
    (void)out, (void)instruction;
}

void arch_emit_repeat_end(IRSB *out, IRExpr *guard, Instruction *instruction)
{
    (void)out, (void)guard, (void)instruction;
}

bool arch_emit_addition(IRSB *out, size_t counter, int64_t amount)
{
    (void)out, (void)counter, (void)amount;
    return false;
}
