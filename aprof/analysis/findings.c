#include "analysis/findings.h"

const char *const finding_kind_names[] = {"ramp", "rescan", "loop", "curve", "workload"};

static const double LEAST_SHARE = 0.05;

const Routine *finding_owner(const Finding *finding)
{
    return finding->caller ? finding->caller : finding->routine;
}

void findings_free(Findings *findings)
{
    LIST_FREE(findings->list);
    LIST_FREE(findings->unjudged);
}

Findings findings_of(const Profile *profile, G_GNUC_UNUSED const Series *series)
{
    Findings findings = {.profile = profile};
    LIST_EACH (each, profile->routines) {
        const Routine *routine = *each;
        double share = (double)routine->total.self_sum / (double)MAX(profile->total_cost, 1);
        if (share < LEAST_SHARE)
            continue;
        Growth growth = growth_of_tuples(&routine->tuples, COST_SELF);
        if (!growth.count)
            LIST_PUSH(findings.unjudged, routine);
        else if (growth_at_least(&growth) > GROWTH_N_LOG_N)
            LIST_PUSH(findings.list, (Finding){.kind = FINDING_CURVE,
                                               .routine = routine,
                                               .measured = routine,
                                               .place = routine->place,
                                               .growth = growth,
                                               .share = share});
    }
    return findings;
}
