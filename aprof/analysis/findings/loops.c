/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Evidence within one routine, where no call shows it: an inner loop that lengthens with the rounds
 * of the outer one, or that is as long as the outer one. */
#include "analysis/findings/signals.h"
#include "analysis/findings/trend.h"

enum {
    LEAST_STEPS = 16, /* in a round of the outer loop; a shorter inner loop is a constant */
    /* The inner loop must keep pace with the outer one, at a step in so many rounds: vector code
     * takes that many items a step. A branch that merely gets rarer does not. */
    MOST_ROUNDS_PER_STEP = 64,
    /* One pass over blocks, as a deque has them, is two nested loops as well, and the blocks may
     * happen to be as many as their items. So a level inner loop must be longer than such blocks.
     */
    LONGEST_BLOCK = 600,
};

static double rounds_of(const Loop *loop)
{
    return (double)loop_rounds(loop);
}

/* Compilers move a loop's test and its rare paths about, so nested loops overlap but need not
 * enclose each other. */
static bool overlap(const Loop *a, const Loop *b)
{
    return a->head <= b->offset && b->head <= a->offset;
}

/* The busiest of the much rarer branches around `inner`. */
static bool loop_around(const Routine *routine, const Loop *inner, Loop *outer)
{
    const Loop *busiest = NULL;
    LIST_EACH (loop, routine->loops)
        if (overlap(loop, inner) && loop->moments == inner->moments &&
            rounds_of(loop) * LEAST_STEPS <= rounds_of(inner) &&
            (!busiest || rounds_of(loop) > rounds_of(busiest)))
            busiest = loop;
    if (busiest)
        *outer = *busiest;
    return busiest && rounds_of(busiest) >= FEWEST_REPEATS;
}

static size_t stretches_of(const Loop *outer, const Loop *inner, Stretch *stretches)
{
    double least = rounds_of(outer) / (TREND_MOST_STRETCHES - 1);
    size_t count = 0;
    uint64_t rounds = 0, steps = 0;
    for (size_t i = 0; i < outer->moments && count < TREND_MOST_STRETCHES; i++) {
        double items = (double)(outer->rounds[i] - rounds);
        if (items >= least || (items > 0 && i + 1 == outer->moments)) {
            stretches[count++] = (Stretch){items, (double)(inner->rounds[i] - steps)};
            rounds = outer->rounds[i];
            steps = inner->rounds[i];
        }
    }
    return count;
}

/* Whether the call is made in about every step of the loop. */
static bool is_call_in(const Edge *edge, const Loop *loop)
{
    return (double)edge->totals.calls * LOOP_FACTOR >= rounds_of(loop) &&
           edge->offset >= loop->head && edge->offset <= loop->offset;
}

/* The loop's part of the routine's own cost, by its part of all rounds, and the calls in it. */
static double cost_of(const Routine *routine, const Loop *inner, const Edge **costliest_call)
{
    double all = 0, own = 0;
    Loop whole = *inner;
    LIST_EACH (loop, routine->loops) {
        all += rounds_of(loop);
        if (overlap(loop, inner) && rounds_of(loop) * LEAST_STEPS > rounds_of(inner)) {
            own += rounds_of(loop);
            whole.head = MIN(whole.head, loop->head);
            whole.offset = MAX(whole.offset, loop->offset);
        }
    }
    double cost = (double)routine->total.self_sum * own / all, calls = 0, most = cost;
    LIST_EACH (edge, routine->callees) {
        if (!is_call_in(*edge, &whole))
            continue;
        calls += (double)(*edge)->totals.cost;
        if ((double)(*edge)->totals.cost > most) {
            most = (double)(*edge)->totals.cost;
            *costliest_call = *edge;
        }
    }
    return cost + calls;
}

/* The costliest line near the one where the loop closes; the routine may have other loops. */
static const Place *place_of(const Routine *routine, const Loop *inner)
{
    enum { NEAR_LINES = 8 };
    const Place *close = place_for_user(inner->place), *costliest = close;
    uint64_t most = 0;
    LIST_EACH (line, routine->lines) {
        const Place *place = place_for_user((*line)->place);
        if (close && place->file == close->file && place->parent == close->parent &&
            place->line + NEAR_LINES >= close->line && place->line <= close->line + NEAR_LINES &&
            (*line)->cost > most) {
            most = (*line)->cost;
            costliest = place;
        }
    }
    return costliest;
}

/* Three nested loops are cubic in the rounds of the outermost, but only n^1.5 in a matrix. */
static GrowthClass class_with_third_loop(const Routine *routine, const Loop *outermost)
{
    double rounds = rounds_of(outermost) / (double)totals_into(routine).calls;
    return (double)routine->total.size * LOOP_FACTOR >= rounds * rounds ? GROWTH_N_1_5
                                                                        : GROWTH_CUBIC;
}

/* A branch that is merely rare, such as a progress message, is no outer loop: it comes and goes,
 * or jumps back into the busy loop's body. */
static bool is_steady_nest(const Loop *inner, const Loop *outer)
{
    static const double MOST_LAG = 0.15; /* between the parts of their rounds that are done */
    for (size_t i = 0; i < outer->moments; i++)
        if (fabs((double)inner->rounds[i] / rounds_of(inner) -
                 (double)outer->rounds[i] / rounds_of(outer)) > MOST_LAG)
            return false;
    return outer->head < inner->head;
}

static bool shows_growth(const Findings *findings, const Routine *routine, const Loop *inner,
                         const Loop *outer, double cost, Finding *finding)
{
    Stretch stretches[TREND_MOST_STRETCHES];
    size_t count = stretches_of(outer, inner, stretches);
    Trend trend = trend_of(stretches, count);
    CallTotals given = totals_into(routine);
    finding->rounds = rounds_of(outer);
    finding->steps = rounds_of(inner);
    if (trend.class && trend_fits_runs(stretches, count, (double)given.calls) &&
        (trend.high - trend.low) * MOST_ROUNDS_PER_STEP >= trend.items &&
        finding->steps >= LEAST_REUSE * (double)given.size_sum) {
        finding->growth = growth_of_class(trend.class);
        finding->shape = trend.falls ? SHAPE_FALLING : SHAPE_RISING;
        finding->share *= trend_excess(stretches, count);
        return true;
    }
    finding->growth = growth_of_class(GROWTH_QUADRATIC);
    return finding->steps > LONGEST_BLOCK * finding->rounds && is_steady_nest(inner, outer) &&
           is_square(finding->steps, finding->rounds, (double)given.calls) &&
           must_reread(findings, routine, finding->rounds, finding->steps, cost);
}

static void examine(Findings *findings, const Routine *routine, const Loop *inner)
{
    Finding finding = {.kind = FINDING_LOOP, .routine = routine};
    Loop outer, outermost;
    double cost = cost_of(routine, inner, &finding.edge);
    finding.share = share_of(findings, cost);
    if (finding.share < LEAST_CANDIDATE_SHARE || !loop_around(routine, inner, &outer))
        return;
    if (loop_around(routine, &outer, &outermost) && outermost.head < inner->head &&
        is_square(rounds_of(&outer), rounds_of(&outermost), (double)totals_into(routine).calls) &&
        rounds_of(inner) * LOOP_FACTOR >= rounds_of(&outer) * rounds_of(&outermost)) {
        finding.growth = growth_of_class(class_with_third_loop(routine, &outermost));
        finding.rounds = rounds_of(&outermost);
        finding.steps = rounds_of(inner);
    } else if (!shows_growth(findings, routine, inner, &outer, cost, &finding)) {
        return;
    }
    if (finding.edge) {
        finding.caller = routine;
        finding.routine = finding.edge->callee;
    } else {
        finding.place = place_of(routine, inner);
    }
    LIST_PUSH(findings->list, finding);
}

/* One loop may close at several branches; the busiest speaks for them all. */
static bool is_busiest_around(const Routine *routine, const Loop *loop)
{
    LIST_EACH (other, routine->loops)
        if (overlap(other, loop) && (rounds_of(other) > rounds_of(loop) ||
                                     (rounds_of(other) == rounds_of(loop) && other < loop)))
            return false;
    return rounds_of(loop) > 0;
}

void find_nested_loops(Findings *findings)
{
    LIST_EACH (routine, findings->profile->routines)
        LIST_EACH (loop, (*routine)->loops)
            if (is_busiest_around(*routine, loop))
                examine(findings, *routine, loop);
}
