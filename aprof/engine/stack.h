/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Shadow stacks: the activations that have begun and not yet ended. Each thread, signal handler and
 * coroutine has a stack of its own, and a stack gathers no cost while another runs. This module
 * keeps the arrays; activation.h pushes and pops. */
#ifndef APROF_ENGINE_STACK_H
#define APROF_ENGINE_STACK_H

#include "engine/live_profile.h"

/* Where an activation lies on the program's real stack. The engine only stores it for the tool. */
typedef struct {
    union {
        uint64_t entry_sp; /* the stack pointer on entry */
        void *line;        /* or in a script's function, which has no frame there, its line now */
    };
    uint64_t return_to; /* 0 if unknown */
} Frame;

/* The fields that few activations use, kept apart so that an Activation stays small. */
typedef struct {
    bool declared; /* by APROF_INPUT_SIZE */
    uint64_t declared_size;
    Origins children_input, self_input;
} Extra;

/* What one has used: see usage.h. */
typedef struct {
    uint64_t all[USAGES], self[USAGES];
    void *holder; /* the tool's */
} Usage;

/* Without its flag, an activation's Extra or Usage is all zeros; so are the unused ones. */
enum { HAS_EXTRA = 1, HAS_USAGE = 2 };

struct Activation {
    bool outermost; /* no other activation of its routine is pending on this stack */
    bool tail;      /* it ends together with its parent; only the tool reads this */
    uint8_t has;
    uint32_t cells_read_before; /* running.cells_read when it began */
    int64_t size; /* a partial count, maybe negative: add those of all newer activations */
    LiveContext *context;
    LiveEdge *edge; /* that it was called through */
    uint64_t cost_before, children_cost;
    uint64_t nested_before; /* its edge's `nested_cost` when it began */
    Frame frame;
};

enum { NEAR_ANCESTORS = 16 }; /* input.h compares this many start times at once */

/* `floor`, `begins` and `extras` are parallel arrays, indexed by depth. */
struct Stack {
    Activation *floor; /* depth 0: a dummy parent for the roots, older than every stamp */
    Stamp *begins;     /* start times; NEAR_ANCESTORS zeros come before the floor's */
    Extra *extras;
    Usage *usages; /* by depth too, but only as many as were needed */
    size_t usage_count;
    Activation *top;  /* out of date while the stack runs: use stack_top() */
    Activation *last; /* the last that there is room for */
    uint64_t cost;    /* its cost counter; out of date while the stack runs */
    LiveProfile *live;
    bool muted;      /* its memory accesses are ignored */
    uint64_t serial; /* never reused, unlike its address */
    size_t position; /* in `stacks` */
    void *watch;     /* the watcher's */
};

typedef LIST(Stack *) Stacks;
extern Stacks stacks;

/* A stack whose measurements go to `live`. engine_end_stack() disposes of it. */
Stack *stack_new(LiveProfile *live, bool muted);

/* Shows up to `most` pending activations, from the top, as the tuples that they would leave if they
 * ended now. */
void stack_preview(const Stack *stack, size_t most,
                   void (*visit)(void *user, const LiveEdge *, const Tuple *), void *user);

ALWAYS_INLINE Activation *stack_top(const Stack *stack)
{
    return stack == running.stack ? running.top : stack->top;
}

/* Its cost counter, of which only differences have a meaning. */
ALWAYS_INLINE uint64_t stack_cost(const Stack *stack)
{
    return stack == running.stack && !running.is_paused ? running.counters[COST_COUNTER]
                                                        : stack->cost;
}

/* For the rest of the engine. */

void stack_free(Stack *stack);                 /* it must be empty, and not running */
void stack_restart(Stack *stack, Stamp begin); /* as if all its activations began then */
void stack_grow(void);                         /* makes room on the running stack, which moves it */
void stack_save_running(void); /* brings the running stack's `top` and `cost` up to date */
void stacks_stop(void);

/* The Extra of an activation of the running stack, which is marked as having one. */
ALWAYS_INLINE Extra *activation_extra(Activation *activation)
{
    activation->has |= HAS_EXTRA;
    return &running.stack->extras[activation - running.stack->floor];
}

/* Brings running.current up to date, after the top activation has changed. */
ALWAYS_INLINE void stack_note_top(void)
{
    running.current = *running.begin > running.switched ? *running.begin : running.switched;
}

#endif
