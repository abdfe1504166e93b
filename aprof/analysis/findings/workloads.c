/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The part of suspect.h that reads a sweep. */

#include "analysis/findings/estimate.h"
#include "analysis/findings/suspect.h"
#include "analysis/findings/thresholds.h"
#include "analysis/growth/measures.h"
#include "analysis/names/users_code.h"

#include <math.h>

enum { MOST_RUNS = 12 }; /* the largest; smaller ones would add nothing */

/* A cost in the runs that are judged, from the largest down. */
typedef struct {
    const Profile *profiles[MOST_RUNS];
    Point at[MOST_RUNS];
    size_t count;
} Runs;

/* Runs that lie close together are passed over, while enough are left: their differences are noise.
 */
static Runs runs_of(const Sweep *sweep)
{
    Runs runs = {0};
    for (size_t i = sweep->runs.count; i-- && runs.count < MOST_RUNS;) {
        double workload = (double)sweep->runs.at[i].workload;
        if (!runs.count || workload * G_SQRT2 <= runs.at[runs.count - 1].size ||
            i + runs.count < SWEEP_FEWEST_RUNS) {
            runs.profiles[runs.count] = sweep->runs.at[i].profile;
            runs.at[runs.count++].size = workload;
        }
    }
    REQUIRE(runs.count >= SWEEP_FEWEST_RUNS);
    return runs;
}

static Runs costs_within(const Sweep *sweep, const Routine *routine, const LineCost *line)
{
    Runs runs = runs_of(sweep);
    for (size_t i = 0; i < runs.count; i++) {
        const Routine *own = line ? NULL : routine_in(runs.profiles[i], routine);
        const LineCost *same = line ? line_in(runs.profiles[i], line) : NULL;
        runs.at[i].cost = (double)(same ? same->cost : own ? own->total.self_sum : 0);
    }
    return runs;
}

static Runs costs_along(const Sweep *sweep, const Edge *edge)
{
    Runs runs = runs_of(sweep);
    for (size_t i = 0; i < runs.count; i++) {
        const Edge *same = edge_in(runs.profiles[i], edge);
        runs.at[i].cost = same ? (double)same->totals.cost : 0;
    }
    return runs;
}

/* Between one run and the next smaller one. */
static Point marginal(const Runs *runs, size_t step)
{
    const Point *high = &runs->at[step], *low = high + 1;
    return (Point){(high->size + low->size) / 2,
                   (high->cost - low->cost) / (high->size - low->size)};
}

static Estimate estimate_at(const Runs *runs, size_t step)
{
    return estimate_of((Point[]){marginal(runs, step + 1), marginal(runs, step)}, 2);
}

/* The last term of a + b n + c n^power, through three runs from `first` on, at the largest run. */
static double growing_part(const Runs *runs, size_t first, double power)
{
    Runs pure = *runs;
    for (size_t i = first; i < first + 3; i++)
        pure.at[i].cost = pow(runs->at[i].size / runs->at[0].size, power);
    double part = (marginal(runs, first).cost - marginal(runs, first + 1).cost) /
                  (marginal(&pure, first).cost - marginal(&pure, first + 1).cost);
    return fmin(fmax(part, 0), runs->at[0].cost);
}

/* Whether the marginal cost rises by more than sampling would make it, over three runs. */
static bool bends_beyond_chance(const Runs *runs, size_t step, double deviations)
{
    const Point *at = &runs->at[step];
    double late = 1 / (at[0].size - at[1].size), early = 1 / (at[1].size - at[2].size),
           variance = 0;
    const double weights[] = {late, late + early, early};
    for (size_t i = 0; i < COUNT_OF(weights); i++)
        variance +=
            weights[i] * weights[i] * at[i].cost * profile_sample_cost(runs->profiles[step + i]);
    return !variance ||
           marginal(runs, step).cost - marginal(runs, step + 1).cost > deviations * sqrt(variance);
}

/* Bytes and system calls come in a few large steps, so there both steps must fit one formula. */
static bool is_steady(const Runs *runs, GrowthClass class)
{
    double later = growing_part(runs, 0, power_of_class(class)),
           earlier = growing_part(runs, 1, power_of_class(class));
    return class == GROWTH_EXPONENTIAL ||
           (class > GROWTH_N_1_5 && fabs(later - earlier) <= STEADY * later);
}

/* A cost that does not even double over the runs is mostly a fixed one, which drops out of
 * the marginal costs. */
static void measure_exponential(const Runs *runs, Finding *finding)
{
    const Point *last = runs->at, *first = last + SWEEP_FEWEST_RUNS - 1;
    bool is_mostly_fixed = last->cost < 2 * first->cost;
    Point high = is_mostly_fixed ? marginal(runs, 0) : last[0],
          low = is_mostly_fixed ? marginal(runs, 1) : last[1];
    double base = pow(high.cost / low.cost, 1 / (high.size - low.size));
    double growing = (last->cost - last[1].cost) / (1 - pow(base, last[1].size - last->size));
    finding->growth.fits[0].base = base;
    finding->cost = is_mostly_fixed ? fmin(growing, last->cost) : last->cost;
}

/* One jump, as when a table is rebuilt or a buffer spills, is not growth; two in a row are. */
static Finding judge(const Runs *runs, const Routine *routine)
{
    Estimate later = estimate_at(runs, 0), earlier = estimate_at(runs, 1);
    /* Without lines, a square may lie behind much linear work. Then it must be exact. */
    double square = growing_part(runs, 0, 2);
    bool may_be_wobble =
        routine->form && marginal(runs, 0).cost < (1 + SEED_WOBBLE) * marginal(runs, 2).cost;
    if (!may_be_wobble && fabs(growing_part(runs, 1, 2) - square) < MANY * TOLERANCE * square &&
        later.class < GROWTH_CUBIC && square < runs->at[0].cost)
        later.class = earlier.class = GROWTH_QUADRATIC;
    /* The cost of an item wobbles, as with the length of keys, so one step may make up for the
     * other. */
    if (later.class != earlier.class && MAX(later.class, earlier.class) == GROWTH_QUADRATIC &&
        fmin(later.steepness, earlier.steepness) >= (MILD + STEEP) / 2 &&
        later.steepness + earlier.steepness >= 1 + STEEP)
        later.class = earlier.class = GROWTH_QUADRATIC;
    if (MIN(later.class, earlier.class) == GROWTH_LINEAR ||
        !bends_beyond_chance(runs, 0, SAMPLING_DEVIATIONS) || !bends_beyond_chance(runs, 1, 1))
        return (Finding){0};
    GrowthClass class = later.class > earlier.class + 1 ? earlier.class + 1 : later.class;
    Finding finding = {
        .kind = FINDING_WORKLOAD, .growth.fits[0].class = class, .items = runs->at[0].size};
    if (class == GROWTH_EXPONENTIAL)
        measure_exponential(runs, &finding);
    else
        finding.cost = growing_part(runs, 0, power_of_class(class));
    if (MIN(later.class, earlier.class) == GROWTH_N_1_5) {
        size_t step = 2;
        while (step + 2 < runs->count && estimate_at(runs, step).class > GROWTH_LINEAR)
            step++;
        bool is_wide = runs->at[0].size >= WIDE_RANGE * runs->at[step + 1].size;
        bool flattens = later.steepness < STEEP * earlier.steepness;
        finding.doubt = is_wide && !flattens ? DOUBT_NONE : DOUBT_MILD;
    }
    const Run *run = &runs->profiles[0]->run;
    if (!run_counts_code(run) && !is_steady(runs, class) &&
        (run->cost_unit != COST_EVENTS || class == GROWTH_N_1_5))
        finding.doubt = DOUBT_MILD;
    return finding;
}

double growing_cost(const Sweep *sweep, const Routine *routine, const LineCost *line)
{
    Runs runs = costs_within(sweep, routine, line);
    return growing_part(&runs, 0, 2);
}

/* An edge is a part of the repetition if its calls multiply with the workload. */
static double along(const Evidence *evidence, const Suspect *suspect, const Edge *edge)
{
    Runs costs = runs_of(evidence->sweep);
    uint64_t calls[3] = {0};
    for (size_t i = 0; i < COUNT_OF(calls); i++) {
        const Edge *same = edge_in(costs.profiles[i], edge);
        costs.at[i].cost = same ? (double)same->totals.cost : 0;
        calls[i] = same ? same->totals.calls : 0;
    }
    return calls[0] > calls[1] && calls[1] > calls[2]
               ? growing_part(&costs, 0, power_of_class(suspect->finding.growth.fits[0].class))
               : 0;
}

/* Through the largest run and any two others; so the least is safe from an unlucky one. */
static double least_square_in(const Runs *runs)
{
    double least = INFINITY;
    for (size_t a = 1; a < SWEEP_FEWEST_RUNS; a++)
        for (size_t b = a + 1; b < SWEEP_FEWEST_RUNS; b++)
            least = fmin(
                least, growing_part(&(Runs){.at = {runs->at[0], runs->at[a], runs->at[b]}}, 0, 2));
    return least;
}

double cost_with_uneven_lines(const Sweep *sweep, const Finding *finding)
{
    if (!finding->edge || finding->doubt || finding->growth.fits[0].class != GROWTH_QUADRATIC ||
        !run_counts_code(&finding->profile->run))
        return finding->cost;
    Runs runs = costs_along(sweep, finding->edge);
    const Point *last = runs.at, *first = last + SWEEP_FEWEST_RUNS - 1;
    for (const Point *at = last + 1; at <= first; at++)
        if (at->cost * pow(at[-1].size / at->size, 1 + MILD / 2) > at[-1].cost)
            return finding->cost;
    bool is_steep = last->cost >= first->cost * pow(last->size / first->size, 1 + STEEP);
    double whole = least_square_in(&runs);
    return is_steep && finding->cost < MOST * whole ? whole : finding->cost;
}

/* What memmove pays for a byte changes with the length, so there the cells read are the measure.
 * But write() pays nothing for those that the kernel reads. */
static Finding growth_of_reads(const Sweep *sweep, const Routine *routine)
{
    g_auto(Curve) cells = sweep_curve(sweep, routine, COST_INPUT);
    Runs runs = costs_within(sweep, routine, NULL);
    double rise = runs.at[0].cost - runs.at[runs.count - 1].cost, self = runs.at[0].cost;
    if (marginal(&runs, 0).cost <= (1 + TOLERANCE) * marginal(&runs, 2).cost)
        return (Finding){0};
    for (size_t i = 0; i < runs.count; i++)
        LIST_EACH (point, cells)
            runs.at[i].cost = point->size == runs.at[i].size ? point->cost : runs.at[i].cost;
    Finding finding =
        runs.at[0].cost > self && !routine->callees.count ? judge(&runs, routine) : (Finding){0};
    finding.cost = fmin(fmax(0, rise), finding.cost * self / fmax(1, runs.at[0].cost));
    return finding;
}

/* A buffer that doubles is up to twice what it holds, so only the rise over the whole sweep tells.
 */
static Finding growth_in_steps(const Runs *runs)
{
    const Point *last = runs->at, *first = last + runs->count - 1;
    while (first > last && !first->cost)
        first--;
    double range = log(last->size / first->size), power = log(last->cost / first->cost) / range,
           slack = G_LN2 / range;
    if (!(power - slack >= 1 + MILD / 2))
        return (Finding){0};
    return (Finding){.kind = FINDING_WORKLOAD,
                     .growth.fits[0].class =
                         power - slack > 2 + MILD / 2 ? GROWTH_CUBIC : GROWTH_QUADRATIC,
                     .cost = last->cost,
                     .items = last->size};
}

bool is_only_doubling(const Sweep *sweep, const Finding *finding)
{
    if (!finding->edge)
        return false;
    Runs runs = costs_along(sweep, finding->edge);
    return edge_rises_in_steps(finding->edge,
                               edge_in(runs.profiles[runs.count - 1], finding->edge)) &&
           is_allocator(finding->edge->callee) && !growth_in_steps(&runs).cost;
}

/* The routine's lines that grow, together; or if they come to much less, its self cost as a whole.
 */
static Finding growth_within(const Sweep *sweep, const Routine *routine, double least)
{
    Finding by_reads = growth_of_reads(sweep, routine);
    if (by_reads.cost)
        return by_reads;
    Runs runs = costs_within(sweep, routine, NULL);
    double stepped = stepped_bytes(sweep, routine);
    if (stepped > MAIN_PART * runs.at[0].cost)
        return growth_in_steps(&runs);
    Finding whole = judge(&runs, routine), steepest = {0};
    double cost = 0;
    LIST_EACH (line, routine->lines) {
        if ((double)(*line)->cost * MANY < least)
            continue;
        runs = costs_within(sweep, routine, *line);
        Finding part = judge(&runs, routine);
        cost += part.cost;
        steepest = part.cost > steepest.cost ? part : steepest;
    }
    steepest.cost = cost;
    return whole.cost > 2 * cost ? whole : steepest;
}

void read_sweep(Evidence *evidence, double least)
{
    evidence->along = along;
    least /= MANY; /* one cause may be spread over many routines */
    LIST_EACH (each, evidence->profile->routines) {
        if ((double)(*each)->total.self_sum < least)
            continue;
        Suspect suspect = {.finding = growth_within(evidence->sweep, *each, least)};
        suspect.finding.routine = suspect.finding.measured = *each;
        if (suspect.finding.cost >= least)
            LIST_PUSH(evidence->suspects, suspect);
    }
}

/* An instruction takes what the runs' added instructions took. For another measure, only the
 * time's own growth tells. */
double seconds_of(const Sweep *sweep, const Finding *finding)
{
    Runs times = runs_of(sweep);
    for (size_t i = 0; i < times.count; i++)
        times.at[i].cost = (double)times.profiles[i]->run.native.least * NANOSECOND;
    const Profile *last = times.profiles[0], *first = times.profiles[times.count - 1];
    if (!g_strcmp0(last->run.event, "nanoseconds"))
        return finding->cost * NANOSECOND;
    if (!times.at[0].cost || !times.at[1].cost || !times.at[2].cost || !first->run.native.least ||
        last->run.ranks > 1)
        return 0;
    if (!run_counts_code(&last->run))
        return growing_part(&times, 0, power_of_class(finding->growth.fits[0].class));
    double added = fmax(0, times.at[0].cost - times.at[times.count - 1].cost);
    return added *
           fmin(1, finding->cost / fmax(1, (double)last->total_cost - (double)first->total_cost));
}

static double cost_at(const Finding *finding, double workload)
{
    const Fit *fit = &finding->growth.fits[0];
    return finding->cost * (fit->class == GROWTH_EXPONENTIAL
                                ? pow(fit->base, workload - finding->items)
                                : pow(workload / finding->items, power_of_class(fit->class)));
}

/* The rest of the run is taken to go on as it does between the two largest runs. */
double takeover_of(const Sweep *sweep, const Finding *finding)
{
    Runs rest = runs_of(sweep);
    for (size_t i = 0; i < 2; i++)
        rest.at[i].cost =
            fmax(0, (double)rest.profiles[i]->total_cost - cost_at(finding, rest.at[i].size));
    double slope = fmax(0, marginal(&rest, 0).cost), low = 1, high = (double)G_MAXINT64;
    while (high > low * (1 + TOLERANCE / 10)) {
        double middle = sqrt(low * high);
        double others = fmax(rest.at[0].cost + slope * (middle - finding->items),
                             fmin(1, middle / finding->items) * rest.at[0].cost);
        if (cost_at(finding, middle) < others)
            low = middle;
        else
            high = middle;
    }
    return round(high);
}
