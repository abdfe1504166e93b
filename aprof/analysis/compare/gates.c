/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analysis/compare/gates.h"

#include "analysis/names/matching.h"

#include <math.h>

static void judge_amount(Gates *gates, GateFailure failure)
{
    if (failure.excess > gates->options.limit)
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
            judge_amount(gates, (GateFailure){FAILURE_ROUTINE, row, NULL, diff_excess(diff, row)});
        else
            added += (long double)row->new->amount - expected;
        if (!row->old->routine && (!newcomer || row->new->amount > newcomer->new->amount))
            newcomer = row;
    }
    if (added > 0)
        judge_amount(gates, (GateFailure){FAILURE_NEWCOMERS, newcomer, NULL,
                                          base > 0 ? (double)added / (double)base : INFINITY});
}

/* Code without symbols may be any other such code. */
static bool same_name(const Routine *a, const Routine *b)
{
    g_autofree char *first = name_across_builds(a->name);
    g_autofree char *second = name_across_builds(b->name);
    return g_str_equal(first, second) || (routine_is_nameless(a) && routine_is_nameless(b));
}

/* Inlining can move the loop or the cost to another routine, so either one identifies a finding. */
static bool was_known(const Findings *old, const Finding *finding)
{
    LIST_EACH (known, old->list)
        if ((same_name(known->routine, finding->routine) ||
             same_name(finding_owner(known), finding_owner(finding))) &&
            growth_at_most(&known->growth) >= growth_at_least(&finding->growth))
            return true;
    return false;
}

/* A sweep's findings point into its largest run, and the diff into its pooled runs. */
static bool was_taken(const Diff *diff, const Routine *routine)
{
    return routine &&
           g_hash_table_contains(diff->routines, routine_in(diff->new->profile, routine));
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
    LIST_EACH (finding, gates->findings.list)
        if (!was_known(&old, finding) &&
            (was_taken(diff, finding->routine) || was_taken(diff, finding->caller) ||
             was_taken(diff, finding->entry)))
            LIST_PUSH(gates->failures, (GateFailure){.kind = FAILURE_FINDING, .finding = finding});
}

Gates gates_of(const Diff *diff, const GateOptions *options)
{
    REQUIRE(diff->options.by == BY_ROUTINE);
    Gates gates = {.diff = diff, .options = *options};
    if (options->on_amount && diff->options.chosen)
        judge_chosen(&gates);
    else if (options->on_amount)
        judge_amount(&gates, (GateFailure){FAILURE_TOTAL, diff->total, NULL,
                                           diff_excess(diff, diff->total)});
    if (options->on_growth)
        judge_growth(&gates);
    return gates;
}

void gates_free(Gates *gates)
{
    LIST_FREE(gates->failures);
    findings_free(&gates->findings);
}
