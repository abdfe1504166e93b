/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analysis/findings/lines.h"

#include "analysis/findings/thresholds.h"
#include "analysis/growth/measures.h"
#include "analysis/names/users_code.h"

#include <math.h>

double cost_to_blame(const Evidence *evidence, const Routine *routine, const LineCost *line)
{
    return evidence->sweep ? growing_cost(evidence->sweep, routine, line)
                           : (double)(line ? line->cost : routine->total.self_sum);
}

/* Of the routine's own instructions, at the lines around `place` in the same inlined call. */
static double cost_around(const Evidence *evidence, const Routine *routine, const Place *place)
{
    double cost = 0;
    LIST_EACH (line, routine->lines) {
        const Place *other = place_for_user((*line)->place);
        if (other->parent == place->parent && places_are_near(other, place, NEAR_LINES))
            cost += cost_to_blame(evidence, routine, *line);
    }
    return cost;
}

static bool is_beside(const Loop *loop, const Place *place)
{
    const Place *own = place_for_user(loop->place);
    return own && own->parent == place->parent;
}

/* Whether `cost`, of the lines around `outer`, is that of a loop beside the helper's own or around
 * it. But the compiler may put any of one loop's branches in the helper. */
static bool is_of_another_loop(const Routine *routine, const Place *helper, const Place *outer,
                               double cost)
{
    const Loop *own = NULL;
    LIST_EACH (loop, routine->loops)
        if (is_beside(loop, helper) &&
            (!own || pooled_rounds(routine, loop) > pooled_rounds(routine, own)))
            own = loop;
    LIST_EACH (loop, routine->loops) {
        double rounds = pooled_rounds(routine, loop);
        if (own && is_beside(loop, outer) && rounds * PACE >= cost &&
            (loop->offset < own->head || own->offset < loop->head ||
             2 * rounds < pooled_rounds(routine, own)))
            return true;
    }
    return false;
}

/* `place` is passed `steps` times. If the lines that it is inlined at take as many steps, the loop
 * is theirs. */
static const Place *out_of_helpers(const Evidence *evidence, const Routine *routine,
                                   const Place *place, double steps)
{
    if (!place || !place->parent || !run_counts_code(&evidence->profile->run))
        return place;
    double own = cost_around(evidence, routine, place);
    if (!own || 2 * own < steps)
        return place;
    const Place *loop = place;
    for (const Place *outer = place; outer->parent;) {
        outer = place_for_user(outer->parent);
        double cost = cost_around(evidence, routine, outer);
        if (cost >= fmax(steps, own / MANY) && !is_of_another_loop(routine, place, outer, cost))
            loop = outer;
    }
    return loop;
}

const Place *costliest_line(const Evidence *evidence, const Routine *routine, const Loop *loop,
                            const Edge **call)
{
    double *costs = g_new0(double, evidence->profile->places.count + 1);
    const Place *near = loop ? place_for_user(loop->place) : NULL, *costliest = near;
    double most = 0;
    LIST_EACH (line, routine->lines) {
        const Place *place = place_for_user((*line)->place);
        costs[place->id] += cost_to_blame(evidence, routine, *line);
        if (costs[place->id] > most && place->line &&
            (!near || (place->parent == near->parent && places_are_near(place, near, NEAR_LINES))))
            most = costs[place->id], costliest = place;
    }
    g_free(costs);
    most = fmax(most, costliest ? 0 : cost_to_blame(evidence, routine, NULL));
    LIST_EACH (edge, routine->callees) {
        const CallTotals *totals = &(*edge)->totals;
        bool is_the_lines = routine->form && !(*edge)->callee->form;
        if (loop &&
            (is_the_lines || (double)totals->calls * MANY >= pooled_rounds(routine, loop)) &&
            (double)totals->cost > most &&
            places_are_near(place_for_user((*edge)->place), near, NEAR_LINES))
            most = (double)totals->cost, *call = *edge, costliest = place_for_user((*edge)->place);
    }
    if (!loop && !evidence->sweep)
        return costliest;
    return out_of_helpers(evidence, routine, costliest, loop ? pooled_rounds(routine, loop) : 0);
}

const Place *line_of_call(const Evidence *evidence, const Finding *finding, const Edge *edge)
{
    double calls = (double)edge->totals.calls;
    bool may_be_for_each_item = evidence->sweep || calls >= MANY * finding->executions;
    return may_be_for_each_item
               ? out_of_helpers(evidence, edge->caller, place_for_user(edge->place), calls)
               : place_for_user(edge->place);
}
