/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The clock that stamps cells and activations. It ticks at each call, switch and kernel write, so a
 * long run would overflow its 31 bits; before that happens, every stamp is renumbered. */
#ifndef APROF_ENGINE_CLOCK_H
#define APROF_ENGINE_CLOCK_H

#include "engine/state.h"

void clock_start(void);

/* Replaces every stamp by a small one. Sizes do not change, since each stamp stays on the same side
 * of each pending activation's start. Takes time in proportion to the shadow memory. */
void clock_renumber(void);

ALWAYS_INLINE Stamp clock_tick(void)
{
    if (UNLIKELY(running.now >= CLOCK_LIMIT))
        clock_renumber();
    return running.now += TICK;
}

#endif
