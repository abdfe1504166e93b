/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The recorded calls that go into a profile as its parts. The tool cannot judge them, so it keeps
 * those that might hold a finding: for each call site and loop, the few in which its costs climbed
 * most and those in which it reread most, by cost and by share; and each routine's costliest. Their
 * number is thus bounded by the program's code, however many calls it makes. */
#ifndef APROF_TOOL_OUTPUT_KEPT_CALLS_H
#define APROF_TOOL_OUTPUT_KEPT_CALLS_H

#include "tool/output/call_record.h"

/* All zeros is an empty one. */
typedef struct {
    Index claims, calls;
    Arena arena;
} KeptCalls;

/* Call it when the recorded call has ended. */
void kept_calls_offer(KeptCalls *kept, CallRecord *record);

/* Adds them as parts, with the calls of `live` that are still going on. */
void kept_calls_add_to(const KeptCalls *kept, const LiveProfile *live, Profile *profile);

void kept_calls_clear(KeptCalls *kept);

#endif
