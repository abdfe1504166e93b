/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "engine/stack.h"

enum { FIRST_CAPACITY = 8 }; /* small, as a program may have a million coroutines */

Stacks stacks;

static uint64_t last_serial;

void stacks_stop(void)
{
    REQUIRE(!stacks.count);
    LIST_FREE(stacks);
}

static void make_room(Stack *stack, size_t old, size_t capacity)
{
    Stamp *padded = old ? stack->begins - NEAR_ANCESTORS : NULL;
    padded = host_grow(padded, old ? (old + NEAR_ANCESTORS) * sizeof(Stamp) : 0,
                       (capacity + NEAR_ANCESTORS) * sizeof(Stamp));
    stack->begins = padded + NEAR_ANCESTORS;
    stack->extras = host_grow(stack->extras, old * sizeof(Extra), capacity * sizeof(Extra));
    stack->floor = host_grow(stack->floor, old * sizeof(Activation), capacity * sizeof(Activation));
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
    /* Only differences of cost are used. Each stack starts far from the others, so that rounds.h
     * can tell when a loop was last run on another. */
    stack->cost = stack->floor->cost_before = stack->serial * 0x9e3779b97f4a7c15U;
    stack->position = stacks.count;
    LIST_PUSH(stacks, stack);
    return stack;
}

void stack_free(Stack *stack)
{
    REQUIRE(stack != running.stack && stack->top == stack->floor);
    stacks.at[stack->position] = stacks.at[--stacks.count];
    stacks.at[stack->position]->position = stack->position;
    host_free(stack->floor);
    host_free(stack->begins - NEAR_ANCESTORS);
    host_free(stack->extras);
    host_free(stack->usages);
    host_free(stack);
}

void stack_grow(void)
{
    Stack *stack = running.stack;
    size_t depth = running.top - stack->floor;
    make_room(stack, depth + 1, depth + depth / 2);
    running.top = stack->floor + depth;
    running.begin = stack->begins + depth;
}

void stack_save_running(void)
{
    if (running.stack) {
        running.stack->top = running.top;
        running.spent += running.stack->muted ? 0 : stack_cost(running.stack) - running.stack->cost;
        running.stack->cost = stack_cost(running.stack);
    }
}

void stack_restart(Stack *stack, Stamp begin)
{
    for (ptrdiff_t depth = stack_top(stack) - stack->floor; depth; depth--) {
        Activation *activation = stack->floor + depth;
        stack->begins[depth] = begin;
        activation->size = 0;
        activation->cost_before = stack_cost(stack);
        activation->children_cost = 0;
        stack->extras[depth].children_input = stack->extras[depth].self_input = (Origins){0};
    }
    for (size_t depth = 0; depth < stack->usage_count; depth++)
        stack->usages[depth] = (Usage){0};
    if (stack == running.stack)
        stack_note_top();
}

void stack_preview(const Stack *stack, size_t most,
                   void (*visit)(void *user, const LiveEdge *, const Tuple *), void *user)
{
    int64_t size = 0;
    uint64_t child_cost = 0;
    Origins input = {0};
    for (const Activation *a = stack_top(stack); a > stack->floor && most; a--, most--) {
        uint64_t cost = stack_cost(stack) - a->cost_before;
        const Extra *extra = &stack->extras[a - stack->floor];
        size += a->size;
        origins_add(&input, extra->children_input);
        origins_add(&input, extra->self_input);
        Tuple tuple = tuple_empty(extra->declared ? extra->declared_size : (uint64_t)size);
        tuple_count(&tuple, cost, cost - a->children_cost - child_cost, a->outermost ? cost : 0);
        tuple.input = input;
        tuple.self_input = extra->self_input;
        if (cost || !running.has_paused)
            visit(user, a->edge, &tuple);
        child_cost = cost;
    }
}
