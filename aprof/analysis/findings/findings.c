/* SPDX-License-Identifier: GPL-2.0-or-later */
/* From the signals' candidates to one finding for each cause. */
#include "analysis/findings/findings.h"

#include "analysis/findings/signals.h"

/* Below this a cost does not matter to the run, and real programs have many small oddities. */
static const double LEAST_SHARE = 0.05;

void findings_free(Findings *findings)
{
    LIST_FREE(findings->list);
    LIST_FREE(findings->unjudged);
}

static int greater_share_first(const void *a, const void *b)
{
    const Finding *first = a, *second = b;
    if (first->share != second->share)
        return first->share < second->share ? 1 : -1;
    int order = compare_numbers(first->kind, second->kind);
    order = order ? order : compare_numbers(finding_owner(first)->id, finding_owner(second)->id);
    return order ? order : compare_numbers(first->routine->id, second->routine->id);
}

/* Whether two candidates of one routine may be the same loop's. Without lines, they may. */
static bool are_near(const Place *a, const Place *b)
{
    enum { NEAR_LINES = 4 }; /* a short loop's body */
    while (a && b && (a->depth != b->depth || a->parent != b->parent)) {
        bool a_is_deeper = a->depth >= b->depth, b_is_deeper = b->depth >= a->depth;
        a = a_is_deeper ? a->parent : a;
        b = b_is_deeper ? b->parent : b;
    }
    return !a || !b ||
           (a->file == b->file && a->line <= b->line + NEAR_LINES &&
            b->line <= a->line + NEAR_LINES);
}

static bool share_a_loop(const Finding *a, const Finding *b)
{
    const Routine *owner = finding_owner(a), *other = finding_owner(b);
    /* The loop is the recursion; in an interpreter, it is somewhere below the evaluator. */
    if (is_recursive(owner))
        return recursion_head(owner) == recursion_head(other) ||
               (a->kind == FINDING_WORKLOAD && !a->edge && finding_contains(a, b));
    return owner == other &&
           (a->kind == FINDING_CURVE || b->kind == FINDING_CURVE || are_near(a->place, b->place));
}

/* A sweep's candidates are self costs, and so are apart; so are two calls or two loops. */
static bool are_apart(const Finding *a, const Finding *b)
{
    return a->kind == FINDING_WORKLOAD || (a->kind != FINDING_CURVE && b->kind != FINDING_CURVE &&
                                           (a->edge != b->edge || !a->edge));
}

static void join_within_loops(Findings *findings)
{
    LIST_SORT(findings->list, greater_share_first);
    LIST_EACH (kept, findings->list) {
        for (Finding *other = kept + 1; other < findings->list.at + findings->list.count; other++) {
            if (kept->share && other->share && share_a_loop(kept, other)) {
                kept->share = fmin(1, kept->share + (are_apart(kept, other) ? other->share : 0));
                other->share = 0;
            }
        }
    }
}

/* A repeated call explains whatever grows inside it. A curve explains nothing: it is steep
 * because of what lies inside, and is left with the rest. */
static void join_along_calls(Findings *findings)
{
    double *left = g_new(double, findings->list.count + 1);
    LIST_EACH (outer, findings->list)
        left[outer - findings->list.at] = outer->share;
    LIST_EACH (outer, findings->list) {
        LIST_EACH (inner, findings->list) {
            if (inner == outer || !outer->share || !inner->share ||
                outer->kind == FINDING_WORKLOAD || !finding_contains(outer, inner) ||
                (inner < outer && finding_contains(inner, outer)))
                continue;
            if (outer->kind == FINDING_CURVE)
                left[outer - findings->list.at] -= inner->share;
            else if (outer->share >= inner->share / 2)
                left[inner - findings->list.at] = 0;
        }
    }
    LIST_EACH (finding, findings->list)
        if (left[finding - findings->list.at] < finding->share / 2)
            finding->share = 0;
    g_free(left);
}

/* A program's own lists, of keywords, options or built-in functions, run to a hundred or two, and
 * setting them up may well be quadratic. One run cannot tell so short a loop from the input's. */
static bool is_too_short(const Finding *finding)
{
    enum { FEWEST_ROUNDS = 200 };
    double rounds = finding_rounds(finding);
    return rounds && rounds < FEWEST_ROUNDS && finding->growth.fits[0].class <= GROWTH_QUADRATIC;
}

static void add_unjudged(Findings *findings, const Routine *routine)
{
    LIST_EACH (listed, findings->unjudged)
        if (*listed == routine)
            return;
    LIST_PUSH(findings->unjudged, routine);
}

static void list_unjudged(Findings *findings)
{
    LIST_EACH (each, findings->profile->routines) {
        const Routine *routine = *each;
        if (share_of(findings, (double)routine->total.self_sum) < LEAST_SHARE || is_loader(routine))
            continue;
        Growth growth = findings->sweep ? sweep_growth(findings->sweep, routine, COST_SELF)
                                        : growth_of_tuples(&routine->tuples, COST_CUMULATIVE);
        bool is_blamed = false;
        LIST_EACH (finding, findings->list)
            is_blamed |= routine == finding->routine || routine == finding->caller;
        if (!is_blamed && (!growth.count || growth_at_most(&growth) > GROWTH_N_LOG_N))
            add_unjudged(findings, routine);
    }
    LIST_SORT(findings->unjudged, routine_costlier_first);
}

Findings findings_of(const Profile *profile, const Sweep *sweep)
{
    size_t steps = sweep ? sweep->runs.count : 0;
    Findings findings = {.profile = steps ? sweep->runs.at[steps - 1].profile : profile,
                         .sweep = steps >= SWEEP_FEWEST_RUNS ? sweep : NULL};
    if (findings.sweep) {
        find_growth_with_workload(&findings);
    } else {
        find_repeated_calls(&findings);
        find_nested_loops(&findings);
        find_steep_curves(&findings);
    }
    LIST_EACH (finding, findings.list)
        finding_locate(finding, findings.profile);
    join_within_loops(&findings);
    join_along_calls(&findings);
    size_t kept = 0;
    LIST_EACH (finding, findings.list) {
        if (finding->share < LEAST_SHARE || is_loader(finding_owner(finding)))
            continue;
        if (is_too_short(finding))
            add_unjudged(&findings, finding_owner(finding));
        else
            findings.list.at[kept++] = *finding;
    }
    findings.list.count = kept;
    LIST_SORT(findings.list, greater_share_first);
    list_unjudged(&findings);
    return findings;
}
