/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Follows the irregular transfers of control, which are all but plain calls and returns: a tail
 * call, longjmp, an exception, a switch of coroutines, the start of a thread or a signal handler.
 * They share one method for restoring the invariant of calls.h. The new stack pointer tells which
 * guest stack is running and which of its activations are over, and the code at the target tells
 * whether a routine begins. */
#ifndef APROF_TOOL_CONTROL_TRANSFERS_H
#define APROF_TOOL_CONTROL_TRANSFERS_H

#include "tool/code/sites.h"

/* Call it after a jump, or a return that does not match the top activation. `site` may be NULL. */
void follow_transfer(Site *site, uint64_t target, uint64_t sp);

/* Call it before following a call, if the stack pointer has moved since the last transfer. */
void follow_move_before_call(const Site *site, uint64_t sp);

/* Call it for a call into the middle of a routine. Returns true if that routine's pending
 * activation only goes on, on a new segment of its stack. */
bool follow_call_into_body(const Site *site, const CodeRange *code, uint64_t sp);

/* Call it at the first instruction that runs on a new guest stack. */
void follow_stack_start(uint64_t target, uint64_t sp);

/* Call it when the root activation of the running guest stack has returned. */
void follow_root_return(uint64_t target, uint64_t sp);

/* The top activation jumps to another routine, which will return in its place. */
void tail_call(LiveEdge *edge);

#endif
