/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Source lines and inlined functions for the addresses that perf prints. */
#ifndef APROF_CLI_DEBUG_PERF_FRAMES_H
#define APROF_CLI_DEBUG_PERF_FRAMES_H

#include "analysis/import/import.h"

typedef struct PerfFrames PerfFrames;

/* A file that changed after `recorded`, in seconds since 1970, is taken for another build. */
PerfFrames *perf_frames_new(int64_t recorded);
void perf_frames_free(PerfFrames *known);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PerfFrames, perf_frames_free)

/* As Import.look_up. The result lasts as long as `known`. */
const StackFrames *perf_frames_at(PerfFrames *known, const CodePoint *point);

#endif
