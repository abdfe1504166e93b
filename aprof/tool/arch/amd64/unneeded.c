/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The parts of arch.h that amd64 has no need of. */
#include "tool/arch/arch.h"

void arch_start(void)
{
}

CodeKind arch_kind_of_symbol(const char *symbol)
{
    (void)symbol;
    return CODE_NAMED;
}
