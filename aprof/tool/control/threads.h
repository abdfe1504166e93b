/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The program's threads, and which of them is running. events/scheduler.c keeps them up to date. */
#ifndef APROF_TOOL_CONTROL_THREADS_H
#define APROF_TOOL_CONTROL_THREADS_H

#include "tool/control/guest_stacks.h"
#include "tool/core/core.h"

typedef struct {
    Thread *shadow; /* the engine's side of it; NULL if no such thread is alive */
    Log *log;
    GuestStack *home;       /* the guest stack that it began on, or NULL if that has ended */
    GuestStack *stack;      /* the one that it is on, saved here while another thread runs */
    bool at_root;           /* that stack is new, and its first instruction is yet to run */
    bool is_toggled;        /* its requests have flipped collection an odd number of times */
    bool in_code;           /* it is running the program's code, not Valgrind's */
    uint64_t ip, sp;        /* where it last left the program's code */
    uint64_t blocks_before; /* the scheduler's count of blocks when it last came back */
} GuestThread;

extern GuestThread *guests; /* indexed by ThreadId */
extern GuestThread *guest;  /* the one that runs, or NULL */

void threads_start(void);

/* Gives the thread a new, empty guest stack of its own. */
void thread_begin_stack(GuestThread *thread);

/* Makes this the running thread, for the engine too. Valgrind may call a hook for any thread at any
 * time, so a hook calls this before it reports anything. */
void thread_run(ThreadId id);

/* The running thread's register at this offset of the guest state. It is up to date wherever
 * control may leave a block. */
uint64_t thread_register(Int offset);

/* Its link register, which has the return address as a routine begins and returns; 0 on a processor
 * without one. */
uint64_t thread_link(void);

/* Whether the address lies in the stack that the running thread was created with. */
bool thread_stack_has(uint64_t sp);

#endif
