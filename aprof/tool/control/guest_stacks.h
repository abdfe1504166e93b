/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A guest stack is one of the program's real stacks: that of a thread, a coroutine or a signal
 * handler. Lazy binding gets one too, so that the loader's work can be left out. Each has a shadow
 * stack in the engine. One runs at a time, and a suspended one is found again by its stack pointer.
 *
 * Switching between them ends no activation. A guest stack ends when its thread exits, when the one
 * that it interrupted goes on, or when a newer one turns out to be using its memory. */
#ifndef APROF_TOOL_CONTROL_GUEST_STACKS_H
#define APROF_TOOL_CONTROL_GUEST_STACKS_H

#include "engine/stack.h"
#include "tool/output/logs.h"

/* What one instruction leaves for the next transfer of control to deal with. */
typedef struct {
    /* The stack pointer was loaded from elsewhere, as by longjmp or swapcontext. Only the next
     * transfer shows which of those it was. */
    bool moved;
    uint64_t moved_from, moved_to;
    struct Site *stub_site; /* the call or jump that is on its way through a PLT stub */
    uint64_t stub_binds;    /* not 0 if that stub is asking the loader to look its routine up */
    uint64_t returned_to;   /* under a script: the highest stack pointer after a return, since the
                               last round */
    uint64_t
        allocator_sp; /* under a script: the stack pointer once the pending allocator returns */
} InFlight;

/* The pending call of an allocator: see allocations.h. */
typedef struct {
    ptrdiff_t depth; /* of its activation; 0 if there is none */
    const LiveContext *context;
    uint64_t bytes;
    uint64_t result_at;      /* where the address is stored; 0 if it is returned */
    uint64_t old, old_bytes; /* the block that it replaces, if any */
    bool may_add_header;   /* it is no standard one, so it may hand out a part of what it gets from
                              another */
    ptrdiff_t inner_depth; /* of such a call, while that is pending; or 0 */
    uint64_t inner;        /* what that gave, or 0 */
} Request;

/* The turn of a script's line that is in progress: see turns.h. */
typedef struct {
    uint64_t serial;
    uint64_t self_before; /* the top activation's self cost as it began */
    uint32_t cells_read_before;
    Stamp begin;
    LIST(struct NativeLoop *)
    busy, open; /* those whose frames are still there, the outermost first */
} Turn;

typedef enum {
    STACK_OF_THREAD,
    STACK_OF_COROUTINE,
    STACK_OF_HANDLER,
    STACK_OF_BINDING,
    STACK_OF_PAUSE /* an interpreter's */
} GuestStackKind;

typedef struct GuestStack {
    uint64_t origin; /* the stack pointer with which it began */
    GuestStackKind kind;
    Stack *shadow;
    Log *log;              /* NULL for lazy binding and a pause, which are not measured */
    Thread *thread;        /* the one that ran it last */
    uint64_t suspended_sp; /* while it is suspended, its stack pointer; else 0 */

    struct GuestStack *older,
        *newer; /* while it is suspended: those suspended next to it in time */
    Request request;
    Turn turn;
    size_t pauses;     /* inside this one */
    bool has_segments; /* so its frames are in no order of address */

    /* Saved here while another guest stack runs. */
    InFlight in_flight;
    uint64_t elements_done; /* arch_elements_done */

    /* A handler or a binding and the guest stack that it interrupted point at each other. */
    struct GuestStack *interrupted, *interrupter;
    uint64_t stopped_ip, stopped_sp; /* where a signal interrupted it */

    uint64_t
        caller_sp; /* if a call began this coroutine: the `suspended_sp` of the caller's stack */
    struct GuestStack **anchor; /* a pointer to it that is set to NULL when it ends; or NULL */
    size_t position;            /* in `guest_stacks` */
} GuestStack;

typedef LIST(GuestStack *) GuestStacks;

extern GuestStacks guest_stacks;
extern GuestStack *guest_stack; /* the one that runs, or NULL */
extern InFlight in_flight;      /* that of the one that runs */

void guest_stacks_start(void);

GuestStack *guest_stack_new(GuestStackKind kind, Log *log);

/* Notes its first stack pointer. An older coroutine that began there was abandoned, and ends. */
void guest_stack_set_origin(GuestStack *begun, uint64_t sp);

/* Resets its activations, as if they had all begun just now. */
void guest_stack_restart(GuestStack *restarted);

/* Ends its activations with their size and cost so far, and frees it. */
void guest_stack_end(GuestStack *ended);

/* Four ways to make another guest stack the running one. They differ in what becomes of the old: */

/* it stays with its own thread, which the scheduler has paused; */
void guest_stack_run(Thread *thread, GuestStack *next);
/* it is suspended, with the stack pointer `sp`; */
void guest_stack_switch(GuestStack *next, uint64_t sp);
/* it is suspended under a new one, which ends as soon as the old one goes on; */
void guest_stack_interrupt(GuestStackKind kind, Log *log, uint64_t sp);
/* it ends. */
void guest_stack_leave_for(GuestStack *next);

/* Of the suspended guest stacks, the one whose stack pointer is nearest at or below `sp`; or NULL.
 */
GuestStack *guest_stack_suspended_below(uint64_t sp);

/* A runtime such as Go's grows a suspended stack by copying it elsewhere. If a return to `target`
 * with `sp` goes on in such a copy, moves the stack's activations there and returns it; else NULL.
 */
GuestStack *guest_stack_find_copied(uint64_t target, uint64_t sp);

/* Notes in `in_flight` that the stack pointer was loaded from elsewhere. */
void stack_moved(uint64_t from, uint64_t to);

#endif
