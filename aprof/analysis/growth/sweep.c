#include "analysis/growth/sweep.h"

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

static double cost_of(const Routine *routine, CostKind kind)
{
    const Tuple *total = &routine->total;
    if (kind != COST_INPUT)
        return (double)(kind == COST_SELF           ? total->self_sum
                        : kind == COST_DEAREST_CALL ? total->max
                                                    : total->real_sum);
    double cells = 0;
    LIST_EACH (tuple, routine->tuples)
        cells += (double)tuple->size * (double)tuple->calls;
    return cells;
}

Curve series_curve(const Series *series, const Routine *routine, CostKind kind)
{
    Curve curve = {0};
    LIST_EACH (step, series->steps) {
        const Routine *own = routine ? routine_in(step->profile, routine) : NULL;
        double cost = own ? cost_of(own, kind) : routine ? 0 : (double)step->profile->total_cost;
        LIST_PUSH(curve, (Point){(double)step->workload, cost});
    }
    return curve;
}

Growth series_growth(const Series *series, const Routine *routine, CostKind kind)
{
    g_auto(Curve) curve = series_curve(series, routine, kind);
    return growth_of_curve(&curve, EVIDENCE_SWEEP);
}
