/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Work of the core's that the tool makes quicker, through the linker. Where the linker cannot step
 * in, the core does it as ever. */
#include "tool/core/options.h"

extern Int VG_(clo_sanity_level);

void core_check_block(const IRSB *, const HChar *, Bool, IRType) CORE_REAL(sanityCheckIRSB);
void on_check_block(const IRSB *, const HChar *, Bool, IRType) CORE_WRAP(sanityCheckIRSB);

/* VEX checks the types in each block that it translates, twice. That finds only faults in VEX or in
 * the tool, so it is left to --fast-path=no and --sanity-level=2. */
void on_check_block(const IRSB *block, const HChar *stage, Bool must_be_flat, IRType word)
{
    if (!options.fast_path || VG_(clo_sanity_level) > 1)
        core_check_block(block, stage, must_be_flat, word);
}
