/* A stack is one machine stack with its activations: that of a thread, a coroutine, a signal
 * handler or the loader binding a stub. One stack runs; a suspended one is found again by its stack
 * pointer.
 *
 * A switch ends no activation. A stack ends when its thread exits, when the stack that it
 * interrupted goes on, or when a newer one turns out to be using its memory. */
#ifndef APROF_TOOL_CONTROL_GUEST_STACKS_H
#define APROF_TOOL_CONTROL_GUEST_STACKS_H

#include "engine/stack.h"
#include "tool/output/logs.h"

/* What is half done between two instructions. Each stack has its own. */
typedef struct {
    /* The stack pointer got a value from elsewhere; the next transfer shows what that meant. */
    bool moved;
    uint64_t moved_from, moved_to;
    struct Site *stub_site; /* the call or jump that is on its way through a stub */
    uint64_t string_elements;
} InFlight;

typedef enum {
    STACK_OF_THREAD,
    STACK_OF_COROUTINE,
    STACK_OF_HANDLER,
    STACK_OF_BINDING
} GuestStackKind;

typedef struct GuestStack {
    uint64_t origin; /* the stack pointer with which it began */
    GuestStackKind kind;
    Stack *shadow;
    Log *log;       /* NULL for a binding, which is invisible */
    Thread *thread; /* that ran it last */
    uint64_t low;   /* while it is suspended, its stack pointer; else 0 */
    InFlight in_flight;
    struct GuestStack *interrupted, *interrupter; /* of a handler or binding, and the other way */
    uint64_t stopped_ip, stopped_sp;              /* where a signal came */
    uint64_t caller_low; /* of a coroutine begun by a call: where to find the stack that called */
    struct GuestStack **anchor; /* a pointer to it that its end clears, or NULL */
    size_t position;            /* in `guest_stacks` */
} GuestStack;

typedef LIST(GuestStack *) GuestStacks;

extern GuestStacks guest_stacks;
extern GuestStack *guest_stack; /* the one that runs, or NULL */
extern InFlight in_flight;      /* its own */

void guest_stacks_start(void);

GuestStack *guest_stack_new(GuestStackKind kind, Log *log);
void guest_stack_set_origin(GuestStack *begun, uint64_t sp);
/* Ends its activations as they stand. */
void guest_stack_end(GuestStack *ended);

/* Runs `next` on this thread, and leaves the stack that ran to its own thread. */
void guest_stack_run(Thread *thread, GuestStack *next);
/* Runs `next` on the same thread, and suspends the stack that ran with this stack pointer. */
void guest_stack_switch(GuestStack *next, uint64_t sp);
/* Likewise, but ends the stack that ran. */
void guest_stack_leave_for(GuestStack *next);
/* Switches to a new stack, which lasts until the one that ran goes on. */
void guest_stack_interrupt(GuestStackKind kind, Log *log, uint64_t sp);

/* The suspended stack whose stack pointer is the highest that is not above `sp`, or NULL. */
GuestStack *guest_stack_suspended_below(uint64_t sp);

void stack_moved(uint64_t from, uint64_t to);

#endif
