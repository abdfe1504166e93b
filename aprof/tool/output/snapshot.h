/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Copies a live profile into a Profile that can be written. The measuring goes on undisturbed. */
#ifndef APROF_TOOL_OUTPUT_SNAPSHOT_H
#define APROF_TOOL_OUTPUT_SNAPSHOT_H

#include "tool/output/call_record.h"

/* A normalized profile, in which pending activations count as if they ended now. */
Profile *snapshot_take(LiveProfile *live, const LoopHistory *loops, bool with_peak);

/* The same for a recorded call. The caller owns the part's profile. */
Part snapshot_of_call(CallRecord *record);

#endif
