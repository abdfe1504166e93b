/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Makes a profile of sampled stacks: a context for each path, with its routines, call edges and
 * lines. It has no input sizes, and its numbers of calls mean nothing. */
#ifndef APROF_ANALYSIS_IMPORT_STACKS_H
#define APROF_ANALYSIS_IMPORT_STACKS_H

#include "analysis/names/names.h"

#define UNKNOWN_OBJECT "?"

typedef struct {
    const char *name, *object;
    const char *file; /* or NULL */
    uint64_t line;
    bool is_inlined; /* into the next frame */
} StackFrame;

typedef LIST(StackFrame) StackFrames; /* the innermost first */

typedef struct Sampler Sampler;

Sampler *sampler_new(Profile *profile);

/* There must be a frame. Returns NULL, or which limit the stack is past. */
const char *sampler_add(Sampler *sampler, const StackFrames *frames, uint64_t cost);

void sampler_end(Sampler *sampler); /* gives the profile its costs, and frees the sampler */

/* By the look of its path: a library, the kernel, or else the program. */
RoutineKind kind_of_object(const char *object);

#endif
