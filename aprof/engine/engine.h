/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The engine turns calls, returns and memory accesses into tuples. It is plain C that knows nothing
 * of Valgrind, and there is one of it in a process.
 *
 * Each activation begins at a new time, and a thread's shadow memory holds the time of its latest
 * access to each cell. A read of a cell older than the top activation adds one to that activation's
 * size, and takes one from the newest activation that had seen the cell already. A return adds the
 * size to the parent's. So each activation ends up with the number of cells that were new to it.
 *
 * Each module uses only those above it in this list:
 *
 *   state.h          the settings, and what is running now
 *   recent_reads.h   a sample of the latest reads
 *   repetition.h     the bins of a call site's or a loop's long executions
 *   live_profile.h   the tuples, edges and counters gathered so far
 *   stack.h          stacks of activations
 *   shadow.h         threads and their shadow memory
 *   clock.h          the time, and renumbering it before it overflows
 *   usage.h          what activations use besides their cost, such as bytes of the heap
 *   activation.h     calls and returns
 *   rounds.h         the rounds of loops
 *   input.h          what a read does to the sizes
 *   access.h         reads and writes, by the program and by the kernel
 *   fast.h           the program's reads and writes again, for the hot path
 *
 * This file starts and stops the engine, and switches between threads and stacks. */
#ifndef APROF_ENGINE_ENGINE_H
#define APROF_ENGINE_ENGINE_H

#include "engine/state.h"

void engine_start(const Settings *chosen);

/* Frees what is left once every stack, thread and live profile is gone. */
void engine_stop(void);

/* Makes this thread run on this stack. Either may be NULL while no event is reported. */
void engine_switch(Thread *thread, Stack *stack);

/* Sets how the running stack is measured, until the next switch. While it is paused it gathers no
 * cost, and an activation that gathers none at all is left out; input sizes stay exact. While it is
 * watched, the watcher hears of all that it does. Either makes its calls slower. */
void engine_focus(bool is_paused, bool is_watched);

/* Ends the stack's activations with their size and cost so far, and frees it. It must not be the
 * running one. */
void engine_end_stack(Stack *stack);

/* Resets the size and cost of the stack's activations, as if they had all begun just now. */
void engine_restart_stack(Stack *stack);

#endif
