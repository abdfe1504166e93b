#include "analysis/series.h"

void series_free(Series *series)
{
    LIST_EACH (step, series->steps)
        profile_free(step->profile);
    LIST_FREE(series->steps);
    g_free(series);
}

static int by_workload(const void *a, const void *b)
{
    return compare_numbers(((const Step *)a)->workload, ((const Step *)b)->workload);
}

Profile *series_step(Series *series, uint64_t workload)
{
    LIST_EACH (step, series->steps)
        if (step->workload == workload)
            return step->profile;
    Profile *profile = profile_new();
    LIST_PUSH(series->steps, (Step){workload, profile});
    LIST_SORT(series->steps, by_workload);
    return profile;
}

const Routine *routine_in(const Profile *profile, const Routine *routine)
{
    Routine key = {.name = index_find(&profile->texts, routine->name),
                   .object = index_find(&profile->texts, routine->object),
                   .offset = routine->offset};
    return index_find(&profile->routine_index, &key);
}

Curve series_curve(const Series *series, const Routine *routine, CostKind kind)
{
    Curve curve = {0};
    LIST_EACH (step, series->steps) {
        const Routine *own = routine ? routine_in(step->profile, routine) : NULL;
        uint64_t cost = routine ? 0 : step->profile->total_cost;
        if (own)
            cost = kind == COST_SELF ? own->total.self_sum : own->total.real_sum;
        LIST_PUSH(curve, (Point){(double)step->workload, (double)cost});
    }
    return curve;
}

Growth series_growth(const Series *series, const Routine *routine, CostKind kind)
{
    g_auto(Curve) curve = series_curve(series, routine, kind);
    return growth_of_curve(&curve, EVIDENCE_SWEEP);
}
