/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analysis/findings/judge.h"

#include "analysis/findings/blame.h"
#include "analysis/findings/causes.h"
#include "analysis/findings/thresholds.h"
#include "analysis/growth/measures.h"
#include "analysis/names/users_code.h"

#include <math.h>

static bool is_for_tracing(const Finding *finding)
{
    return finding->routine->form == FORM_TRACING ||
           (finding->edge && finding->edge->callee->form == FORM_TRACING);
}

static void sort_into_tiers(Findings *findings, const Suspects *causes, double least_share,
                            double least)
{
    LIST_EACH (cause, *causes) {
        Finding finding = cause->finding;
        finding.profile = findings->profile;
        finding.sweep = findings->sweep;
        if (finding.sweep && finding.cost >= least) {
            finding.cost = cost_with_uneven_lines(finding.sweep, &finding);
            finding.other_cost *= finding.cost / cause->finding.cost;
        }
        finding.run_cost = finding.cost;
        finding.share = fmin(1, finding.cost / (double)findings->profile->total_cost);
        if (is_for_tracing(&finding))
            finding.doubt = DOUBT_TRACING;
        bool is_slight = finding.share < least_share || finding.cost < MANY * LEAST_COST;
        if (finding.cost < least || is_loader(finding_owner(&finding)) ||
            (findings->sweep ? is_only_doubling(findings->sweep, &finding)
                             : finding.doubt && is_slight))
            continue;
        finding.growth.count = MAX(finding.growth.count, 1);
        double step = finding.landing->form ? SCRIPT_STEP : 1;
        bool keeps_pace = run_counts_code(&finding.profile->run) &&
                          finding.cost * PACE >= step * finding.items * finding.items;
        if (!finding.doubt &&
            finding.share < (findings->sweep && !keeps_pace ? LEAST_SHARE : least_share))
            finding.doubt = DOUBT_SMALL;
        finding.takeover = findings->sweep ? takeover_of(findings->sweep, &finding) : 0;
        finding.seconds = findings->sweep ? seconds_of(findings->sweep, &finding) : 0;
        FindingList *tier = finding.doubt ? &findings->leads : &findings->list;
        LIST_PUSH(*tier, finding);
    }
    LIST_SORT(findings->list, likelier_first);
    LIST_SORT(findings->leads, likelier_first);
}

static void list_unjudged(Findings *findings)
{
    LIST_EACH (each, findings->profile->routines) {
        const Routine *routine = *each;
        if ((double)routine->total.self_sum <=
                LEAST_SHARE * (double)findings->profile->total_cost ||
            is_loader(routine) || (is_in_script(routine) && !(routine->form && routine->place)) ||
            (findings->sweep && cost_in_run(findings->sweep->runs.at->profile, routine, COST_SELF) >
                                    (double)routine->total.self_sum))
            continue;
        Growth growth = findings->sweep ? sweep_growth(findings->sweep, routine, COST_SELF)
                                        : growth_of_tuples(&routine->tuples, COST_CUMULATIVE);
        bool is_blamed = false;
        LIST_EACH (finding, findings->list)
            is_blamed |= routine == finding->routine || routine == finding->landing ||
                         routine == finding->caller;
        if (!is_blamed && (!growth.count || growth_at_most(&growth) > GROWTH_N_LOG_N))
            LIST_PUSH(findings->unjudged, routine);
    }
    LIST_SORT(findings->unjudged, routine_costlier_first);
}

static double least_in_a_sweep(const Run *run)
{
    if (run_counts_code(run) || run->cost_unit == COST_EVENTS)
        return 1;
    return run->cost_unit == COST_SYSCALLS || run->cost_unit == COST_CLOCK_READS
               ? FEWEST_SYSTEM_CALLS
               : LEAST_BYTES;
}

Findings judge_alone(const Profile *profile, const Sweep *sweep, double least_share)
{
    Findings findings = {sweep ? sweep->runs.at[sweep->runs.count - 1].profile : profile,
                         .sweep = sweep};
    if (!sweep && !run_shows_growth_alone(&profile->run))
        return findings;
    Evidence evidence = {.profile = findings.profile, .sweep = findings.sweep};
    least_share = fmin(least_share, findings.sweep ? LEAST_SWEEP_SHARE : LEAST_SHARE);
    double least = fmax(sweep ? least_in_a_sweep(&findings.profile->run) : LEAST_COST,
                        least_share / MANY * (double)findings.profile->total_cost);
    (findings.sweep ? read_sweep : read_one_run)(&evidence, least);

    Suspects causes = {0};
    LIST_EACH (suspect, evidence.suspects)
        blame(&evidence, suspect, least / MANY, &causes);
    bool has_lines = program_has_lines(findings.profile);
    LIST_EACH (cause, causes)
        blame_entry(&cause->finding, has_lines);
    keep_one_for_each_cause(&evidence, &causes);
    sort_into_tiers(&findings, &causes, least_share, least);
    list_unjudged(&findings);
    LIST_FREE(causes);
    LIST_FREE(evidence.suspects);
    return findings;
}
