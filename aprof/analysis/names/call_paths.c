/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analysis/names/call_paths.h"

#include "analysis/names/call_order.h"

/* The paths through a call graph are too many to list. So an estimate gives none less than one part
 * in so many of the run, which is under a pixel's width; such a share joins the costliest caller's.
 */
enum { FINEST_SHARE = 20000 };

/* Some of a routine's self cost, on its way up. */
typedef struct {
    const Routine *routine; /* that it has reached; NULL once it is past a root */
    uint64_t cost;
    size_t depth;        /* the frames below that */
    const char *program; /* the executable that it has last been in, or NULL */
} Share;

typedef LIST(Share) Shares;

static const char *program_of(const Routine *routine)
{
    return routine->kind == ROUTINE_PROGRAM && !routine->form ? routine->object : NULL;
}

/* The programs of a run share their libraries, but a library returns to the one that called it. */
static bool strays(const Share *share, const Edge *edge)
{
    const char *program = program_of(edge->caller);
    return !program_of(edge->callee) && program && share->program && program != share->program;
}

/* Adds what each caller gets; they sum to the whole. A caller's call sites count as one. */
static void share_out(Shares *shares, Share whole, const CallOrder *order, uint64_t least)
{
    Shares callers = {0};
    LIST_PUSH(callers, (Share){.cost = cost_as_root(whole.routine)});
    Wide all = callers.at->cost;
    whole.program = program_of(whole.routine) ? program_of(whole.routine) : whole.program;
    bool can_stay = false;
    LIST_EACH (edge, whole.routine->callers)
        can_stay |= leads_down(order, *edge) && !strays(&whole, *edge);
    LIST_EACH (edge, whole.routine->callers) {
        if (!leads_down(order, *edge) || (can_stay && strays(&whole, *edge)))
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
        LIST_PUSH(*shares, (Share){caller->routine, cost, whole.depth + 1, whole.program});
        rest -= cost;
    }
    LIST_PUSH(*shares, (Share){costliest->routine, rest, whole.depth + 1, whole.program});
    LIST_FREE(callers);
}

static void each_estimated(const Profile *profile, PathVisitor visit, void *user)
{
    g_autoptr(CallOrder) order = call_order_new(profile);
    g_autoptr(GPtrArray) path = g_ptr_array_new();
    Shares shares = {0};
    LIST_EACH (routine, profile->routines)
        if ((*routine)->total.self_sum)
            LIST_PUSH(shares, (Share){*routine, .cost = (*routine)->total.self_sum});
    while (shares.count) {
        Share share = shares.at[--shares.count];
        g_ptr_array_set_size(path, (int)share.depth);
        if (share.routine) {
            g_ptr_array_add(path, (void *)share.routine);
            share_out(&shares, share, order, profile->total_cost / FINEST_SHARE);
        } else if (share.cost) {
            visit(user, path, share.cost);
        }
    }
    LIST_FREE(shares);
}

static void each_context(const Profile *profile, PathVisitor visit, void *user)
{
    g_autoptr(GPtrArray) path = g_ptr_array_new();
    LIST_EACH (context, profile->contexts) {
        uint64_t cost = tuples_total(&(*context)->tuples).self_sum;
        g_ptr_array_set_size(path, 0);
        for (const Context *step = *context; cost && step; step = step->parent)
            g_ptr_array_add(path, (void *)step->routine);
        if (cost)
            visit(user, path, cost);
    }
}

/* The calls of a run without contexts are pooled into roots, though they have callers. */
bool call_paths_are_exact(const Profile *profile)
{
    LIST_EACH (context, profile->contexts) {
        const Routine *routine = (*context)->routine;
        if (!(*context)->parent &&
            tuples_total(&(*context)->tuples).real_sum > cost_as_root(routine))
            return false;
    }
    return profile->contexts.count || !profile->routines.count;
}

void call_paths_each(const Profile *profile, PathVisitor visit, void *user)
{
    (call_paths_are_exact(profile) ? each_context : each_estimated)(profile, visit, user);
}
