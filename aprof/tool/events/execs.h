/* SPDX-License-Identifier: GPL-2.0-or-later */
/* An exec has the profile written first. And where --trace-children would make it fail, because
 * Valgrind cannot run the new program, that runs unprofiled, and the profile says so. */
#ifndef APROF_TOOL_EVENTS_EXECS_H
#define APROF_TOOL_EVENTS_EXECS_H

#include "tool/core/core.h"

void execs_start(void);

/* The arguments are those of execveat(). */
void exec_before(int folder, uint64_t path, uint64_t arguments, uint64_t environment);
void exec_failed(void);

#endif
