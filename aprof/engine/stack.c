#include "engine/stack.h"

enum { FIRST_CAPACITY = 8 }; /* small, as a program may have a million coroutines */

/* A routine that is pending on one stack while its context answers for another. */
typedef struct {
    const LiveContext *flat;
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

static void *grown(void *array, size_t old_bytes, size_t new_bytes)
{
    char *bytes = host_resize(array, new_bytes);
    __builtin_memset(bytes + old_bytes, 0, new_bytes - old_bytes);
    return bytes;
}

static void make_room(Stack *stack, size_t old, size_t capacity)
{
    Stamp *padded = old ? stack->begins - NEAR_ANCESTORS : NULL;
    padded = grown(padded, old ? (old + NEAR_ANCESTORS) * sizeof(Stamp) : 0,
                   (capacity + NEAR_ANCESTORS) * sizeof(Stamp));
    stack->begins = padded + NEAR_ANCESTORS;
    stack->extras = grown(stack->extras, old * sizeof(Extra), capacity * sizeof(Extra));
    stack->floor = grown(stack->floor, old * sizeof(Activation), capacity * sizeof(Activation));
    stack->last = stack->floor + capacity - 1;
}

Stack *stack_new(LiveProfile *live, bool muted)
{
    Stack *stack = host_alloc(sizeof *stack);
    make_room(stack, 0, FIRST_CAPACITY);
    stack->top = stack->floor;
    stack->floor->context = &live->root;
    stack->live = live;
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
    host_free(stack->begins - NEAR_ANCESTORS);
    host_free(stack->extras);
    host_free(stack);
}

/* A context remembers one stack, and the others wait in an index. That keeps the common case to one
 * comparison, and a switch of stacks free of work that grows with their depth. */
static void recall_pending(LiveContext *flat)
{
    if (flat->stack_serial == running.stack->serial)
        return;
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

bool stack_has_pending(const LiveContext *context)
{
    recall_pending(context->flat);
    return context->flat->pending;
}

void activation_enter(LiveEdge *edge, Frame frame, bool tail)
{
    Stack *stack = running.stack;
    if (running.now >= CLOCK_LIMIT)
        clock_renumber();
    if (running.top == stack->last) {
        size_t depth = running.top - stack->floor;
        make_room(stack, depth + 1, depth + depth / 2);
        running.top = stack->floor + depth;
        running.begin = stack->begins + depth;
    }
    recall_pending(edge->callee->flat);
    REQUIRE(activation_try_enter(edge, frame, tail));
}

void activation_declare_size(uint64_t size)
{
    Extra *extra = activation_extra(running.top);
    extra->declared = true;
    extra->declared_size = size;
}

/* Moves the top activation's Extra to its tuple, which it returns, and to its parent. */
static Tuple *count_extra(Activation *activation)
{
    Extra *extra = activation_extra(activation);
    Tuple *tuple = live_tuple(activation->context,
                              extra->declared ? extra->declared_size : (uint64_t)activation->size);
    origins_add(&extra->children_input, extra->self_input);
    origins_add(&tuple->input, extra->children_input);
    origins_add(&tuple->self_input, extra->self_input);
    origins_add(&activation_extra(activation - 1)->children_input, extra->children_input);
    *extra = (Extra){0};
    activation->has_extra = false;
    return tuple;
}

void activation_leave(void)
{
    Activation *activation = running.top;
    LiveEdge *edge = activation->edge->flat;
    Tuple *tuple = activation->has_extra ? count_extra(activation)
                                         : live_tuple(activation->context, activation->size);
    recall_pending(activation->context->flat);
    activation_pop(tuple, tuple->size);
    if (edge->totals.calls == edge->slice_end)
        live_edge_end_slice(edge);
}

static uint64_t cost_so_far(const Stack *stack)
{
    return stack == running.stack ? running.counters[COST_COUNTER] : stack->cost;
}

void stack_restart(Stack *stack)
{
    Stamp begin = clock_tick();
    for (ptrdiff_t depth = stack_top(stack) - stack->floor; depth; depth--) {
        Activation *activation = stack->floor + depth;
        stack->begins[depth] = begin;
        activation->size = 0;
        activation->cost_before = cost_so_far(stack);
        activation->children_cost = 0;
        stack->extras[depth].children_input = stack->extras[depth].self_input = (Origins){0};
    }
    if (stack == running.stack)
        stack_note_top();
}

void stack_preview(const Stack *stack, void (*visit)(void *user, const LiveEdge *, const Tuple *),
                   void *user)
{
    int64_t size = 0;
    uint64_t child_cost = 0;
    Origins input = {0};
    for (const Activation *a = stack_top(stack); a > stack->floor; a--) {
        uint64_t cost = cost_so_far(stack) - a->cost_before;
        const Extra *extra = &stack->extras[a - stack->floor];
        size += a->size;
        origins_add(&input, extra->children_input);
        origins_add(&input, extra->self_input);
        Tuple tuple = tuple_empty(extra->declared ? extra->declared_size : (uint64_t)size);
        tuple_count(&tuple, cost, cost - a->children_cost - child_cost, a->outermost ? cost : 0);
        tuple.input = input;
        tuple.self_input = extra->self_input;
        visit(user, a->edge, &tuple);
        child_cost = cost;
    }
}
