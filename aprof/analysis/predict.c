#include "analysis/predict.h"

Prediction predict_call(const Routine *routine, double size)
{
    Growth growth = growth_of_tuples(&routine->tuples, COST_CUMULATIVE);
    double cost = fit_cost(&growth.fits[0], size);
    return (Prediction){growth.reason, cost, cost, cost, growth};
}

Prediction predict_run(const Series *series, const Routine *routine, double workload)
{
    Growth growth = series_growth(series, routine, COST_CUMULATIVE);
    double cost = fit_cost(&growth.fits[0], workload);
    return (Prediction){growth.reason, cost, cost, cost, growth};
}
