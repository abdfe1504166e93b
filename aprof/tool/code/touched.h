/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Which counters have changed, so that one call's part of them can be found by reading a flag for
 * each group of counters, and not every counter. Only under --per. */
#ifndef APROF_TOOL_CODE_TOUCHED_H
#define APROF_TOOL_CODE_TOUCHED_H

#include "engine/live_profile.h"
#include "tool/core/options.h"

enum { COUNTERS_PER_FLAG = 32 };

/* Whatever adds to the counter must set this byte to 1. NULL without --per. */
uint8_t *touched_flag(size_t counter);

/* Adds to a counter of the running live profile, for a helper that counts by itself. */
static inline void touched_count(size_t counter, uint64_t amount)
{
    running.counters[counter] += amount;
    if (options.per_marks)
        *touched_flag(counter) = 1;
}

/* Takes the live profile's counters, as they are now, for the start. */
void touched_reset(LiveProfile *live);

/* Shows how the flagged counters have risen since then, COUNTERS_PER_FLAG of them from `first`, and
 * makes now the start. */
void touched_gather(void (*visit)(void *user, size_t first, const uint64_t *rises), void *user);

/* Call it when a live profile is cleared or freed, and reset before the next gathering. */
void touched_forget(const LiveProfile *live);

#endif
