/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analysis/migration/older_records.h"

#include "analysis/findings/thresholds.h"
#include "analysis/names/users_code.h"

#include <math.h>

typedef struct {
    double count, cost, cells; /* executions in a row, and the mean cost and input of one */
} Stage;

typedef struct {
    Repetition repetition; /* without bins */
    Stage stages[LOOP_MOMENTS];
    size_t count;
    double runs, climbs; /* how often the stages came about: pooled runs, and within one */
} History;

static uint64_t whole(double number)
{
    return (uint64_t)fmin(fmax(0, ceil(number)), (double)G_MAXINT64 / 2);
}

/* How the cost of an execution changes over a stage. Of the two changes next to it, the lesser is
 * taken, or none if they disagree; so a jump does not turn into a climb. */
static double change_within(const History *history, size_t i)
{
    if (history->count < 3)
        return history->climbs > 1 ? history->stages[1].cost - history->stages[0].cost : 0;
    const Stage *middle = &history->stages[CLAMP(i, 1, history->count - 2)];
    double before = (middle->cost - middle[-1].cost) / (middle->count + middle[-1].count),
           after = (middle[1].cost - middle->cost) / (middle->count + middle[1].count);
    return before * after > 0
               ? copysign(fmin(fabs(before), fabs(after)), after) * 2 * history->stages[i].count
               : 0;
}

/* Plays the stages into bins, which need no least cost and so start lower than the tool's. */
static void play(const History *history, Profile *profile)
{
    Bin bins[BINS] = {0};
    enum { SAMPLES = 32 }; /* of a stage */
    double streaks[BINS] = {0}, counts[BINS] = {0}, times = history->runs * history->climbs;
    size_t low = BINS, high = 0;
    for (size_t k = 0; k < history->count * SAMPLES; k++) {
        const Stage *stage = &history->stages[k / SAMPLES];
        double way = ((double)(k % SAMPLES) + 0.5) / SAMPLES - 0.5, count = stage->count / SAMPLES,
               cost = fmax(1, stage->cost + change_within(history, k / SAMPLES) * way);
        size_t number = bin_of(whole(fmin(cost, UINT32_MAX) * LONG_COST));
        Bin *bin = &bins[number];
        if (number && !counts[number])
            bin[-1].early = whole(counts[number - 1] * history->runs);
        streaks[number ? number - 1 : BINS - 1] = 0;
        streaks[number] += count;
        counts[number] += count;
        bin->count = whole(counts[number] * times);
        bin_merge(bin,
                  &(Bin){.cost = whole(count * times * cost),
                         .streak_squares = whole(count * times * (2 * streaks[number] - count)),
                         .longest_streak = whole(streaks[number]),
                         .reads.again =
                             whole(count * times * stage->cells * cost / fmax(1, stage->cost))});
        low = MIN(low, number);
        high = MAX(high, number);
    }
    for (size_t i = low; i <= high; i++)
        bins[i].late = whole(streaks[i] * history->runs);
    Repetition made = history->repetition;
    made.runs = whole(fmax(1, round(history->runs)));
    made.first_bin = low;
    made.bin_count = high + 1 - low;
    made.bins = bins + low;
    profile_add_repetition(profile, profile->routines.at[made.owner->id], made.callee, &made);
}

/* Nothing says what was read again. But the executions must have reread, if together they read many
 * times the input of the call that repeats them. The level rows of an image may also have been made
 * within that call, if the rest of the run could pay for it. */
static bool must_reread(const Profile *profile, const History *history, double cost)
{
    const Routine *routine = history->repetition.owner;
    double executions = (double)history->repetition.executions, cells = 0, given = 0, widest = 0;
    for (const Stage *stage = history->stages; stage < history->stages + history->count; stage++) {
        cells += stage->count * stage->cells * history->runs * history->climbs;
        widest = fmax(widest, stage->cells);
    }
    for (int step = 0; step < LONGEST_WALK && (double)routine->total.calls * MANY > executions &&
                       !is_recursive(routine) && costliest_caller(routine);
         step++)
        routine = costliest_caller(routine)->caller;
    LIST_EACH (tuple, routine->tuples)
        given += (double)tuple->size * (double)tuple->calls * (double)tuple->real_sum /
                 fmax(1, (double)tuple->sum);
    bool may_be_an_image = cells > MOST * widest * executions &&
                           (double)routine->total.size < widest &&
                           cells < (double)profile->total_cost - cost;
    return widest < FEWEST_LEAD_ITEMS || (cells >= MANY * given && !may_be_an_image);
}

/* A timeline is too coarse for a climb that starts over often, but the rises and falls show it. */
static History from_edge(const Edge *edge)
{
    const CallTotals *totals = &edge->totals;
    const Timeline *timeline = edge->timeline;
    double calls = (double)totals->calls, cost = (double)totals->cost / calls,
           cells = (double)totals->size_sum / calls;
    History history = {{edge->caller, edge->callee, edge->offset, .place = edge->place,
                        .executions = totals->calls},
                       .stages[0] = {calls, cost, cells},
                       .count = 1,
                       .runs = 1,
                       .climbs = 1};
    for (size_t i = 0; timeline && i < timeline_length(timeline); i++) {
        double count = (double)timeline_slice_calls(timeline, i);
        history.stages[i] = (Stage){count, (double)timeline->slices[i].cost / count,
                                    (double)timeline->slices[i].size_sum / count};
        history.count = i + 1;
        history.runs = calls / (double)timeline->calls;
    }
    double restarts = (double)MIN(totals->rises, totals->falls) / history.runs,
           steps = (double)MAX(totals->rises, totals->falls) / history.runs;
    if (restarts >= 1 && steps >= FEWEST_LEAD_ITEMS * restarts &&
        (double)totals->size_max * MOST > cells) {
        history.climbs = restarts + 1;
        history.count = 2;
        for (int half = 0; half < 2; half++) {
            double height = half == (totals->rises > totals->falls) ? 1.5 : 0.5;
            history.stages[half] =
                (Stage){calls / history.runs / history.climbs / 2, height * cost, height * cells};
        }
    }
    return history;
}

/* A round of the outer loop costs its part of the inner one's rounds. */
static History from_loops(const Routine *routine, const Loop *outer, const Loop *inner, double cost)
{
    double rounds = (double)loop_rounds(outer);
    History history = {{routine, NULL, outer->offset, outer->head, outer->place,
                        .executions = whole(pooled_rounds(routine, outer))},
                       .runs = pooled_rounds(routine, outer) / rounds,
                       .climbs = 1};
    uint64_t outer_before = 0, inner_before = 0;
    for (size_t i = 0; i < outer->moments; i++) {
        double count = (double)(outer->rounds[i] - outer_before),
               steps = (double)(inner->rounds[i] - inner_before) / count;
        if (count * TIMELINE_SLICES < rounds)
            continue;
        history.stages[history.count++] =
            (Stage){count, steps * cost / pooled_rounds(routine, inner), steps};
        outer_before = outer->rounds[i];
        inner_before = inner->rounds[i];
    }
    return history;
}

static void add(Profile *profile, History history, double cost, double least_each)
{
    if (cost >= LEAST_SWEEP_SHARE / MANY * (double)profile->total_cost &&
        cost >= least_each * (double)history.repetition.executions &&
        must_reread(profile, &history, cost))
        play(&history, profile);
}

void add_older_repetitions(Profile *profile)
{
    /* In a pool that has bins, only calls that the tool would have binned are surely older. */
    double least_each = profile->repetition_index.count ? 2 * LONG_COST : 0;
    LIST_EACH (each, profile->routines) {
        const Routine *routine = *each;
        if (routine->repetitions.count)
            continue;
        LIST_EACH (edge, routine->callees)
            if ((double)(*edge)->totals.calls >= FEWEST_LEAD_ITEMS)
                add(profile, from_edge(*edge), (double)(*edge)->totals.cost, least_each);
        LIST_EACH (outer, routine->loops) {
            const Loop *inner = busiest_loop_in(routine, outer->head, outer->offset);
            if (least_each || !inner || (double)loop_rounds(outer) < FEWEST_LEAD_ITEMS ||
                inner->moments != outer->moments ||
                (double)loop_rounds(inner) < FEWEST_LEAD_ITEMS * (double)loop_rounds(outer) ||
                !routine->total.self_sum)
                continue;
            double cost = (double)routine->total.self_sum;
            LIST_EACH (edge, routine->callees)
                if ((double)(*edge)->totals.calls * MANY >= pooled_rounds(routine, inner))
                    cost += (double)(*edge)->totals.cost;
            add(profile, from_loops(routine, outer, inner, cost), cost, 0);
        }
    }
}
