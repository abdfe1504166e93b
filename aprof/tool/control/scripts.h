/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Turns an interpreter's requests, which aprof.h describes, into activations and rounds. Each
 * thread keeps to one guest stack, whose root is the interpreter. Calls that were never reported,
 * or never ended, are put right at the next line. */
#ifndef APROF_TOOL_CONTROL_SCRIPTS_H
#define APROF_TOOL_CONTROL_SCRIPTS_H

#include "tool/code/script_code.h"

/* Call it at the first instruction that runs on a new guest stack. */
void script_begin_stack(void);

/* Counts what the running line has cost so far, as before its stack ends. */
void script_settle(void);

/* Follows a request to enter, to begin a line or to leave. Returns 0 if it is another, or if its
 * function is not defined. Generated code calls it too, which saves a visit to Valgrind's
 * scheduler. */
uint64_t script_follow(const uint64_t *request);

void script_pause(uint64_t sp);
void script_resume(void);

#endif
