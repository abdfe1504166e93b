/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analysis/findings/causes.h"

#include "analysis/findings/blame.h"
#include "analysis/findings/thresholds.h"
#include "analysis/growth/measures.h"
#include "analysis/names/users_code.h"

#include <math.h>

int likelier_first(const void *a, const void *b)
{
    const Finding *first = a, *second = b;
    int order = compare_numbers(first->doubt == DOUBT_LEVEL, second->doubt == DOUBT_LEVEL);
    order = order ? order : (first->cost < second->cost) - (first->cost > second->cost);
    order = order ? order : compare_numbers(finding_owner(first)->id, finding_owner(second)->id);
    order = order ? order : place_compare(first->place, second->place);
    return order ? order : compare_numbers(first->kind, second->kind);
}

static bool holds(const Repetition *loop, const Suspect *cause)
{
    const Finding *finding = &cause->finding;
    uint64_t offset = finding->edge    ? finding->edge->offset
                      : finding->inner ? finding->inner->offset
                                       : 0;
    return !loop->callee && loop->owner == finding_owner(finding) && loop->head <= offset &&
           offset <= loop->offset;
}

static double runs_of_loop(const Suspect *cause)
{
    const Routine *owner = finding_owner(&cause->finding);
    double least = MANY * cause->execution, calls = 0, rounds = 0;
    LIST_EACH (tuple, owner->tuples)
        calls += (double)tuple->max >= least && tuple->real_sum
                     ? fmin((double)tuple->calls, (double)tuple->real_sum / (double)tuple->max * 2)
                     : 0;
    calls = fmax(1, round(calls));
    LIST_EACH (each, owner->repetitions) {
        double large = 0;
        for (const Bin *bin = (*each)->bins;
             holds(*each, cause) && bin < (*each)->bins + (*each)->bin_count; bin++)
            large += (double)bin->cost >= least * (double)bin->count ? (double)bin->count : 0;
        if (large * 2 > (double)(*each)->executions) /* a loop's last round takes no branch */
            rounds = fmax(rounds, (double)(*each)->executions + calls);
    }
    return fmax(calls, rounds);
}

/* Loops are off by a round or two. A search goes over half of the items, and its mean scatters. */
static bool counts_match(double steps, double items, bool is_a_search)
{
    double slack = TOLERANCE * items + 1;
    return fabs(steps - items) <= slack ||
           (is_a_search && fabs(2 * steps - items) <= slack + sqrt(2 * items));
}

/* Whether the cause's loop holds a second about as long, around a third. */
static bool is_cube(const Suspect *cause, double runs)
{
    const Finding *finding = &cause->finding;
    const Routine *owner = finding_owner(finding);
    double rounds = (double)cause->repetition->executions, items = rounds / runs;
    bool holds_two = false;
    LIST_EACH (middle, owner->loops)
        holds_two |=
            finding->inner && cause->repetition->head < middle->head &&
            middle->head < finding->inner->head &&
            counts_match(pooled_rounds(owner, middle) / rounds, items, true) &&
            pooled_rounds(owner, finding->inner) * MANY >= pooled_rounds(owner, middle) * items;
    return holds_two && pow(items, 3) >= FEWEST_ITEMS * FEWEST_ITEMS;
}

/* Whether each execution goes over as many items as there are executions in a run of the loop. */
static bool is_square(const Evidence *evidence, const Suspect *cause, double runs)
{
    const Finding *finding = &cause->finding;
    const Routine *scan = finding->routine;
    double all = (double)cause->repetition->executions, bytes = evidence->profile->run.resolution;
    double executions =
        all * MOST < finding->executions ? all : finding->executions; /* some are short */
    double items = executions / runs,
           part = fmax(finding->cost,
                       finding->edge ? evidence->along(evidence, cause, finding->edge) : 0) /
                  (double)scan->total.real_sum;
    const CallTotals *calls = finding->edge ? &finding->edge->totals : &(CallTotals){0};
    bool scatters = items >= FEWEST_ITEMS && (cause->scatters || (double)calls->falls * MANY > all);
    if (items < FEWEST_LEAD_ITEMS ||
        (run_has_sizes(&evidence->profile->run) && finding->cells * bytes * 2 < items))
        return false;
    double each = (scan == finding_owner(finding) || part >= MOST ? 1 : part) / executions;
    const Loop *loop = finding->inner ? finding->inner : busiest_loop_in(scan, 0, UINT64_MAX);
    bool matches = loop && counts_match(pooled_rounds(scan, loop) * each, items, scatters);
    LIST_EACH (inner, scan->repetitions)
        matches |= !(*inner)->callee &&
                   counts_match((double)(*inner)->executions * each + 1, items, scatters);
    /* Cells count the items too, where calls all read the same, or vector code takes few steps. */
    double cells = (double)calls->size_max;
    double per_item = cells >= items ? floor(cells / items + TOLERANCE) : 1 / bytes;
    return matches ||
           ((cells > cause->execution || (finding->cells >= MOST * cells && per_item >= 1)) &&
            items >= FEWEST_ITEMS && per_item <= MANY &&
            fabs(cells - per_item * items) <= TOLERANCE * cells + FEWEST_LEAD_ITEMS);
}

/* Code that is costly for its data is just using its own state, unless that is a file. A script's
 * code is always costly, so there it takes a long loop. */
static bool is_a_large_scan(const Suspect *cause)
{
    const Finding *finding = &cause->finding;
    if (finding->edge && (double)finding->edge->callee->total.input.kernel >=
                             MAIN_PART * finding->cells * finding->executions)
        return finding->cells >= LARGE_DATA;
    if (!finding->landing->form)
        return finding->cells >=
                   (is_in_script(finding->landing) ? INTERPRETER_CELLS : LARGE_DATA) &&
               finding->cells * PACE >= cause->execution;
    const Loop *loop =
        finding->inner ? finding->inner : busiest_loop_in(finding->routine, 0, UINT64_MAX);
    return finding->cells >= INTERPRETER_CELLS &&
           finding->cells * PACE * MANY >= cause->execution && loop &&
           pooled_rounds(finding->routine, loop) >= FEWEST_ITEMS * finding->executions;
}

/* A script rereads much for each item, such as the header of each row of a matrix. */
static bool reads_fresh_items(const Suspect *cause)
{
    Bin all = {0};
    for (size_t i = 0; i < cause->repetition->bin_count; i++)
        bin_merge(&all, &cause->repetition->bins[i]);
    return (double)all.reads.fresh + (double)all.reads.earlier >=
           (double)all.count * cause->finding.items;
}

/* What one run cannot vouch for, now that the loop is known. */
static void weigh_repetition(const Evidence *evidence, Suspect *cause)
{
    Finding *finding = &cause->finding;
    double runs = runs_of_loop(cause);
    /* Without sizes, a pass over a square table looks like a square of one row. */
    bool is_blind = !run_has_sizes(&evidence->profile->run);
    if (is_cube(cause, runs)) {
        finding->items = (double)cause->repetition->executions / runs;
        bool is_a_matrix =
            (double)finding_owner(finding)->total.size * MANY >= pow(finding->items, 2);
        finding->growth.fits[0].class = is_a_matrix ? GROWTH_N_1_5 : GROWTH_CUBIC;
        finding->doubt = is_blind ? DOUBT_LEVEL : DOUBT_NONE;
        return;
    }
    if (finding->doubt == DOUBT_LEVEL) {
        bool may_be_interpreter =
            is_in_script(finding->landing) && finding->cells < INTERPRETER_CELLS &&
            (finding->landing->form || finding->cells * PACE < cause->execution);
        finding->items = finding->executions / runs;
        cause->is_innocent |= finding->landing->form && reads_fresh_items(cause);
        if (is_square(evidence, cause, runs))
            finding->doubt = may_be_interpreter || is_blind ? DOUBT_LEVEL : DOUBT_NONE;
        else if (!cause->is_innocent && (finding->items < FEWEST_ITEMS || !is_a_large_scan(cause)))
            finding->cost = 0;
    }
    /* A loop that starts over by itself is cycling through a table, unless it is far longer. */
    double restarts = finding->executions / finding->items / runs;
    if (!finding->doubt && restarts > 2 && finding->items < FEWEST_LEAD_ITEMS * restarts)
        finding->doubt = DOUBT_BOUNDED;
    if (finding->edge && cause->repetition->owner != finding->caller)
        finding->items = fmin(finding->items, (double)finding->edge->totals.calls /
                                                  (double)cause->repetition->runs);
    bool is_main_part = finding->cost >= MAIN_PART * (double)evidence->profile->total_cost;
    if (!finding->doubt && finding->items < (is_main_part ? FEWEST_ITEMS : TABLE_ITEMS + 1))
        finding->doubt = DOUBT_BRIEF;
}

static bool within_a_factor(double a, double b, double factor)
{
    return a <= factor * b && b <= factor * a;
}

/* In the user's script, each line of a loop that has a scan of its own is a cause. */
static bool are_two_lines(const Finding *a, const Finding *b)
{
    const Routine *owner = finding_owner(a);
    return owner->form && is_users(owner, true) && !is_recursive(owner) && a->edge && b->edge &&
           a->place != b->place;
}

/* A compiler may copy a loop, so one line is one cause even where its calls lie in two loops. So
 * are the loops of a library's algorithm, such as a sort, that one line calls. */
static bool causes_share_a_loop(const Suspect *a, const Suspect *b)
{
    const Finding *first = &a->finding, *second = &b->finding;
    const Routine *owner = finding_owner(first);
    if (owner != finding_owner(second))
        return (is_standard(owner) || is_standard(finding_owner(second))) &&
               first->routine == second->routine && entry_place(first) &&
               entry_place(first) == entry_place(second);
    if (are_two_lines(first, second))
        return false;
    const Repetition *one = first->kind == FINDING_LOOP ? a->repetition : NULL,
                     *other = second->kind == FINDING_LOOP ? b->repetition : NULL;
    bool shared = is_recursive(owner) ||
                  (one && other && one->head <= other->offset && other->head <= one->offset);
    bool apart = false;
    double calls = fmin(first->edge ? (double)first->edge->totals.calls : 0,
                        second->edge ? (double)second->edge->totals.calls : INFINITY);
    LIST_EACH (loop, owner->repetitions) {
        if (!first->edge || !holds(*loop, a) || (double)(*loop)->executions * MANY < calls)
            continue;
        shared |= holds(*loop, b);
        apart |= second->edge && (!first->place || first->place != second->place);
    }
    return shared || (!apart && places_are_near(first->place, second->place, NEAR_LINES));
}

/* The loop's own rounds see all of its work, so they overrule what one call in it seems to show.
 * And a climb has met a limit if far more work goes on at its height. */
static void drop_the_innocent(Suspects *causes)
{
    LIST_EACH (cause, *causes) {
        LIST_EACH (other, *causes) {
            Finding *finding = &cause->finding, *rival = &other->finding;
            if (!cause->repetition || !other->repetition || cause->is_innocent)
                continue;
            if (other->is_innocent && !other->repetition->callee &&
                other->repetition->owner == finding_owner(finding) &&
                (rival->trend == TREND_LEVEL) == (finding->trend == TREND_LEVEL) &&
                rival->cost >= MOST * finding->cost &&
                within_a_factor(other->execution, cause->execution, MANY) &&
                causes_share_a_loop(other, cause))
                finding->cost = 0;
            if (rival->doubt == DOUBT_LEVEL && finding->trend == TREND_RISING &&
                rival->routine == finding->routine && rival->cost > MANY * finding->cost &&
                within_a_factor(other->execution, cause->execution, 2))
                finding->doubt = DOUBT_BOUNDED;
        }
    }
    LIST_EACH (cause, *causes)
        cause->finding.cost = cause->is_innocent ? 0 : cause->finding.cost;
}

/* There the loop's own rounds, which see all its lines together, give way to those lines. */
static void prefer_single_lines(Suspects *causes)
{
    LIST_EACH (whole, *causes) {
        const Routine *owner = finding_owner(&whole->finding);
        if (!owner->form || !is_users(owner, true) || !whole->repetition ||
            whole->repetition->callee)
            continue;
        double of_lines = 0;
        LIST_EACH (line, *causes)
            if (line->repetition && line->repetition->callee && line->repetition->owner == owner &&
                !line->finding.doubt && holds(whole->repetition, line))
                of_lines += line->finding.cost;
        whole->finding.cost = 2 * of_lines >= whole->finding.cost ? 0 : whole->finding.cost;
    }
}

/* A repetition knows more than a curve, a finding more than a lead, and a climb more than a match
 * of two counts. */
static int firmer_first(const void *a, const void *b)
{
    const Finding *first = a, *second = b;
    int order = compare_numbers(first->kind == FINDING_CURVE, second->kind == FINDING_CURVE);
    if (!order && first->kind != FINDING_WORKLOAD)
        order = compare_numbers(first->doubt != DOUBT_NONE, second->doubt != DOUBT_NONE);
    order =
        order ? order : compare_numbers(first->trend == TREND_LEVEL, second->trend == TREND_LEVEL);
    return order ? order : likelier_first(a, b);
}

static double cost_along(const FindingList *joined, const Edge *edge)
{
    double cost = 0;
    LIST_EACH (finding, *joined)
        cost += finding->edge == edge ? finding->cost : 0;
    return cost;
}

/* Mending the finding's own line would leave that one. */
static void name_other_call(Finding *kept, const FindingList *joined)
{
    LIST_EACH (other, *joined) {
        double cost = cost_along(joined, other->edge);
        if (kept->edge && other->edge && other->edge->callee != kept->edge->callee &&
            (!other->place || other->place != kept->place) &&
            cost > fmax(kept->other_cost, (1 - MOST) * kept->cost))
            kept->other_edge = other->edge, kept->other_cost = cost;
    }
}

/* In a sweep the causes are self costs, which add up. In one run they are views of one cost, unless
 * they are different calls. A slight climb does not stand for a far costlier square beside it. */
static void join_within_loops(const Evidence *evidence, Suspects *causes)
{
    LIST_EACH (kept, *causes) {
        g_autoptr(GHashTable) edges = g_hash_table_new(NULL, NULL);
        double largest = kept->finding.cost, sum = 0;
        FindingList joined = {0};
        for (Suspect *other = kept; largest && other < causes->at + causes->count; other++) {
            Finding *finding = &other->finding;
            bool are_nested = kept->repetition && other->repetition &&
                              !within_a_factor(kept->execution, other->execution, MANY * MANY);
            if (!finding->cost || are_nested || !causes_share_a_loop(kept, other))
                continue;
            if (!finding->doubt && other->repetition && finding->cost > MANY * largest) {
                largest = sum = 0;
                break;
            }
            if (evidence->sweep ||
                (other->repetition && other->repetition->callee &&
                 finding->trend == kept->finding.trend && finding->doubt == kept->finding.doubt &&
                 g_hash_table_add(edges, (void *)finding->edge))) {
                sum += finding->cost;
                LIST_PUSH(joined, *finding);
            }
            finding->cost = 0;
        }
        kept->finding.cost = fmin(fmax(largest, sum), (double)evidence->profile->total_cost);
        name_other_call(&kept->finding, &joined);
        LIST_FREE(joined);
    }
}

/* Whether much of the cost of `inner` comes about within the repetition of `outer`. */
static bool cause_contains(const Suspect *outer, const Suspect *inner)
{
    const Finding *out = &outer->finding, *in = &inner->finding;
    const Routine *owner = finding_owner(out);
    if (owner == finding_owner(in))
        return outer->execution > MANY * inner->execution &&
               places_are_near(out->place, in->place, NEAR_LINES);
    bool all_of_owner = out->kind == FINDING_CURVE || (!out->edge && is_recursive(owner));
    return (all_of_owner || out->edge) && reaches(all_of_owner ? owner : out->edge->callee,
                                                  finding_owner(in), MAIN_PART * in->cost);
}

/* A repetition explains what grows inside it. If it only repeats the same work, it explains
 * nothing, but as many repeats as items add a power. A curve is steep because of what is inside. */
static void join_along_calls(const Evidence *evidence, Suspect *outer, Suspect *inner)
{
    Finding *out = &outer->finding, *in = &inner->finding;
    bool explains = out->kind != FINDING_CURVE && (!out->doubt || in->doubt) &&
                    (out->doubt != DOUBT_LEVEL || in->doubt == DOUBT_LEVEL);
    bool is_main_part = in->cost >= MAIN_PART * out->cost;
    if (!explains || out->cost < MAIN_PART * in->cost) {
        out->cost = !explains && is_main_part ? 0 : out->cost;
        return;
    }
    if (inner->repetition && out->trend == TREND_LEVEL &&
        MAX(out->doubt, in->doubt) <= DOUBT_BRIEF && is_main_part &&
        outer->execution >= MANY * inner->execution) {
        out->growth.fits[0].class = GROWTH_CUBIC;
        out->doubt = pow(out->items, 3) < FEWEST_ITEMS * FEWEST_ITEMS ? out->doubt : DOUBT_NONE;
    }
    out->cost += evidence->sweep ? in->cost : 0;
    in->cost = 0;
}

void keep_one_for_each_cause(const Evidence *evidence, Suspects *causes)
{
    LIST_EACH (cause, *causes)
        if (cause->repetition)
            weigh_repetition(evidence, cause);
    drop_the_innocent(causes);
    LIST_EACH (cause, *causes)
        blame_in_script(evidence, cause);
    prefer_single_lines(causes);
    LIST_SORT(*causes, firmer_first);
    join_within_loops(evidence, causes);
    LIST_SORT(*causes, firmer_first);
    LIST_EACH (outer, *causes)
        LIST_EACH (inner, *causes)
            if (inner != outer && outer->finding.cost && inner->finding.cost &&
                cause_contains(outer, inner))
                join_along_calls(evidence, outer, inner);
}
