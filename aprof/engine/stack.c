#include "engine/stack.h"

enum { FIRST_CAPACITY = 8 }; /* small, as a program may have a million coroutines */

/* A routine that is pending on one stack while its node answers for another. */
typedef struct {
    const Node *flat;
    uint64_t stack_serial;
} Parked;

Stacks stacks;

static Index parked = {.key_words = 2};
static uint64_t last_serial;

void stacks_stop(void)
{
    REQUIRE(!stacks.count && !parked.count);
    LIST_FREE(stacks);
    index_free(&parked);
}

Stack *stack_new(Ledger *ledger, bool muted)
{
    Stack *stack = host_alloc(sizeof *stack);
    stack->floor = stack->top = host_alloc(FIRST_CAPACITY * sizeof(Activation));
    stack->last = stack->floor + FIRST_CAPACITY - 1;
    stack->floor->node = &ledger->root;
    stack->ledger = ledger;
    stack->muted = muted;
    stack->serial = ++last_serial;
    stack->position = stacks.count;
    LIST_PUSH(stacks, stack);
    return stack;
}

void stack_free(Stack *stack)
{
    REQUIRE(stack != running.stack);
    Stack *interrupted = running.stack;
    Thread *thread = running.thread;
    engine_switch(NULL, stack);
    while (running.top > stack->floor)
        activation_leave();
    engine_switch(thread, interrupted);
    stacks.at[stack->position] = stacks.at[--stacks.count];
    stacks.at[stack->position]->position = stack->position;
    host_free(stack->floor);
    host_free(stack);
}

void stack_grow(void)
{
    Stack *stack = running.stack;
    size_t depth = stack->last - stack->floor + 1;
    size_t more = depth / 2;
    stack->floor = host_resize(stack->floor, (depth + more) * sizeof(Activation));
    __builtin_memset(stack->floor + depth, 0, more * sizeof(Activation));
    stack->last = stack->floor + depth + more - 1;
    running.top = stack->floor + depth - 1;
}

/* A node remembers one stack, and the others wait in an index. That keeps the common case to one
 * comparison, and a switch of stacks free of work that grows with their depth. */
void stack_recall_pending(Node *flat)
{
    if (flat->pending) {
        Parked *other = host_alloc(sizeof *other);
        *other = (Parked){flat, flat->stack_serial};
        index_add(&parked, other);
    }
    flat->stack_serial = running.stack->serial;
    Parked *own = index_find(&parked, &(Parked){flat, flat->stack_serial});
    flat->pending = own;
    if (own) {
        index_remove(&parked, own);
        host_free(own);
    }
}

static void forget_unusual(Activation *activation)
{
    activation->unusual = activation->declared = false;
    activation->children_input = activation->self_input = (Origins){0};
}

void activation_declare_size(uint64_t size)
{
    running.top->unusual = running.top->declared = true;
    running.top->declared_size = size;
}

void activation_count_unusual(Activation *activation, uint64_t *size)
{
    if (activation->declared)
        *size = activation->declared_size;
    Origins input = activation->children_input;
    origins_add(&input, activation->self_input);
    Tuple *tuple = ledger_tuple(activation->node, *size);
    origins_add(&tuple->input, input);
    origins_add(&tuple->self_input, activation->self_input);
    origins_add(&activation[-1].children_input, input);
    activation[-1].unusual = true;
    forget_unusual(activation);
}

static uint64_t cost_so_far(const Stack *stack)
{
    return stack == running.stack ? running.counters[COST_COUNTER] : stack->cost;
}

void stack_restart(Stack *stack)
{
    Stamp begin = clock_tick();
    for (Activation *activation = stack_top(stack); activation > stack->floor; activation--) {
        activation->begin = begin;
        activation->size = 0;
        activation->cost_before = cost_so_far(stack);
        activation->children_cost = 0;
        activation->children_input = activation->self_input = (Origins){0};
    }
    if (stack == running.stack)
        stack_note_top();
}

void stack_preview(const Stack *stack, void (*visit)(void *user, const Link *, const Tuple *),
                   void *user)
{
    int64_t size = 0;
    uint64_t child_cost = 0;
    Origins input = {0};
    for (const Activation *a = stack_top(stack); a > stack->floor; a--) {
        uint64_t cost = cost_so_far(stack) - a->cost_before;
        size += a->size;
        origins_add(&input, a->children_input);
        origins_add(&input, a->self_input);
        Tuple tuple = tuple_empty(a->declared ? a->declared_size : (uint64_t)size);
        tuple_count(&tuple, cost, cost - a->children_cost - child_cost, a->outermost ? cost : 0);
        tuple.input = input;
        tuple.self_input = a->self_input;
        visit(user, a->link, &tuple);
        child_cost = cost;
    }
}
