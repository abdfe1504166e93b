/* A flow is one machine stack with its activations: that of a thread, a coroutine, a signal handler
 * or the loader binding a stub. One flow runs; a suspended one is found again by its stack pointer.
 *
 * A switch ends no activation. A flow ends when its thread exits, when the flow that it interrupted
 * goes on, or when a newer one turns out to be using its memory. */
#ifndef APROF_TOOL_FLOWS_H
#define APROF_TOOL_FLOWS_H

#include "engine/stack.h"
#include "tool/output/logs.h"

/* What is half done between two instructions. Each flow has its own. */
typedef struct {
    /* The stack pointer got a value from elsewhere; the next transfer shows what that meant. */
    bool moved;
    uint64_t moved_from, moved_to;
    struct Site *stub_site; /* the call or jump that is on its way through a stub */
    uint64_t string_elements;
} Transit;

typedef enum { FLOW_THREAD, FLOW_COROUTINE, FLOW_HANDLER, FLOW_BINDING } FlowKind;

typedef struct Flow {
    uint64_t origin; /* the stack pointer with which it began */
    FlowKind kind;
    Stack *stack;
    Log *log;       /* NULL for a binding, which is invisible */
    Thread *thread; /* that ran it last */
    uint64_t low;   /* while it is suspended, its stack pointer; else 0 */
    Transit transit;
    struct Flow *interrupted, *interrupter; /* of a handler or binding, and the other way */
    uint64_t stopped_ip, stopped_sp;        /* where a signal came */
    uint64_t caller_low;  /* of a coroutine begun by a call: where to find the flow that called */
    struct Flow **anchor; /* a pointer to it that its end clears, or NULL */
    size_t position;      /* in `flows` */
} Flow;

typedef LIST(Flow *) Flows;

extern Flows flows;
extern Flow *flow;      /* the one that runs, or NULL */
extern Transit transit; /* its own */

void flows_start(void);

Flow *flow_new(FlowKind kind, Log *log);
void flow_set_origin(Flow *begun, uint64_t sp);
/* Ends its activations as they stand. */
void flow_end(Flow *ended);

/* Runs `next` on this thread, and leaves the flow that ran to its own thread. */
void flow_run(Thread *thread, Flow *next);
/* Runs `next` on the same thread, and suspends the flow that ran with this stack pointer. */
void flow_switch(Flow *next, uint64_t sp);
/* Likewise, but ends the flow that ran. */
void flow_leave_for(Flow *next);
/* Switches to a new flow, which lasts until the one that ran goes on. */
void flow_interrupt(FlowKind kind, Log *log, uint64_t sp);

/* The suspended flow whose stack pointer is the highest that is not above `sp`, or NULL. */
Flow *flow_suspended_below(uint64_t sp);

void stack_moved(uint64_t from, uint64_t to);

#endif
