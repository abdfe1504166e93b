#include "analysis/growth.h"

#include <math.h>

static const double MOST_ERROR = 0.15;
static const double NOISE_FLOOR = 0.004;
static const double CLOSE_SCORE = 4;

Curve curve_of_tuples(const Tuples *tuples, CostKind kind)
{
    Curve curve = {.at = host_alloc((tuples->count + 1) * sizeof(Point)),
                   .capacity = tuples->count + 1};
    LIST_EACH (tuple, *tuples)
        curve.at[curve.count++] = (Point){
            (double)tuple->size, (double)(kind == COST_SELF ? tuple->self_max : tuple->max)};
    return curve;
}

Growth growth_of_tuples(const Tuples *tuples, CostKind kind)
{
    g_auto(Curve) curve = curve_of_tuples(tuples, kind);
    return growth_of_curve(&curve, EVIDENCE_CALLS);
}

GrowthClass growth_at_least(const Growth *growth)
{
    return MIN(growth->fits[0].class, growth->fits[growth->count - 1].class);
}

GrowthClass growth_at_most(const Growth *growth)
{
    return MAX(growth->fits[0].class, growth->fits[growth->count - 1].class);
}

static size_t envelope(const Curve *curve, Point *points)
{
    size_t count = 0;
    double limit = 0, ratio = 0;
    LIST_EACH (point, *curve) {
        if (point->size < 1 || point->cost <= 0)
            continue;
        if (!count)
            ratio = pow(curve->at[curve->count - 1].size / point->size, 1.0 / 40);
        if (point->size > limit && count < FIT_MOST_POINTS) {
            points[count++] = *point;
            limit = point->size * ratio;
        } else if (point->cost > points[count - 1].cost) {
            points[count - 1] = *point;
        }
    }
    return count;
}

Growth growth_of_curve(const Curve *curve, Evidence evidence)
{
    Point points[FIT_MOST_POINTS];
    size_t count = envelope(curve, points);
    Growth growth = {.points = count, .reason = "too few input sizes"};
    if (count < (evidence == EVIDENCE_SWEEP ? 4 : 6))
        return growth;
    growth.min_size = points[0].size;
    growth.max_size = points[count - 1].size;
    growth.reason = "the input sizes are too close together";
    if (growth.max_size < 3 * growth.min_size && points[count - 1].cost < 30 * points[0].cost)
        return growth;
    double scores[2] = {INFINITY, INFINITY};
    for (GrowthClass class = 0; class < GROWTH_CLASSES; class ++) {
        Fit best = {0};
        double least = INFINITY;
        LowerTerms most = class > GROWTH_LINEAR ? WITH_BOTH : class ? WITH_CONSTANT : WITH_NOTHING;
        for (LowerTerms lower = class ? WITH_CONSTANT : WITH_NOTHING; lower <= most; lower += 2) {
            Fit fit = fit_points(points, count, class, lower);
            int terms = 1 + !!lower + (lower == WITH_BOTH) + (class == GROWTH_EXPONENTIAL);
            double score = (double)count * 2 * log(hypot(fit.error, NOISE_FLOOR)) +
                           2 * terms * log((double)count);
            if (fit.leading >= 0 && fit.error <= MOST_ERROR && score < least) {
                least = score;
                best = fit;
            }
        }
        if (least < scores[0]) {
            scores[1] = scores[0];
            growth.fits[1] = growth.fits[0];
            scores[0] = least;
            growth.fits[0] = best;
        } else if (least < scores[1]) {
            scores[1] = least;
            growth.fits[1] = best;
        }
    }
    growth.count = !isfinite(scores[0]) ? 0 : scores[1] - scores[0] < CLOSE_SCORE ? 2 : 1;
    growth.reason = growth.count ? NULL : "the cost does not follow the input size";
    return growth;
}
