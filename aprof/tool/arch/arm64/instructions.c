/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The instructions of arm64, and the code of its linkers, that need care. */
#include "tool/arch/arch.h"

extern UInt VG_(clo_sim_hints);

/* Any store between a load-exclusive and its store-exclusive may make that fail, each time that the
 * program tries, and our probes and counters store. So VEX is told to turn the pair into a load and
 * a compare-and-swap, as by --sim-hints=fallback-llsc. */
void arch_start(void)
{
    enum { FALLBACK_LLSC = 1 << 6 };
    VG_(clo_sim_hints) |= FALLBACK_LLSC;
}

/* VEX takes `b` for a call, as it does `bl`. */
void arch_describe(Instruction *instruction)
{
    enum { OPERAND_BITS = 26, B = 5 };
    if (instruction->next.kind == Ijk_Call &&
        *(const uint32_t *)instruction->address >> OPERAND_BITS == B)
        instruction->next.kind = Ijk_Boring;
}

/* A linker moves an instruction out of its routine to avoid a fault of the Cortex-A53, and adds a
 * stub where a branch would have to reach further than 128 MB. */
CodeKind arch_kind_of_symbol(const char *symbol)
{
    static const struct {
        const char *pattern;
        CodeKind kind;
    } made[] = {
        {"e843419@*", CODE_COLD},           {"__CortexA53843419_*", CODE_COLD},
        {"__erratum_*_veneer*", CODE_COLD}, {"__*_veneer", CODE_STUB},
        {"__AArch64*Thunk_*", CODE_STUB},
    };
    for (size_t i = 0; i < COUNT_OF(made); i++)
        if (VG_(string_match)(made[i].pattern, symbol))
            return made[i].kind;
    return CODE_NAMED;
}
