/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analysis/compare/gates.h"

#include "analysis/findings/sameness.h"
#include "analysis/names/matching.h"
#include "analysis/names/users_code.h"

#include <math.h>

static void judge_amount(Gates *gates, GateFailure failure)
{
    if (failure.excess > gates->options.limit &&
        !(failure.row && diff_is_within_error(gates->diff, failure.row)))
        LIST_PUSH(gates->failures, failure);
}

/* A new routine has no cost of its own to rise from. So the new ones are judged together, less the
 * vanished ones that they may replace, against all that was chosen. */
static void judge_chosen(Gates *gates)
{
    const Diff *diff = gates->diff;
    long double base = 0, added = 0;
    const DiffRow *newcomer = NULL;
    for (size_t i = 0; i < diff->rows->len; i++) {
        const DiffRow *row = diff->rows->pdata[i];
        long double expected = diff_expected(diff, row->old->amount);
        base += expected;
        if (row->old->routine && row->new->routine)
            judge_amount(gates,
                         (GateFailure){FAILURE_ROUTINE, row, .excess = diff_excess(diff, row)});
        else
            added += (long double)row->new->amount - expected;
        if (!row->old->routine && (!newcomer || row->new->amount > newcomer->new->amount))
            newcomer = row;
    }
    if (added > 0)
        judge_amount(gates,
                     (GateFailure){FAILURE_NEWCOMERS, newcomer,
                                   .excess = base > 0 ? (double)added / (double)base : INFINITY});
}

/* Code without symbols may be any other such code. */
static bool same_name(const Routine *a, const Routine *b)
{
    g_autofree char *first = name_across_builds(a->name);
    g_autofree char *second = name_across_builds(b->name);
    return g_str_equal(first, second) || (routine_is_nameless(a) && routine_is_nameless(b));
}

/* The self cost of the routines with this one's name; or with `callee`, what their calls of it
 * cost. */
static double cost_by_name(const Profile *profile, const Routine *routine, const Routine *callee)
{
    double cost = 0;
    LIST_EACH (each, profile->routines) {
        if (!same_name(*each, routine))
            continue;
        cost += callee ? 0 : (double)(*each)->total.self_sum;
        LIST_EACH (edge, (*each)->callees)
            cost += callee && same_name((*edge)->callee, callee) ? (double)(*edge)->totals.cost : 0;
    }
    return cost;
}

/* How alike a known finding and a present one are; 0 if they are two causes. A loop moves to
 * another routine when its own is renamed, inlined, or no longer inlined. */
static double likeness(const Finding *known, const Finding *finding, const Profile *now)
{
    const Routine *old = finding_owner(known), *new = finding_owner(finding);
    const Edge *into = costliest_caller(new);
    bool same_scan = same_name(known->landing, finding->landing);
    bool has_moved =
        same_scan && (!cost_by_name(now, old, NULL) || (into && same_name(into->caller, old)));
    if (!same_name(old, new) && !has_moved)
        return 0;
    return same_name(old, new) + same_scan +
           fmin(known->cost, finding->cost) / fmax(known->cost, finding->cost);
}

static const Finding *view_in(const Finding *finding, CostUnit measure)
{
    while (finding && finding->profile->run.cost_unit != measure)
        finding = finding->next_view;
    return finding;
}

/* In the measure in which they are most alike. The present one must be no worse there. */
static double likeness_of_views(const Finding *known, const Finding *finding, const Profile *now)
{
    double most = 0;
    for (const Finding *old = known; old; old = old->next_view) {
        const Finding *new = view_in(finding, old->profile->run.cost_unit);
        if (new &&growth_at_most(&old->growth) >= growth_at_least(&new->growth))
            most = fmax(most, likeness(old, new, now));
    }
    return most;
}

/* From present findings to known ones. Each excuses only one, so a second loop around the same
 * routine is new. */
static GHashTable *known_findings(const Findings *old, const Findings *new)
{
    GHashTable *excused = g_hash_table_new(NULL, NULL);
    LIST_EACH (known, old->list) {
        const Finding *best = NULL;
        double most = 0;
        LIST_EACH (finding, new->list) {
            double alike = likeness_of_views(known, finding, new->profile);
            if (alike > most && !g_hash_table_contains(excused, finding))
                most = alike, best = finding;
        }
        g_hash_table_insert(excused, (void *)best, (void *)known);
    }
    return excused;
}

static double cost_with_callees(const Profile *profile, const Routine *routine)
{
    double cost = 0;
    LIST_EACH (each, profile->routines)
        cost += same_name(*each, routine) ? (double)(*each)->total.real_sum : 0;
    return cost;
}

/* A cost near a threshold is a finding in one run and none in the next. It is worse only if at
 * least half of it was not there before. */
static bool cost_has_risen(const Finding *finding, const Profile *old, const Profile *new)
{
    const Routine *owner = finding_owner(finding),
                  *callee = finding->edge ? finding->edge->callee : NULL;
    double at_loop = finding->kind == FINDING_LOOP /* whose rounds hold all that they call */
                         ? cost_with_callees(new, owner) - cost_with_callees(old, owner)
                         : cost_by_name(new, owner, callee) - cost_by_name(old, owner, callee);
    double at_scan =
        cost_by_name(new, finding->landing, NULL) - cost_by_name(old, finding->landing, NULL);
    return 2 * fmax(at_loop, at_scan) >= finding->cost;
}

/* In a measure in which it is not `known`, which may be NULL. One that the old version lacks cannot
 * be compared. */
static bool has_risen_in_any(const Finding *finding, const Finding *known, const Findings *old,
                             const Findings *new)
{
    for (const Finding *view = finding; view; view = view->next_view) {
        const Profile *before = profile_in_measure(old->profile, view->profile->run.cost_unit);
        if (before && !view_in(known, view->profile->run.cost_unit) &&
            cost_has_risen(view, before, findings_around(new, view).profile))
            return true;
    }
    return false;
}

/* A sweep's findings point into its largest run, and the diff into its pooled runs. */
static bool was_taken(const Diff *diff, const Routine *routine)
{
    return routine &&
           g_hash_table_contains(diff->routines, routine_in(diff->new->profile, routine));
}

static bool cause_has_failed(const Gates *gates, const Finding *finding)
{
    LIST_EACH (failure, gates->failures)
        if (failure->finding && share_a_cause(failure->finding, finding))
            return true;
    return false;
}

static void judge_growth(Gates *gates)
{
    const Diff *diff = gates->diff;
    for (size_t i = 0; i < diff->rows->len; i++) {
        const DiffRow *row = diff->rows->pdata[i];
        gates->judged += row->growth_change != CHANGE_UNKNOWN;
        if (row->growth_change == CHANGE_WORSE && diff_growth_change_matters(diff, row))
            LIST_PUSH(gates->failures, (GateFailure){.kind = FAILURE_GROWTH, .row = row});
    }
    g_auto(Findings) old = findings_of(diff->old->profile, diff->old->sweep);
    gates->findings = findings_of(diff->new->profile, diff->new->sweep);
    size_t told = gates->findings.list.count;
    findings_unjoin(&old);
    findings_unjoin(&gates->findings);
    g_autoptr(GHashTable) known = known_findings(&old, &gates->findings);
    LIST_EACH (finding, gates->findings.list)
        if ((finding < gates->findings.list.at + told || !cause_has_failed(gates, finding)) &&
            has_risen_in_any(finding, g_hash_table_lookup(known, finding), &old,
                             &gates->findings) &&
            (was_taken(diff, finding->routine) || was_taken(diff, finding->landing) ||
             was_taken(diff, finding->caller) || was_taken(diff, finding->entry)))
            LIST_PUSH(gates->failures, (GateFailure){.kind = FAILURE_FINDING, .finding = finding});
}

/* A run that crashed in the old version fails nothing, or its fix could never pass. One that only
 * the new version lacks would make that look cheaper, whatever stopped it; and so would a time
 * limit. */
static void judge_completeness(Gates *gates, const Version *version)
{
    LIST_EACH (warning, version->profile->warnings) {
        bool fails = version == gates->diff->new ? warning_fails_gates(*warning)
                                                 : (*warning)->kind == WARNING_LOST;
        fails |= version == gates->diff->new && gates->options.on_amount &&
                 (*warning)->kind == WARNING_TIME_LIMIT;
        LIST_EACH (run, gates->diff->old->sweep->runs)
            fails |= run->workload == (*warning)->workload;
        fails |= version == gates->diff->new && version->sweep->grid.count &&
                 (*warning)->kind == WARNING_STOPPED_RUN;
        if (fails)
            LIST_PUSH(gates->failures,
                      (GateFailure){.kind = FAILURE_INCOMPLETE, .warning = *warning});
    }
}

Gates gates_of(const Diff *diff, const GateOptions *options)
{
    REQUIRE(diff->options.by == BY_ROUTINE);
    Gates gates = {.diff = diff, .options = *options};
    if (options->on_amount || options->on_growth) {
        judge_completeness(&gates, diff->old);
        judge_completeness(&gates, diff->new);
    }
    if (options->on_amount && diff->options.chosen)
        judge_chosen(&gates);
    else if (options->on_amount)
        judge_amount(&gates, (GateFailure){FAILURE_TOTAL, diff->total,
                                           .excess = diff_excess(diff, diff->total)});
    if (options->on_growth)
        judge_growth(&gates);
    return gates;
}

void gates_free(Gates *gates)
{
    LIST_FREE(gates->failures);
    findings_free(&gates->findings);
}
