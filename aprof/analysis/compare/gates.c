/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analysis/compare/gates.h"

#include "analysis/compare/fates.h"
#include "analysis/findings/sameness.h"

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
    Pairings pairings = findings_paired(&old, &gates->findings);
    LIST_EACH (pairing, pairings) {
        const Finding *finding = pairing->new;
        if (pairing->fate == FATE_NEW &&
            !(pairing->is_joined && cause_has_failed(gates, finding)) &&
            (was_taken(diff, finding->routine) || was_taken(diff, finding->landing) ||
             was_taken(diff, finding->caller) || was_taken(diff, finding->entry)))
            LIST_PUSH(gates->failures, (GateFailure){.kind = FAILURE_FINDING, .finding = finding});
    }
    LIST_FREE(pairings);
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
