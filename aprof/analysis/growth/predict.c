/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A prediction is the fit to the larger sizes seen. Its range covers what other fair readings of
 * the same points give, widened by the points' scatter and by the distance. */
#include "analysis/growth/predict.h"

#include "analysis/growth/envelope.h"

#include <math.h>

/* No formula holds the smallest terms. This much is added for each tenfold run beyond the data. */
static const double DRIFT_PER_DECADE = 0.01;
/* A call scatters around the fit as those seen did; this many times their error covers most. */
static const double SCATTER_FACTOR = 2;

static Fit refit(const Envelope *part, GrowthClass class)
{
    return fit_points(part->points, part->count, class, fit_lower_terms(class));
}

static void cover(Prediction *prediction, double cost)
{
    if (cost > 0) {
        prediction->low = fmin(prediction->low, cost);
        prediction->high = fmax(prediction->high, cost);
    }
}

/* A cubic's formula has no square term. Its cube root is nearly a line in which that term is a mere
 * shift, so the line through the last points is another reading. */
static double cubic_by_its_root(const Envelope *upper, double size)
{
    const Point *from = &upper->points[upper->count / 2 - 1],
                *to = &upper->points[upper->count - 1];
    double slope = (cbrt(to->cost) - cbrt(from->cost)) / (to->size - from->size);
    return pow(cbrt(to->cost) + slope * (size - to->size), 3);
}

static Prediction extrapolate(const Curve *curve, PointSource source, double size)
{
    enum { FEWEST_POINTS = 4 };
    Envelope all = envelope_of(curve);
    Growth growth = growth_of_envelope(&all, source);
    Prediction prediction = {.refusal = growth.reason, .growth = growth};
    if (!growth.count)
        return prediction;
    Envelope upper = envelope_without(&all, 0, MIN(all.count / 2, all.count - FEWEST_POINTS));
    const Fit *whole = &growth.fits[0];
    Fit recent = refit(&upper, whole->class);
    /* The larger sizes alone are better only where they are cleaner; else they are just fewer. */
    const Fit *best =
        size > upper.points[0].size && recent.leading >= 0 && 2 * recent.error < whole->error
            ? &recent
            : whole;
    prediction.cost = prediction.low = prediction.high = fmax(1, fit_cost(best, size));
    for (size_t i = 0; i < growth.count; i++) {
        Fit other = refit(&upper, growth.fits[i].class);
        cover(&prediction, fit_cost(&growth.fits[i], size));
        if (size > upper.points[0].size && isfinite(other.error) && other.leading >= 0)
            cover(&prediction, fit_cost(&other, size));
    }
    /* A logarithm too faint to change the class still adds up over a long way. */
    if (whole->class == GROWTH_LINEAR && size > growth.max_size) {
        Fit faint = refit(&upper, GROWTH_N_LOG_N);
        if (isfinite(faint.error) && faint.leading > 0)
            cover(&prediction, fit_cost(&faint, size));
    }
    if (whole->class == GROWTH_CUBIC && size > growth.max_size)
        cover(&prediction, cubic_by_its_root(&upper, size));
    double decades = fmax(0, fmax(log10(size / growth.max_size), log10(growth.min_size / size)));
    if (whole->class == GROWTH_EXPONENTIAL)
        decades = fmax(0, log10(prediction.cost / fit_cost(best, growth.max_size)));
    double margin =
        1 + SCATTER_FACTOR * best->error * fmax(1, decades) + DRIFT_PER_DECADE * decades;
    /* What the readings differ by is itself a measure of how far the truth may lie beyond them. */
    double spread = sqrt(prediction.high / prediction.low);
    prediction.low /= margin * spread;
    prediction.high *= margin * spread;
    if (!isfinite(prediction.high))
        prediction.refusal = "its cost there is beyond any number";
    return prediction;
}

Prediction predict_call(const Routine *routine, double size)
{
    g_auto(Curve) curve = curve_of_tuples(&routine->tuples, COST_CUMULATIVE);
    return extrapolate(&curve, FROM_CALLS, size);
}

static Prediction predict_cost(const Sweep *sweep, const Routine *routine, CostKind kind,
                               double workload)
{
    g_auto(Curve) curve = sweep_curve(sweep, routine, kind);
    return extrapolate(&curve, FROM_SWEEP, workload);
}

static void add_part(Prediction *sum, double *costliest, const Prediction *part)
{
    sum->cost += part->cost;
    sum->low += part->low;
    sum->high += part->high;
    if (part->cost > *costliest) {
        *costliest = part->cost;
        sum->growth = part->growth;
    }
}

/* A small quadratic routine hides in the total, and rules it later. So the steep routines are
 * predicted one by one, and the rest of the run together. */
static Prediction predict_whole_run(const Sweep *sweep, double workload)
{
    Prediction sum = {0};
    double costliest = 0;
    g_auto(Curve) rest = sweep_curve(sweep, NULL, COST_SELF);
    const Profile *largest = sweep->runs.at[sweep->runs.count - 1].profile;
    static const double EXACT_ERROR = 0.02; /* a looser fit of a small part is chance */
    LIST_EACH (routine, largest->routines) {
        g_auto(Curve) own = sweep_curve(sweep, *routine, COST_SELF);
        Prediction part = extrapolate(&own, FROM_SWEEP, workload);
        if (!part.growth.count || part.growth.points < own.count ||
            part.growth.fits[0].error > EXACT_ERROR ||
            growth_at_least(&part.growth) <= GROWTH_N_LOG_N)
            continue;
        if (part.refusal)
            return part;
        add_part(&sum, &costliest, &part);
        for (size_t i = 0; i < rest.count; i++)
            rest.at[i].cost -= own.at[i].cost;
    }
    Prediction part = extrapolate(&rest, FROM_SWEEP, workload);
    if (part.refusal)
        return predict_cost(sweep, NULL, COST_SELF, workload);
    add_part(&sum, &costliest, &part);
    return sum;
}

Prediction predict_run(const Sweep *sweep, const Routine *routine, double workload)
{
    return routine ? predict_cost(sweep, routine, COST_CUMULATIVE, workload)
                   : predict_whole_run(sweep, workload);
}
