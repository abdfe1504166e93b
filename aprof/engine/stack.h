/* Stacks of activations. Each thread, signal handler and coroutine runs on one of its own, and a
 * stack's cost stands still while another runs. Entering and leaving take constant time. */
#ifndef APROF_ENGINE_STACK_H
#define APROF_ENGINE_STACK_H

#include "engine/live_profile.h"

/* Where an activation lies on the machine's stack. The engine only keeps this for its user. */
typedef struct {
    uint64_t entry_sp;  /* the stack pointer on entry */
    uint64_t return_to; /* 0 if unknown */
} Frame;

/* What few activations have. */
typedef struct {
    bool declared;
    uint64_t declared_size;
    Origins children_input, self_input;
} Extra;

struct Activation {
    bool outermost; /* no other activation of its routine is pending on this stack */
    bool tail;      /* it ends together with its parent; the user's to set */
    bool has_extra; /* else its Extra is all zeros, as are those above the top */
    int64_t size;   /* partial: its input size is the sum of these from it to the top */
    LiveContext *context;
    LiveEdge *edge;
    uint64_t cost_before, children_cost;
    Frame frame;
};

enum { NEAR_ANCESTORS = 16 };

/* Three arrays, side by side. */
struct Stack {
    Activation *floor; /* no routine's: the parent of the roots, older than every stamp */
    Stamp *begins;     /* when each began; NEAR_ANCESTORS zeros come before the floor's */
    Extra *extras;
    Activation *top;  /* while the stack runs, running.top instead */
    Activation *last; /* the last that there is room for */
    uint64_t cost;    /* while the stack runs, its live profile's cost counter instead */
    LiveProfile *live;
    bool muted; /* its accesses leave no trace */
    uint64_t serial;
    size_t position; /* in `stacks` */
};

typedef LIST(Stack *) Stacks;
extern Stacks stacks;

Stack *stack_new(LiveProfile *live, bool muted);

/* Ends its activations with their size and cost so far. It must not be running. */
void stack_free(Stack *stack);

/* Has its activations go on as if they had just begun. */
void stack_restart(Stack *stack);

/* Shows each pending activation, from the top, as the tuple that it would leave if it ended now. */
void stack_preview(const Stack *stack, void (*visit)(void *user, const LiveEdge *, const Tuple *),
                   void *user);

/* Records the top activation under this size. Its parent still gets the measured one. */
void activation_declare_size(uint64_t size);

void stacks_stop(void);

ALWAYS_INLINE Activation *stack_top(const Stack *stack)
{
    return stack == running.stack ? running.top : stack->top;
}

/* `edge` must start at the top activation's context, or at that of one that has just ended. */
void activation_enter(LiveEdge *edge, Frame frame, bool tail);
void activation_leave(void);

/* Whether the context's routine is pending on the running stack. */
bool stack_has_pending(const LiveContext *context);

/* The hot path. Each try does what the function above does, or else nothing and returns false. It
 * calls no function, so its caller has no register to save. */

ALWAYS_INLINE Extra *activation_extra(Activation *activation)
{
    activation->has_extra = true;
    return &running.stack->extras[activation - running.stack->floor];
}

ALWAYS_INLINE void stack_note_top(void)
{
    running.current = *running.begin > running.switched ? *running.begin : running.switched;
}

ALWAYS_INLINE bool activation_try_enter(LiveEdge *edge, Frame frame, bool tail)
{
    LiveContext *context = edge->callee;
    LiveContext *flat = context->flat;
    Activation *activation = running.top + 1;
    if (UNLIKELY(running.now >= CLOCK_LIMIT || activation > running.stack->last ||
                 flat->stack_serial != running.stack->serial))
        return false;
    running.top = activation;
    *++running.begin = running.current = running.now += TICK;
    activation->outermost = !flat->pending;
    flat->pending = true;
    activation->tail = tail;
    activation->size = 0;
    activation->context = context;
    activation->edge = edge;
    activation->cost_before = running.counters[COST_COUNTER];
    activation->children_cost = 0;
    activation->frame = frame;
    return true;
}

ALWAYS_INLINE void activation_pop(Tuple *tuple, uint64_t size)
{
    const Activation *activation = running.top--;
    running.begin--;
    stack_note_top();
    uint64_t cost = running.counters[COST_COUNTER] - activation->cost_before;
    running.top->size += activation->size;
    running.top->children_cost += cost;
    activation->context->flat->pending = !activation->outermost;
    uint64_t real = activation->outermost ? cost : 0;
    live_edge_count(activation->edge->flat, size, real);
    tuple_count(tuple, cost, cost - activation->children_cost, real);
}

ALWAYS_INLINE bool activation_try_leave(void)
{
    const Activation *activation = running.top;
    const LiveContext *context = activation->context;
    const LiveEdge *edge = activation->edge->flat;
    uint64_t size = activation->size;
    LiveTuple *kept = *tuple_slot(context, size);
    if (UNLIKELY(kept->context != context || kept->tuple.size != size || activation->has_extra ||
                 context->flat->stack_serial != running.stack->serial ||
                 edge->totals.calls + 1 == edge->slice_end))
        return false;
    activation_pop(&kept->tuple, size);
    return true;
}

#endif
