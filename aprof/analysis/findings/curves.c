/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Evidence in a routine's own curve, where the run called it with inputs of many sizes. */
#include "analysis/findings/signals.h"

/* A helper that is kept to small inputs, such as the insertion sort inside a quicksort, has a steep
 * curve too, but none of its calls amounts to anything. Such limits are seldom above a few
 * hundred cells, so below that a call must amount to more. */
static const double LEAST_CALL_SHARE = 0.002, LEAST_SMALL_CALL_SHARE = 0.03;
enum { SMALL_CELLS = 300 };

/* Among thousands of routines, some fall loosely on a steep curve by chance, or because longer work
 * finds fewer new cells. A loose fit needs many points, a square at least, and costly cells. */
static bool is_convincing(const Growth *growth, const Tuple *total)
{
    enum { COSTLY_CELL = 100 };
    if (!growth->count || growth_at_least(growth) <= GROWTH_N_LOG_N)
        return false;
    return growth->fits[0].error <= LOOSE_CURVE_ERROR ||
           (growth->points >= MANY_CURVE_POINTS && growth->fits[0].class >= GROWTH_QUADRATIC &&
            total->max / COSTLY_CELL >= total->size);
}

/* The call that the routine's loop repeats, if most of its cost goes there. */
static const Edge *repeated_call(const Routine *routine)
{
    LIST_EACH (edge, routine->callees)
        if ((*edge)->callee != routine && (*edge)->totals.cost > routine->total.real_sum / 2 &&
            (*edge)->totals.calls / LOOP_FACTOR >= totals_into(routine).calls &&
            recursion_head((*edge)->callee) != routine)
            return *edge;
    return NULL;
}

/* The part of the routine's cost that the fit gives to its leading term. */
static double steep_cost(const Routine *routine, const Fit *fit)
{
    Fit lower = *fit;
    lower.leading = 0;
    double cost = 0;
    LIST_EACH (tuple, routine->tuples) {
        double size = (double)tuple->size;
        double part = 1 - fit_cost(&lower, size) / fit_cost(fit, size);
        cost += (double)tuple->real_sum * fmin(1, fmax(0, part));
    }
    return cost;
}

void find_steep_curves(Findings *findings)
{
    LIST_EACH (each, findings->profile->routines) {
        const Routine *routine = *each;
        const Tuple *total = &routine->total;
        if (share_of(findings, (double)total->real_sum) < LEAST_CANDIDATE_SHARE ||
            share_of(findings, (double)total->max) <
                (total->size < SMALL_CELLS ? LEAST_SMALL_CALL_SHARE : LEAST_CALL_SHARE) ||
            (double)total->max < LEAST_STEEP_COST_PER_CELL * (double)total->size)
            continue;
        Growth growth = growth_of_tuples(&routine->tuples, COST_CUMULATIVE);
        if (!is_convincing(&growth, total))
            continue;
        const Routine *owner = recursion_head(routine);
        const Edge *edge = repeated_call(owner);
        LIST_PUSH(findings->list,
                  (Finding){.kind = FINDING_CURVE,
                            .routine = edge ? landing_of(edge) : owner,
                            .caller = edge ? owner : NULL,
                            .edge = edge,
                            .measured = routine,
                            .growth = growth,
                            .share = share_of(findings, steep_cost(routine, &growth.fits[0]))});
    }
}
