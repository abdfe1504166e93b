/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Evidence in the calls along one edge: each is costlier than the last, or each rereads as many
 * items as there are calls. */
#include "analysis/findings/signals.h"
#include "analysis/findings/trend.h"

enum {
    LEAST_CELLS = 32, /* a call that reads less than this is bookkeeping, not a scan */
    /* Sizes creep up in any table or search window that is filling. They count only if the scan
     * keeps pace with the calls, at one cell in so many: a bit for each call is just enough. */
    MOST_CALLS_PER_CELL = 36,
    MOST_CELLS_PER_ITEM = 8, /* beyond this, whole multiples of the calls are too easily chance */
    /* Where nearly every call has a size not seen before, the exact shape matters less. */
    MOST_CALLS_PER_NEW_SIZE = 8,
    FEWEST_NEW_SIZES = 200,
    OVERHEAD_CELLS = 48, /* that a call reads beside the items: arguments, tables, padding */
};

static size_t stretches_of(const Timeline *timeline, bool of_cost, Stretch *stretches)
{
    size_t count = timeline_length(timeline);
    for (size_t i = 0; i < count; i++) {
        const Slice *slice = &timeline->slices[i];
        stretches[i].items = (double)timeline_slice_calls(timeline, i);
        stretches[i].sum = (double)(of_cost ? slice->cost : slice->size_sum);
    }
    return count;
}

static double steps_forward(const CallTotals *totals)
{
    return (double)MAX(totals->rises, totals->falls);
}

static double steps_back(const CallTotals *totals)
{
    return (double)MIN(totals->rises, totals->falls);
}

/* One ramp over the whole timeline. Sets the finding's growth and scales its share. */
static bool shows_ramp(const Edge *edge, Finding *finding)
{
    if (!edge->timeline)
        return false;
    Stretch sizes[TIMELINE_SLICES], costs[TIMELINE_SLICES];
    size_t count = stretches_of(edge->timeline, false, sizes);
    stretches_of(edge->timeline, true, costs);
    Trend size = trend_of(sizes, count), cost = trend_of(costs, count);
    const CallTotals *totals = &edge->totals;
    if (!size.class && edge->callee->tuples.count >=
                           MAX(totals->calls / MOST_CALLS_PER_NEW_SIZE, FEWEST_NEW_SIZES))
        size = trend_of_hill(sizes, count);
    bool keeps_pace = (size.high - size.low) * MOST_CALLS_PER_CELL >= size.items;
    bool reads_more = size.class && size.high >= LEAST_CELLS && keeps_pace;
    /* Filling or computing reads nothing, so it shows in the cost alone, at the same pace. */
    bool only_costs_more = cost.class && totals->size_max < LEAST_CELLS &&
                           (cost.high - cost.low) * MOST_CALLS_PER_CELL >= cost.items;
    if (!reads_more && !only_costs_more)
        return false;
    Trend trend = reads_more ? size : cost;
    finding->growth = growth_of_class(MAX(trend.class, cost.class));
    finding->shape = trend.falls ? SHAPE_FALLING : SHAPE_RISING;
    finding->by_cost = !reads_more;
    finding->share *= trend_excess(costs, count);
    return true;
}

/* One ramp in each call of the caller, which the timeline is too coarse to show. */
static bool shows_sawtooth(const Edge *edge, Finding *finding)
{
    const CallTotals *totals = &edge->totals;
    const Tuples *tuples = &edge->callee->tuples;
    double runs = (double)totals_into(edge->caller).calls, teeth = steps_back(totals);
    double length = steps_forward(totals) / runs;
    if (runs < 2 || teeth < runs - 1 || teeth > runs || length < FEWEST_REPEATS ||
        length < LEAST_ITEMS_PER_RUN * runs || !tuples->count)
        return false;
    double base = (double)tuples->at[0].min * (double)totals->calls;
    finding->growth = growth_of_class(GROWTH_QUADRATIC);
    finding->shape = totals->rises > totals->falls ? SHAPE_RISING : SHAPE_FALLING;
    finding->share *= fmax(0, 1 - base / (double)totals->cost);
    return true;
}

/* Whether a loop or a call of the routine makes as many steps in each call as `edge` has calls. */
static bool steps_match_rounds(const Routine *routine, const Edge *edge, double runs)
{
    double calls = (double)edge->totals.calls, part = calls / (double)routine->total.calls;
    bool matches = false;
    LIST_EACH (loop, routine->loops)
        matches |= is_square((double)loop_rounds(loop) * part, calls, runs);
    LIST_EACH (inner, routine->callees)
        matches |= is_square((double)(*inner)->totals.calls * part, calls, runs);
    return part <= 1 && matches;
}

/* Whether the cells that a call reads are as many items as the loop has rounds. A text has
 * several items to a cell, and then the loop must have no other input to walk over. */
static bool cells_match_rounds(const Findings *findings, const Edge *edge, double rounds)
{
    static const double TOLERANCE = 0.01;
    double cells = (double)edge->totals.size_max, slack = OVERHEAD_CELLS + TOLERANCE * rounds;
    double per_item = floor(cells / rounds + TOLERANCE);
    if (per_item >= 1)
        return per_item <= MOST_CELLS_PER_ITEM && cells - per_item * rounds <= slack;
    bool is_vectorised = (double)edge->totals.cost < (double)edge->totals.size_sum;
    return is_vectorised && fabs(cells - rounds / findings->profile->run.resolution) <= slack;
}

static bool shows_rescan(const Findings *findings, const Edge *edge, Finding *finding)
{
    enum { FEWEST_ROUNDS = 8 * OVERHEAD_CELLS }; /* for the overhead not to blur the match */
    /* A search reads half of the items on average, and a scan all. With far less than half, the
     * large call was an exception. */
    static const double LEAST_MEAN = 0.4, MOST_SEARCH_MEAN = 0.6;
    const CallTotals *totals = &edge->totals;
    CallTotals given = totals_into(edge->caller);
    double calls = (double)totals->calls, runs = (double)given.calls, rounds = calls / runs;
    double cells = (double)totals->size_sum, mean = cells / calls / (double)totals->size_max;
    if (totals->size_max < LEAST_CELLS || mean < LEAST_MEAN || rounds < LEAST_ITEMS_PER_RUN * runs)
        return false;
    /* Calls that stop early at random are not the rows of an image. */
    if (mean > MOST_SEARCH_MEAN &&
        !must_reread(findings, edge->caller, calls, cells, (double)totals->cost))
        return false;
    finding->kind = FINDING_RESCAN;
    finding->growth = growth_of_class(GROWTH_QUADRATIC);
    return steps_match_rounds(landing_of(edge), edge, runs) ||
           (rounds >= FEWEST_ROUNDS && cells_match_rounds(findings, edge, rounds));
}

static bool has_ramp_above(const Routine *routine)
{
    LIST_EACH (edge, routine->callers)
        if ((*edge)->caller != routine && shows_ramp(*edge, &(Finding){0}))
            return true;
    return false;
}

/* The call that the loop itself makes; NULL if an edge nearer to it shows the same ramp. */
static const Edge *climb(const Edge *edge)
{
    for (int step = 0; step < LONGEST_WALK && !caller_repeats(edge); step++) {
        if (has_ramp_above(edge->caller))
            return NULL;
        edge = costliest_caller(edge->caller);
    }
    return edge;
}

/* Whether most calls go on at the ramp's top size from another site, as once a window is full. */
static bool levels_off_elsewhere(const Edge *ramp)
{
    static const double NEAR_TOP = 0.1;
    double top = (double)ramp->totals.size_max;
    LIST_EACH (edge, ramp->caller->callees) {
        const CallTotals *totals = &(*edge)->totals;
        if ((*edge)->callee == ramp->callee && totals->calls / 2 > ramp->totals.calls &&
            fabs((double)totals->size_sum / (double)totals->calls - top) < NEAR_TOP * top)
            return true;
    }
    return false;
}

static bool cycles(const Edge *edge, bool of_cost, const Routine *owner)
{
    Stretch stretches[TIMELINE_SLICES];
    size_t count = stretches_of(edge->timeline, of_cost, stretches);
    return !trend_fits_runs(stretches, count, (double)totals_into(owner).calls);
}

static void examine(Findings *findings, const Edge *edge)
{
    const CallTotals *totals = &edge->totals;
    Finding finding = {.kind = FINDING_RAMP, .share = share_of(findings, (double)totals->cost)};
    if (finding.share < LEAST_CANDIDATE_SHARE || totals->calls < FEWEST_REPEATS)
        return;
    bool has_ramp = shows_ramp(edge, &finding);
    if (!has_ramp && !(caller_repeats(edge) &&
                       (shows_sawtooth(edge, &finding) || shows_rescan(findings, edge, &finding))))
        return;
    finding.edge = climb(edge);
    if (!finding.edge)
        return;
    finding.caller = finding.edge->caller;
    finding.routine = landing_of(edge);
    if (has_ramp && (cycles(edge, finding.by_cost, finding.caller) || levels_off_elsewhere(edge)))
        return;
    double work = (double)(finding.by_cost ? totals->cost : totals->size_sum);
    if (work >= LEAST_REUSE * (double)totals_into(finding.caller).size_sum)
        LIST_PUSH(findings->list, finding);
}

void find_repeated_calls(Findings *findings)
{
    LIST_EACH (routine, findings->profile->routines)
        LIST_EACH (edge, (*routine)->callees)
            examine(findings, *edge);
}
