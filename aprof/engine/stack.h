/* Stacks of activations. Each thread, signal handler and coroutine runs on one of its own, and a
 * stack's cost stands still while another runs. Entering and leaving take constant time. */
#ifndef APROF_ENGINE_STACK_H
#define APROF_ENGINE_STACK_H

#include "engine/ledger.h"

/* Where an activation lies on the machine's stack. The engine only keeps this for its user. */
typedef struct {
    uint64_t entry_sp;  /* the stack pointer on entry */
    uint64_t return_to; /* 0 if unknown */
} Frame;

struct Activation {
    Stamp begin;
    bool outermost; /* no other activation of its routine is pending on this stack */
    bool tail;      /* it ends together with its parent; the user's to set */
    bool unusual;   /* some field from `declared` on is set; they are all 0 above the top */
    int64_t size;   /* partial: its input size is the sum of these from it to the top */
    Node *node;
    Link *link;
    uint64_t cost_before, children_cost;
    Frame frame;

    bool declared;
    uint64_t declared_size;
    Origins children_input, self_input;
};

struct Stack {
    Activation *floor; /* no routine's: the parent of the roots, older than every stamp */
    Activation *top;   /* while the stack runs, running.top instead */
    Activation *last;  /* the last that there is room for */
    uint64_t cost;     /* while the stack runs, its ledger's cost counter instead */
    Ledger *ledger;
    bool muted; /* its accesses leave no trace */
    uint64_t serial;
    size_t position; /* in `stacks` */
};

typedef LIST(Stack *) Stacks;
extern Stacks stacks;

Stack *stack_new(Ledger *ledger, bool muted);

/* Ends its activations with their size and cost so far. It must not be running. */
void stack_free(Stack *stack);

/* Has its activations go on as if they had just begun. */
void stack_restart(Stack *stack);

/* Shows each pending activation, from the top, as the tuple that it would leave if it ended now. */
void stack_preview(const Stack *stack, void (*visit)(void *user, const Link *, const Tuple *),
                   void *user);

/* Records the top activation under this size. Its parent still gets the measured one. */
void activation_declare_size(uint64_t size);

void stacks_stop(void);

ALWAYS_INLINE Activation *stack_top(const Stack *stack)
{
    return stack == running.stack ? running.top : stack->top;
}

/* The hot path, and what it calls when it is not enough. */

void stack_grow(void);
void stack_recall_pending(Node *flat);
void activation_count_unusual(Activation *activation, uint64_t *size);

ALWAYS_INLINE void stack_note_top(void)
{
    running.current = running.top->begin > running.switched ? running.top->begin : running.switched;
}

/* Whether the node's routine is pending on the running stack. */
ALWAYS_INLINE bool *stack_pending(const Node *node)
{
    if (UNLIKELY(node->flat->stack_serial != running.stack->serial))
        stack_recall_pending(node->flat);
    return &node->flat->pending;
}

/* `link` must start at the top activation's node. */
ALWAYS_INLINE void activation_enter(Link *link, Frame frame, bool tail)
{
    Stamp begin = clock_tick();
    if (UNLIKELY(running.top == running.stack->last))
        stack_grow();
    bool *pending = stack_pending(link->callee);
    Activation *activation = ++running.top;
    activation->begin = running.current = begin;
    activation->outermost = !*pending;
    activation->tail = tail;
    activation->size = 0;
    activation->node = link->callee;
    activation->link = link;
    activation->cost_before = running.counters[COST_COUNTER];
    activation->children_cost = 0;
    activation->frame = frame;
    *pending = true;
}

ALWAYS_INLINE void activation_leave(void)
{
    Activation *activation = running.top;
    Activation *parent = --running.top;
    stack_note_top();
    uint64_t cost = running.counters[COST_COUNTER] - activation->cost_before;
    uint64_t real = activation->outermost ? cost : 0;
    uint64_t size = activation->size;
    parent->size += activation->size;
    parent->children_cost += cost;
    *stack_pending(activation->node) = !activation->outermost;
    if (UNLIKELY(activation->unusual))
        activation_count_unusual(activation, &size);
    tuple_count(ledger_tuple(activation->node, size), cost, cost - activation->children_cost, real);
    link_count(activation->link->flat, size, real);
}

#endif
