/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "render/formats/folded.h"

#include "analysis/names/call_order.h"
#include "render/formats/text.h"

#include <inttypes.h>

/* The paths through a call graph are too many to list. So an estimate gives none less than one part
 * in so many of the run, which is under a pixel's width; such a share joins the costliest caller's.
 */
enum { FINEST_SHARE = 20000 };

typedef struct {
    FILE *out;
    GPtrArray *frames; /* the routines' names as they are written, by id */
    GPtrArray *stack;  /* the frames of the line at hand, from the leaf up */
} Folding;

static char *frame_of(const Routine *routine)
{
    return g_strdelimit(text_for_terminal(routine->name), ";", ':');
}

static void print_stack(const Folding *folding, uint64_t cost)
{
    for (size_t i = folding->stack->len; cost && i--;)
        fprintf(folding->out, "%s%c", (char *)folding->stack->pdata[i], i ? ';' : ' ');
    if (cost)
        fprintf(folding->out, "%" PRIu64 "\n", cost);
}

static void print_context(const Folding *folding, const Context *context)
{
    g_ptr_array_set_size(folding->stack, 0);
    for (const Context *step = context; step; step = step->parent)
        g_ptr_array_add(folding->stack, folding->frames->pdata[step->routine->id]);
    print_stack(folding, tuples_total(&context->tuples).self_sum);
}

/* Some of a routine's self cost, on its way up. */
typedef struct {
    const Routine *routine; /* that it has reached; NULL once it is past a root */
    uint64_t cost;
    size_t depth; /* the frames below that */
} Share;

typedef LIST(Share) Shares;

/* Adds what each caller gets; they sum to the whole. A caller's call sites count as one. */
static void share_out(Shares *shares, Share whole, const CallOrder *order, uint64_t least)
{
    Shares callers = {0};
    LIST_PUSH(callers, (Share){.cost = cost_as_root(whole.routine)});
    Wide all = callers.at->cost;
    LIST_EACH (edge, whole.routine->callers) {
        if (!leads_down(order, *edge))
            continue;
        if (callers.at[callers.count - 1].routine != (*edge)->caller)
            LIST_PUSH(callers, (Share){.routine = (*edge)->caller});
        Share *caller = &callers.at[callers.count - 1];
        caller->cost = add_capped(caller->cost, (*edge)->totals.cost);
        all += (*edge)->totals.cost;
    }
    const Share *costliest = callers.at;
    LIST_EACH (caller, callers)
        costliest = caller->cost > costliest->cost ? caller : costliest;
    uint64_t rest = whole.cost;
    LIST_EACH (caller, callers) {
        uint64_t cost = all ? (Wide)whole.cost * caller->cost / all : 0;
        if (caller == costliest || cost <= least)
            continue;
        LIST_PUSH(*shares, (Share){caller->routine, cost, whole.depth + 1});
        rest -= cost;
    }
    LIST_PUSH(*shares, (Share){costliest->routine, rest, whole.depth + 1});
    LIST_FREE(callers);
}

static void print_estimate(const Folding *folding, const Profile *profile)
{
    g_autoptr(CallOrder) order = call_order_new(profile);
    Shares shares = {0};
    LIST_EACH (routine, profile->routines)
        LIST_PUSH(shares, (Share){*routine, .cost = (*routine)->total.self_sum});
    while (shares.count) {
        Share share = shares.at[--shares.count];
        g_ptr_array_set_size(folding->stack, (int)share.depth);
        if (!share.routine) {
            print_stack(folding, share.cost);
            continue;
        }
        g_ptr_array_add(folding->stack, folding->frames->pdata[share.routine->id]);
        share_out(&shares, share, order, profile->total_cost / FINEST_SHARE);
    }
    LIST_FREE(shares);
}

/* The calls of a run without contexts are pooled into roots, though they have callers. */
bool folded_is_exact(const Profile *profile)
{
    LIST_EACH (context, profile->contexts) {
        const Routine *routine = (*context)->routine;
        if (!(*context)->parent &&
            tuples_total(&(*context)->tuples).real_sum > cost_as_root(routine))
            return false;
    }
    return profile->contexts.count || !profile->routines.count;
}

void folded_print(FILE *out, const Profile *profile)
{
    g_autoptr(GPtrArray) frames = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) stack = g_ptr_array_new();
    LIST_EACH (routine, profile->routines)
        g_ptr_array_add(frames, frame_of(*routine));
    const Folding folding = {out, frames, stack};
    if (!folded_is_exact(profile)) {
        print_estimate(&folding, profile);
        return;
    }
    LIST_EACH (context, profile->contexts)
        print_context(&folding, *context);
}
