/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Evidence in a sweep: a routine whose own cost outgrows the workload. The blame climbs from it
 * along the calls that multiply with the workload, to the loop that makes them. */
#include "analysis/findings/signals.h"

/* How fast the cost of one more unit of workload grows, as a power of the workload: 0 for n, under
 * 0.2 for n log n, 0.5 for n^1.5, 1 for n^2. Neither a set-up cost nor a late start moves it. */
static const double LEAST_STEEPNESS = 0.3, MILD_STEEPNESS = 0.5;
static const double FLATTENING = 0.75; /* of the steepness one step earlier */
/* A fit this exact can be trusted to find a steep term behind a heavy linear one. */
static const double EXACT_ERROR = 0.002;
static const double LOOSE_ERROR = 0.02; /* a looser fit cannot overrule the steepness */
/* Calls multiply with the workload from this power of it up, and outgrow it from that one up. */
static const double MULTIPLYING_POWER = 0.3, OUTGROWING_POWER = 1.3;

/* Over the three points that end `back` points before the last; NAN if the cost does not rise. */
static double steepness(const Curve *curve, size_t back)
{
    REQUIRE(curve->count >= 3 + back);
    const Point *c = &curve->at[curve->count - 1 - back], *b = c - 1, *a = c - 2;
    double before = (b->cost - a->cost) / (b->size - a->size);
    double after = (c->cost - b->cost) / (c->size - b->size);
    return before > 0 && after > 0
               ? log(after / before) / log((b->size + c->size) / (a->size + b->size))
               : NAN;
}

/* The same curve with only runs far enough apart for their differences not to be noise. */
static Curve thinned(const Curve *curve)
{
    static const double LEAST_STEP = 1.4;
    Curve thin = {0};
    for (size_t i = curve->count; i--;) {
        const Point *point = &curve->at[i], *last = thin.count ? &thin.at[thin.count - 1] : NULL;
        if (!last || point->size * LEAST_STEP <= last->size || i + thin.count < SWEEP_FEWEST_RUNS)
            LIST_PUSH(thin, *point);
    }
    for (size_t i = 0; i < thin.count / 2; i++) {
        Point swapped = thin.at[i];
        thin.at[i] = thin.at[thin.count - 1 - i];
        thin.at[thin.count - 1 - i] = swapped;
    }
    return thin;
}

static bool is_steep(const Growth *growth)
{
    return growth->count && growth_at_least(growth) > GROWTH_N_LOG_N;
}

/* The class nearest to a steepness, for a curve that no formula follows. */
static GrowthClass class_of_steepness(double earlier, double later)
{
    static const double limits[] = {0.7, 1.5, 3.5}; /* halfway, but n^4 is still no exponential */
    GrowthClass class = GROWTH_N_1_5;
    while (class < GROWTH_EXPONENTIAL && (earlier + later) / 2 > limits[class - GROWTH_N_1_5])
        class ++;
    return class;
}

/* A routine's growth if it is steep, and then the part of its cost that grows so. */
static Growth steep_growth(const Sweep *sweep, const Routine *routine, double *part)
{
    g_auto(Curve) curve = sweep_curve(sweep, routine, COST_SELF);
    g_auto(Curve) thin = thinned(&curve);
    double later = steepness(&thin, 0), earlier = steepness(&thin, 1);
    Growth growth = growth_of_curve(&curve, EVIDENCE_SWEEP);
    const Fit *fit = &growth.fits[0];
    const Point *last = &curve.at[curve.count - 1];
    *part = 1;
    if (is_steep(&growth) && fit->error < EXACT_ERROR && growth.points > SWEEP_FEWEST_RUNS) {
        *part = fmin(1, 1 - (fit->constant + fit->linear * last->size) / last->cost);
        return growth;
    }
    /* One jump, as when a table is rebuilt or a buffer spills, is not growth; two in a row are. */
    if (!(later > LEAST_STEEPNESS && earlier > LEAST_STEEPNESS))
        return (Growth){0};
    /* A curve that is barely steep and getting flatter is meeting a limit, as a window does. */
    if (later < MILD_STEEPNESS && later < FLATTENING * earlier)
        return (Growth){0};
    /* An item's cost may change with the length, as in memmove; then the cells read are cleaner. */
    Growth input = sweep_growth(sweep, routine, COST_INPUT);
    if (is_steep(&input) && input.fits[0].error < LOOSE_ERROR &&
        !(growth.count == 1 && fit->class == input.fits[0].class) &&
        class_of_steepness(later, later) <= input.fits[0].class)
        return growth_of_class(input.fits[0].class);
    GrowthClass class = class_of_steepness(earlier, later);
    if (is_steep(&growth) &&
        (class == fit->class || class_of_steepness(later, later) == fit->class ||
         (fit->class == GROWTH_EXPONENTIAL
              ? later > earlier
              : fit->error < LOOSE_ERROR && fit->class == GROWTH_QUADRATIC)))
        return growth;
    /* With no formula to vouch for it, the curve must be plainly steep. */
    return fmin(earlier, later) > 2 * LEAST_STEEPNESS ? growth_of_class(class) : (Growth){0};
}

/* The largest run, and an earlier one far enough below it to compare with. */
typedef struct {
    Findings *findings;
    const Profile *earlier;
    double ratio; /* of their workloads */
} Pair;

static CallTotals earlier_totals(const Pair *pair, const Edge *edge)
{
    Edge key = {.caller = routine_in(pair->earlier, edge->caller),
                .callee = routine_in(pair->earlier, edge->callee),
                .offset = edge->offset};
    const Edge *same = index_find(&pair->earlier->edge_index, &key);
    return same ? same->totals : (CallTotals){0};
}

/* The edge's calls as a power of the workload. */
static double power_of_calls(const Pair *pair, const Edge *edge)
{
    double before = (double)earlier_totals(pair, edge).calls;
    return log((double)edge->totals.calls / fmax(before, 1)) / log(pair->ratio);
}

/* What the edge costs beyond its share of a linear growth. */
static double excess_of(const Pair *pair, const Edge *edge)
{
    double linear = (double)earlier_totals(pair, edge).cost * pair->ratio;
    return edge->caller == edge->callee ? 0 : fmax(0, (double)edge->totals.cost - linear);
}

/* A candidate on its way up: `at` is the routine whose calls are yet to be explained. */
typedef struct {
    Finding finding;
    const Routine *at;
    bool in_small_calls; /* so far the calls themselves outgrow the workload, as comparisons do */
    int steps;
} Climber;

typedef LIST(Climber) Climbers;

/* Sends the climber up each edge whose calls multiply, with that edge's part of its share, and
 * returns the part that stays: there the loop is in the routine itself. */
static double climb(const Pair *pair, const Climber *climber, Climbers *next)
{
    double total = 0, stays = 1;
    LIST_EACH (edge, climber->at->callers)
        total += excess_of(pair, *edge);
    if (!total || is_one_big_call(climber->at) || climber->steps == LONGEST_WALK)
        return stays;
    LIST_EACH (each, climber->at->callers) {
        const Edge *edge = *each;
        double part = excess_of(pair, edge) / total, power = power_of_calls(pair, edge);
        if (!part || power < MULTIPLYING_POWER)
            continue;
        stays -= part;
        Climber up = *climber;
        up.at = up.finding.caller = edge->caller;
        up.finding.edge = edge;
        up.finding.routine = climber->in_small_calls ? edge->callee : up.finding.routine;
        up.finding.share *= part;
        up.in_small_calls = climber->in_small_calls && power > OUTGROWING_POWER;
        up.steps++;
        if (up.finding.share >= LEAST_CANDIDATE_SHARE / LOOP_FACTOR)
            LIST_PUSH(*next, up);
    }
    return stays;
}

static void blame(const Pair *pair, const Finding *start)
{
    Climbers climbers = {0};
    LIST_PUSH(climbers, (Climber){*start, start->routine, true, 0});
    while (climbers.count) {
        Climber climber = climbers.at[--climbers.count];
        climber.finding.share *= climb(pair, &climber, &climbers);
        if (climber.finding.share >= LEAST_CANDIDATE_SHARE / LOOP_FACTOR)
            LIST_PUSH(pair->findings->list, climber.finding);
    }
    LIST_FREE(climbers);
}

void find_growth_with_workload(Findings *findings)
{
    enum { WANTED_RATIO = 3 };
    const Sweep *sweep = findings->sweep;
    const SweepRun *last = &sweep->runs.at[sweep->runs.count - 1], *earlier = last - 1;
    while (earlier > sweep->runs.at && earlier->workload > last->workload / WANTED_RATIO)
        earlier--;
    Pair pair = {findings, earlier->profile, (double)last->workload / (double)earlier->workload};
    LIST_EACH (each, last->profile->routines) {
        const Routine *routine = *each;
        double share = share_of(findings, (double)routine->total.self_sum), part;
        if (share < LEAST_CANDIDATE_SHARE)
            continue;
        Growth growth = steep_growth(sweep, routine, &part);
        if (growth.count)
            blame(&pair, &(Finding){.kind = FINDING_WORKLOAD,
                                    .routine = routine,
                                    .measured = routine,
                                    .growth = growth,
                                    .share = share * part});
    }
}
