/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The counters that --stats=yes prints at the end of a run, and `vgdb v.info stats` during it. They
 * tell aprof's developers where its own time and memory go. No fast path touches them. */
#ifndef APROF_TOOL_CORE_STATS_H
#define APROF_TOOL_CORE_STATS_H

#include "base/host.h"

typedef struct {
    uint64_t translations, instructions; /* that were instrumented */
    uint64_t accesses, probes; /* in that code, before and after plan.c drops and joins them */
    uint64_t slow_accesses, slow_calls, slow_returns;
    uint64_t irregular_transfers, guest_stacks;
} ToolStats;

extern ToolStats tool_stats;

/* Prints these and the engine's. */
void stats_print(void);

#endif
