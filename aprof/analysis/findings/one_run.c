/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The part of suspect.h that reads one run. */

#include "analysis/findings/estimate.h"
#include "analysis/findings/suspect.h"
#include "analysis/findings/thresholds.h"
#include "analysis/growth/measures.h"
#include "analysis/names/users_code.h"

#include <math.h>

static double each(const Bin *bin, uint64_t sum)
{
    return (double)sum / fmax(1, (double)bin->count);
}

/* Whether the bin filled before the next one, or after it, and not by chance. */
static bool is_ordered(const Repetition *repetition, const Bin *bin)
{
    if (bin + 1 == repetition->bins + repetition->bin_count || !bin->count || !bin[1].count)
        return false;
    double count = (double)bin->count, runs = (double)repetition->runs;
    double by_chance = 1 + 2 * count / (double)bin[1].count;
    double streak = fmax(each(bin, bin->streak_squares), (double)MAX(bin->early, bin->late) / runs);
    return streak >= fmin(BEYOND_CHANCE * by_chance, count / runs);
}

static bool is_plateau(const Bin *bin)
{
    return (double)bin->count > PLATEAU * (double)bin[-1].count;
}

static double reread(const Bin *bin)
{
    return each(bin, bin->reads.again) + each(bin, bin->reads.earlier);
}

/* Where costs climb steadily, the items for which they stay in a bin are in proportion to the items
 * before it. That width shows in the bin's longest streak, and in its count. */
static GrowthClass class_of_widths(const Bin *first, const Bin *last, bool by_streak)
{
    Point marginal[BINS];
    for (const Bin *bin = first; bin <= last; bin++)
        marginal[bin - first] =
            (Point){(double)(by_streak ? bin->longest_streak : bin->count), each(bin, bin->cost)};
    GrowthClass class = estimate_of(marginal, last - first + 1).class;
    return class == GROWTH_EXPONENTIAL ? GROWTH_LINEAR : class; /* the widths do not grow */
}

/* Scatter, as of searches that stop at random, flattens the counts most. It takes more bins to tell
 * from chance, and looks steeper than it is; so only a clean climb is called cubic. */
static GrowthClass class_of_ramp(const Bin *first, const Bin *last, const Bin *top, bool is_clean)
{
    GrowthClass streaked = class_of_widths(first, top - 1, true),
                counted = class_of_widths(first, last, false);
    ptrdiff_t bins = last - first + 1;
    bool agree = counted == streaked;
    if (MIN(counted, streaked) == GROWTH_LINEAR || bins + (is_clean && agree) < FEWEST_STEPS)
        return is_clean || streaked < GROWTH_QUADRATIC || top - first <= FEWEST_STEPS
                   ? GROWTH_LINEAR
               : top - first < 2L * FEWEST_STEPS ? GROWTH_N_1_5
                                                 : GROWTH_QUADRATIC;
    return agree && (counted < GROWTH_CUBIC || (is_clean && bins > FEWEST_STEPS))
               ? counted
               : GROWTH_QUADRATIC;
}

/* Whether the costlier executions read more fresh data, and hardly more of the same. */
static bool is_fed(const Bin *low, const Bin *top)
{
    Bin upper = {0}, lower = {0};
    for (const Bin *bin = low; bin <= top; bin++)
        bin_merge(bin - low < top - bin ? &lower : &upper, bin);
    double more_fresh = each(&upper, upper.reads.fresh) - each(&lower, lower.reads.fresh);
    return more_fresh > fmax(FEWEST_LEAD_ITEMS, MANY * (reread(&upper) - reread(&lower)));
}

/* A loop with two backward branches looks like a nest: a round of one holds all those of the other
 * since it was last taken. If such rounds climb by more than the loop around them varies, then work
 * has only moved from one branch to the other. */
static bool is_made_up_for(const Repetition *loop, double executions, double highest)
{
    if (loop->callee || (double)loop->executions < MANY * executions)
        return false;
    LIST_EACH (other, loop->owner->repetitions) {
        const Repetition *around = *other;
        if (around->callee || around->head > loop->offset || around->offset <= loop->offset)
            continue;
        for (const Bin *bin = around->bins; bin < around->bins + around->bin_count; bin++)
            if ((double)bin->count >=
                    fmax(MOST * executions, (1 - TOLERANCE) * (double)around->executions) &&
                each(bin, bin->cost) < 2 * highest)
                return true;
    }
    return false;
}

/* The bins from `first` to `top` filled in order, and up to `last` each is fuller than the one
 * before. The ramp starts in the midst of the first, and ends in the midst of the top one. */
static Suspect ramp_in(const Repetition *repetition, const Bin *first, const Bin *last,
                       const Bin *top)
{
    double squares = 0, streaks = 0, order = 0, direction = 0, cost = 0;
    for (const Bin *bin = first + 1; bin < top; bin++) {
        double longest = (double)bin->longest_streak;
        squares += (double)bin->streak_squares;
        streaks += longest * longest;
        order += (double)bin->cost * each(bin, bin->streak_squares) / longest;
        cost += (double)bin->cost;
        direction += (double)bin->early - (double)bin->late;
    }
    Finding finding = {.kind = FINDING_RAMP,
                       .trend = direction >= 0 ? TREND_RISING : TREND_FALLING};
    GrowthClass class = finding.growth.fits[0].class =
        class_of_ramp(first + 1, last, top, order > MOST * cost);
    /* The climb began lower, in bins too scattered to tell, unless those hold other executions. */
    const Bin *foot = first;
    while (foot > repetition->bins && foot[-1].count && foot[-1].count <= foot->count)
        foot--;
    double base = foot == repetition->bins && !repetition->first_bin ? 0 : each(foot, foot->cost);
    for (const Bin *bin = foot; bin <= top; bin++)
        finding.cost += (double)bin->cost - base * (double)bin->count;
    for (const Bin *bin = first; bin <= top; bin++) {
        finding.executions += (double)bin->count;
        finding.cells = fmax(finding.cells, reread(bin));
    }
    finding.items = finding.executions / fmax((double)repetition->runs, round(squares / streaks));
    finding.cost = class > GROWTH_LINEAR && finding.items >= FEWEST_LEAD_ITEMS ? finding.cost : 0;
    double execution = each(top, top->cost);
    bool keeps_pace = fmax(execution, finding.cells * sizeof(uint32_t)) * PACE / 2 >= finding.items;
    finding.doubt = class == GROWTH_N_1_5 || !keeps_pace ? DOUBT_MILD : DOUBT_NONE;
    return (Suspect){finding, repetition, execution, true,
                     is_fed(first + 1, top) || is_plateau(top) || order < ORDERED_PART * cost ||
                         is_made_up_for(repetition, finding.executions, execution)};
}

static Suspect costliest_ramp(const Repetition *repetition)
{
    Suspect best = {0};
    for (const Bin *first = repetition->bins; first < repetition->bins + repetition->bin_count;
         first++) {
        const Bin *last = first;
        while (is_ordered(repetition, last) && is_ordered(repetition, last + 1) &&
               (last == first ? last[1].count * 2 > last->count
                              : last[1].count >= last->count && !is_plateau(last + 1)))
            last++;
        if (last + 1 - first < FEWEST_STEPS)
            continue;
        const Bin *top = last + 1;
        while (is_ordered(repetition, top) && !is_plateau(top))
            top++;
        Suspect ramp = ramp_in(repetition, first, last, top);
        best = ramp.finding.cost > best.finding.cost ? ramp : best;
        first = last;
    }
    return best;
}

/* The executions that cost about as much as those that hold most of the cost, or more. */
static Suspect rescan_in(const Repetition *repetition)
{
    const Bin *end = repetition->bins + repetition->bin_count, *main = repetition->bins;
    for (const Bin *bin = main; bin < end; bin++)
        main = bin->cost > main->cost ? bin : main;
    Bin sum = {0};
    for (const Bin *bin = repetition->bins; bin < end; bin++)
        if (each(bin, bin->cost) * MANY >= each(main, main->cost) &&
            each(bin, bin->cost) <= MANY * each(main, main->cost))
            bin_merge(&sum, bin);
    Finding finding = {.kind = FINDING_RESCAN,
                       .doubt = DOUBT_LEVEL,
                       .growth.fits[0].class = GROWTH_QUADRATIC,
                       .cost = (double)sum.count >= FEWEST_LEAD_ITEMS * (double)repetition->runs
                                   ? (double)sum.cost
                                   : 0,
                       .executions = (double)sum.count,
                       .cells = each(main, main->reads.again)};
    return (Suspect){finding, repetition, each(main, main->cost),
                     (double)main->count < MOST * (double)sum.count,
                     (double)main->reads.again <=
                             MANY * ((double)main->reads.earlier + (double)main->reads.fresh) ||
                         finding.cells < FEWEST_LEAD_ITEMS};
}

/* A routine that was called at many sizes. Among thousands of routines some fall on a steep curve
 * by chance, most of all those that dispatch to many others. */
static Suspect curve_of(const Routine *routine)
{
    Growth growth = growth_of_tuples(&routine->tuples, COST_CUMULATIVE);
    if (!growth.count || growth_at_least(&growth) <= GROWTH_N_LOG_N ||
        growth.fits[0].error > LOOSE_CURVE_ERROR)
        return (Suspect){0};
    Finding finding = {
        .kind = FINDING_CURVE, .growth = growth, .measured = routine, .items = growth.max_size};
    Fit lower = growth.fits[0];
    lower.leading = 0;
    LIST_EACH (tuple, routine->tuples) {
        double size = (double)tuple->size,
               steep = 1 - fit_cost(&lower, size) / fit_cost(&growth.fits[0], size);
        finding.cost += (double)tuple->real_sum * fmin(1, fmax(0, steep));
    }
    finding.executions = finding.items;
    finding.doubt = growth_at_least(&growth) < GROWTH_QUADRATIC                  ? DOUBT_MILD
                    : routine->callees.count && growth.fits[0].error > TOLERANCE ? DOUBT_BRIEF
                                                                                 : DOUBT_NONE;
    /* The sizes of a script's calls are mostly the interpreter's state, and those of its native
     * work leave out what the line had read before. */
    if (is_under_script(routine) || (finding.doubt && routine->form))
        finding.cost = 0;
    return (Suspect){finding, .execution = (double)routine->total.max / finding.items};
}

/* In a recursion whose calls branch, nearly all the cost is that of many small calls. If each of
 * them reads about as much as the call that holds them all, they visit the same data again and
 * again. */
static Suspect recursion_in(const Routine *routine)
{
    const Tuple *total = &routine->total, *whole = routine->tuples.at;
    while ((double)whole->max < MAIN_PART * (double)total->max)
        whole++;
    bool revisits = false;
    LIST_EACH (part, routine->tuples)
        revisits |= part->size * 2 >= whole->size &&
                    (double)part->min * MANY <= (double)whole->max && (double)part->calls >= MANY &&
                    (double)part->sum >= MAIN_PART * (double)total->real_sum;
    double cost = (double)total->real_sum, depth = (double)total->sum / cost;
    /* One that builds a tree reads next to nothing but the state of the allocator that it calls. */
    double least_data =
        (double)total->self_sum >= MAIN_PART * cost ? FEWEST_LEAD_ITEMS : FEWEST_ITEMS;
    /* Each call of a script's function rereads the interpreter's state, so it must be seen to
     * branch. */
    double outer_calls = 0;
    LIST_EACH (edge, routine->callers)
        outer_calls += (*edge)->caller == routine ? 0 : (double)(*edge)->totals.calls;
    revisits &= !routine->form || (double)total->calls >= MANY * depth * outer_calls;
    if (!revisits || depth * 2 < MANY || (double)total->calls < FEWEST_ITEMS ||
        (double)whole->size < least_data)
        return (Suspect){0};
    return (Suspect){{FINDING_CURVE, DOUBT_RECURSION, .growth.fits[0].class = GROWTH_EXPONENTIAL,
                      .cost = cost, .measured = routine, .executions = (double)total->calls,
                      .items = (double)total->calls, .cells = (double)whole->size},
                     .execution = (double)whole->max};
}

static double along(const Evidence *evidence, const Suspect *suspect, const Edge *edge)
{
    double least = suspect->execution / MANY;
    double most = suspect->execution * fmax(FEWEST_LEAD_ITEMS / 2, suspect->finding.items / MANY);
    const Repetition *repetition = repetition_of(evidence->profile, edge);
    const Bin whole = {.count = edge->totals.calls, .cost = edge->totals.cost};
    double cost = 0;
    for (size_t i = 0; i < (repetition ? repetition->bin_count : 1); i++) {
        const Bin *bin = repetition ? &repetition->bins[i] : &whole;
        cost +=
            each(bin, bin->cost) >= least && each(bin, bin->cost) <= most ? (double)bin->cost : 0;
    }
    return cost;
}

static void add(Evidence *evidence, Suspect suspect, const Routine *routine, double least)
{
    suspect.finding.routine = routine;
    if (suspect.finding.cost >= least)
        LIST_PUSH(evidence->suspects, suspect);
}

void read_one_run(Evidence *evidence, double least)
{
    evidence->along = along;
    bool has_sizes = run_has_sizes(&evidence->profile->run);
    LIST_EACH (routine, evidence->profile->routines) {
        LIST_EACH (repetition, (*routine)->repetitions) {
            Suspect ramp = costliest_ramp(*repetition), rescan = rescan_in(*repetition);
            rescan.is_innocent &= has_sizes; /* only what it reads can clear it */
            add(evidence, ramp, *routine, least);
            if (ramp.is_innocent || ramp.finding.cost < MAIN_PART * rescan.finding.cost)
                add(evidence, rescan, *routine, least);
        }
        if (has_sizes && (double)(*routine)->total.real_sum >= least) {
            add(evidence, curve_of(*routine), *routine, least);
            add(evidence, recursion_in(*routine), *routine, least);
        }
    }
}
