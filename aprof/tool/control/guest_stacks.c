#include "tool/control/guest_stacks.h"

#include "tool/control/regions.h"

Flows flows;
Flow *flow;
Transit transit;

static WordFM *suspended;                   /* by `low` */
static Index coroutines = {.key_words = 1}; /* by `origin` */
static Ledger *unseen;                      /* takes what bindings do */

void flows_start(void)
{
    suspended = VG_(newFM)(VG_(malloc), "aprof", VG_(free), NULL);
    unseen = ledger_new();
}

Flow *flow_new(FlowKind kind, Log *log)
{
    Flow *made = host_alloc(sizeof *made);
    *made = (Flow){.kind = kind,
                   .stack = stack_new(log ? log->ledger : unseen, !log),
                   .log = log ? log_hold(log) : NULL,
                   .position = flows.count};
    LIST_PUSH(flows, made);
    return made;
}

static void unsuspend(Flow *resumed)
{
    if (resumed->low)
        VG_(delFromFM)(suspended, NULL, NULL, resumed->low);
    resumed->low = 0;
}

void flow_set_origin(Flow *begun, uint64_t sp)
{
    begun->origin = sp;
    if (begun->kind != FLOW_COROUTINE)
        return;
    Flow *older = index_find(&coroutines, &sp);
    if (older && older->low)
        flow_end(older);
    else if (older)
        index_remove(&coroutines, older);
    index_add(&coroutines, begun);
}

void flow_end(Flow *ended)
{
    while (ended->interrupter) {
        Flow *innermost = ended->interrupter;
        while (innermost->interrupter)
            innermost = innermost->interrupter;
        flow_end(innermost);
    }
    if (ended->interrupted)
        ended->interrupted->interrupter = NULL;
    if (ended->anchor)
        *ended->anchor = NULL;
    if (ended == flow)
        flow_run(NULL, NULL);
    unsuspend(ended);
    if (index_find(&coroutines, &ended->origin) == ended)
        index_remove(&coroutines, ended);
    regions_report_open(ended->stack);
    stack_free(ended->stack);
    if (ended->log)
        log_release(ended->log);
    flows.at[ended->position] = flows.at[--flows.count];
    flows.at[ended->position]->position = ended->position;
    host_free(ended);
}

void flow_run(Thread *thread, Flow *next)
{
    if (flow)
        flow->transit = transit;
    flow = next;
    if (next) {
        transit = next->transit;
        next->thread = thread;
    }
    engine_switch(thread, next ? next->stack : NULL);
}

/* Whether the flow lies under the running one, in a chain of interruptions. */
static bool is_interrupted(const Flow *other)
{
    for (const Flow *under = flow; under; under = under->interrupted)
        if (under == other)
            return true;
    return false;
}

void flow_switch(Flow *next, uint64_t sp)
{
    Flow *left = flow;
    unsuspend(next);
    flow_run(running.thread, next);
    Flow *older = flow_suspended_below(sp);
    if (older && older->low == sp) {
        unsuspend(older);
        if (older->kind != FLOW_THREAD && !older->interrupter && !is_interrupted(older))
            flow_end(older);
    }
    left->low = sp;
    VG_(addToFM)(suspended, sp, (UWord)left);
    if (next->interrupter)
        flow_end(next->interrupter);
}

void flow_leave_for(Flow *next)
{
    Thread *thread = running.thread;
    flow_end(flow);
    unsuspend(next);
    flow_run(thread, next);
    if (next->interrupter)
        flow_end(next->interrupter);
}

void flow_interrupt(FlowKind kind, Log *log, uint64_t sp)
{
    Flow *interrupter = flow_new(kind, log);
    interrupter->interrupted = flow;
    flow->interrupter = interrupter;
    flow_switch(interrupter, sp);
}

Flow *flow_suspended_below(uint64_t sp)
{
    UWord found = 0;
    if (!VG_(lookupFM)(suspended, NULL, &found, sp))
        VG_(findBoundsFM)(suspended, NULL, &found, NULL, NULL, 0, 0, UINT64_MAX, 0, sp);
    return (Flow *)found;
}

void stack_moved(uint64_t from, uint64_t to)
{
    if (!transit.moved)
        transit.moved_from = from;
    transit.moved = true;
    transit.moved_to = to;
}
