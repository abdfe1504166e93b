/* Follows Valgrind's scheduler: threads that begin, run and exit, signals, and forks. */
#ifndef APROF_TOOL_CONTROL_THREADS_H
#define APROF_TOOL_CONTROL_THREADS_H

#include "tool/control/guest_stacks.h"
#include "tool/core/core.h"

void threads_start(void);

/* Makes the engine's events this thread's. Valgrind calls hooks for any thread at any time. */
void thread_run(ThreadId id);

/* Of the thread that runs. */
GuestStack *thread_home(void); /* the stack that it began on, or NULL if that has ended */
Log *thread_log(void);
bool thread_stack_has(uint64_t sp);

#endif
