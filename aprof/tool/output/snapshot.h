/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Copies a live profile into a Profile that can be written. The measuring goes on undisturbed. */
#ifndef APROF_TOOL_OUTPUT_SNAPSHOT_H
#define APROF_TOOL_OUTPUT_SNAPSHOT_H

#include "tool/code/loops.h"

/* A normalized profile, in which pending activations count as if they ended now. */
Profile *snapshot_take(LiveProfile *live, const LoopHistory *loops);

#endif
