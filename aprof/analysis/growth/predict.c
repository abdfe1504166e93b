/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A call is predicted by the formula of its class. A sweep has few points, and a fixed cost hides
 * their growth, so a run is predicted by its marginal costs. Either range covers what other fair
 * readings of the same points give, and widens with the distance. */
#include "analysis/growth/predict.h"

#include "analysis/growth/steep.h"

#include <math.h>

/* No formula holds the smallest terms. This much is added for each tenfold run beyond the data. */
static const double DRIFT_PER_DECADE = 0.01;
/* A call scatters around the fit as those seen did; this many times their error covers most. */
static const double SCATTER_FACTOR = 2;
/* As a real run grows, its tables are resized and its copies take other paths. That moves its cost
 * by up to this much for each tenfold, unless the runs keep to a formula within EXACT_PART. */
static const double RUN_DRIFT_PER_DECADE = 0.15, EXACT_PART = 1e-5;
/* A last change of the marginal cost over this many times the one before is a jump, not a trend. */
static const double MOST_TREND_GAIN = 2;
/* A marginal cost that doubles at the last run may be one jump, or the start of anything. That
 * matters if it is a quarter of the whole marginal cost, and a hundredth of the whole cost. */
static const double LEAP_FACTOR = 2, LEAST_LEAP_OF_MARGINAL = 0.25, LEAST_LEAP_OF_COST = 0.01;

static Fit refit(const Envelope *part, GrowthClass class)
{
    return fit_points(part->points, part->count, class, fit_lower_terms(class));
}

static Prediction only(double cost)
{
    return (Prediction){.cost = cost, .low = cost, .high = cost};
}

static void cover(Prediction *prediction, double cost)
{
    if (cost > 0) {
        prediction->low = fmin(prediction->low, cost);
        prediction->high = fmax(prediction->high, cost);
    }
}

/* Widens the range by a factor, and keeps all three figures between `floor` and the ceiling. */
static void finish(Prediction *prediction, double margin, double floor)
{
    prediction->cost = fmin(fmax(prediction->cost, floor), PREDICTION_CEILING);
    prediction->low = fmin(fmax(prediction->low / margin, floor), prediction->cost);
    prediction->high = fmin(fmax(prediction->high * margin, prediction->cost), PREDICTION_CEILING);
}

static double decades_beyond(const Growth *growth, double size)
{
    return fmax(0, fmax(log10(size / growth->max_size), log10(growth->min_size / size)));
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

Prediction predict_call(const Routine *routine, double size)
{
    enum { FEWEST_POINTS = 4 };
    g_auto(Curve) curve = curve_of_tuples(&routine->tuples, COST_CUMULATIVE);
    Envelope all = envelope_of(&curve);
    Growth growth = growth_of_envelope(&all, FROM_CALLS);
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
    double decades = decades_beyond(&growth, size), last = fit_cost(best, growth.max_size);
    if (whole->class == GROWTH_EXPONENTIAL)
        decades = fmax(0, (size - growth.max_size) * log10(best->base));
    double margin =
        1 + SCATTER_FACTOR * best->error * fmax(1, decades) + DRIFT_PER_DECADE * decades;
    /* What the readings differ by is itself a measure of how far the truth may lie beyond them. */
    double spread =
        sqrt(fmin(prediction.high, PREDICTION_CEILING) / fmin(prediction.low, PREDICTION_CEILING));
    double floor = size > growth.max_size ? fmin(last, prediction.low) / margin : 1;
    finish(&prediction, margin * spread, fmax(1, floor));
    return prediction;
}

/* A run's cost, as the steep parts that were found in it and what they leave. */
typedef struct {
    double workload;
    Anchors whole;
    Curve rest;
    Prediction sum; /* of the parts so far; its growth is that of the one that adds most */
    /* What all those parts add to their cost at the first anchor, and what that one does. */
    double added, most_added;
} Split;

static void add_part(Prediction *sum, const Prediction *part)
{
    sum->cost += part->cost;
    sum->low += part->low;
    sum->high += part->high;
}

static Growth growth_by(Fit fit, const Curve *curve)
{
    return (Growth){.count = 1,
                    .fits = {fit},
                    .points = curve->count,
                    .min_size = curve->at[0].size,
                    .max_size = curve->at[curve->count - 1].size};
}

static void add_steep_part(Split *split, const Prediction *part, const Steep *steep,
                           const Curve *curve)
{
    add_part(&split->sum, part);
    double added = fabs(part->cost - steep->anchors.at[0].cost);
    split->added += added;
    if (added > split->most_added || !split->sum.growth.count) {
        split->most_added = added;
        split->sum.growth = growth_by(steep_fit(steep), curve);
    }
}

/* `curve` may be the rest itself. */
static void split_off_if_steep(Split *split, const Curve *curve)
{
    Anchors anchors = anchors_of(curve);
    Steep steep;
    if (!steep_find(&anchors, &split->whole, &steep))
        return;
    Prediction part = only(steep_cost(&steep, steep.exponent, split->workload));
    cover(&part, steep_cost(&steep, steep.least, split->workload));
    cover(&part, steep_cost(&steep, steep.most, split->workload));
    add_steep_part(split, &part, &steep, curve);
    LIST_EACH (point, split->rest)
        point->cost -= steep_cost(&steep, steep.exponent, point->size);
}

/* What memmove and its like pay for a cell changes with the length, which would pass for another
 * power. So the cells are predicted, at the latest price; the range covers the mean, and a drift.
 */
static bool split_off_if_copying(Split *split, const Curve *own, const Curve *cells)
{
    Anchors read = anchors_of(cells), paid = anchors_of(own);
    const Point *last = &paid.at[ANCHORS - 1], *last_read = &read.at[ANCHORS - 1];
    Steep steep;
    bool pays_for_them =
        marginal_cost(last - 1, last) >
        (1 + DRIFT_PER_DECADE) * marginal_cost(paid.at, paid.at + 1); /* write() does not */
    if (!pays_for_them || split->workload <= last->size || last_read->cost <= last->cost ||
        !steep_find(&read, &split->whole, &steep))
        return false;
    double price = marginal_cost(last - 1, last) / marginal_cost(last_read - 1, last_read);
    double more = steep_cost(&steep, steep.exponent, split->workload) - last_read->cost;
    Prediction part = only(last->cost + price * more);
    cover(&part, last->cost * (1 + more / last_read->cost));
    steep.anchors = paid;
    cover(&part, part.cost / (1 + RUN_DRIFT_PER_DECADE));
    cover(&part, part.cost * (1 + RUN_DRIFT_PER_DECADE));
    add_steep_part(split, &part, &steep, own);
    for (size_t i = 0; i < own->count; i++)
        split->rest.at[i].cost -= own->at[i].cost;
    return true;
}

/* A small quadratic routine hides in the total, and rules it later. */
static void split_off_steep_routines(Split *split, const Sweep *sweep)
{
    LIST_EACH (routine, sweep->runs.at[sweep->runs.count - 1].profile->routines) {
        g_auto(Curve) own = sweep_curve(sweep, *routine, COST_SELF);
        g_auto(Curve) cells = sweep_curve(sweep, *routine, COST_INPUT);
        if ((*routine)->callees.count || !split_off_if_copying(split, &own, &cells))
            split_off_if_steep(split, &own);
    }
}

/* Between two runs, the line that joins them; the slopes of the steps around give the range. */
static Prediction among_the_runs(const Curve *curve, double size)
{
    const Point *first = curve->at, *last = first + curve->count - 1, *from = first;
    while (from[1].size < size)
        from++;
    const Point *nearest = size - from->size < from[1].size - size ? from : from + 1;
    Prediction part = only(nearest->cost + marginal_cost(from, from + 1) * (size - nearest->size));
    for (const Point *step = from - (from > first); step <= from + 1 && step < last; step++)
        cover(&part, nearest->cost + marginal_cost(step, step + 1) * (size - nearest->size));
    return part;
}

/* Below the first run, a line would take a cost that bends upwards to zero and beyond. */
static void keep_above_a_power(Prediction *prediction, const Point *at, double size)
{
    if (!(at[0].cost > 0 && at[1].cost > at[0].cost))
        return;
    double power = log(at[1].cost / at[0].cost) / log(at[1].size / at[0].size);
    prediction->cost = fmax(prediction->cost, at[0].cost * pow(size / at[0].size, power));
    cover(prediction, prediction->cost);
}

static double median_of(double a, double b, double c)
{
    return fmax(fmin(a, b), fmin(fmax(a, b), c));
}

/* The marginal cost of n log n between two sizes. */
static double mean_log(double from, double to)
{
    return (to * log(to) - from * log(from)) / (to - from);
}

/* The mean marginal cost from the last anchor to `size`, if it goes on changing as in the last two
 * steps: up as that of n log n, or down as a power, like that of a vocabulary that is filling. */
static double marginal_by_trend(const Point *at, double size)
{
    double before = marginal_cost(at + 1, at + 2), last = marginal_cost(at + 2, at + 3);
    double now = mean_log(at[2].size, at[3].size);
    double steps = (mean_log(at[3].size, size) - now) / (now - mean_log(at[1].size, at[2].size));
    if (last >= before)
        return last + (last - before) * steps;
    return last > 0 ? last * pow(last / before, steps) : 0;
}

/* A marginal cost that moved one way in both steps goes on so. Otherwise the middle one of the
 * three holds, which no single jump can move. */
static Prediction beyond_the_runs(const Point *at, double size, bool exact)
{
    double first = marginal_cost(at, at + 1), second = marginal_cost(at + 1, at + 2);
    double last = marginal_cost(at + 2, at + 3), beyond = size - at[3].size;
    double trend = marginal_by_trend(at, size), usual = median_of(first, second, last);
    if (exact)
        return only(at[3].cost + fmax(0, trend) * beyond);
    bool is_steady =
        usual == second && fabs(last - second) <= MOST_TREND_GAIN * fabs(second - first);
    /* A rise that is faster than n log n, and yet not steep, is levelling off. */
    double most = last * mean_log(at[3].size, size) / mean_log(at[2].size, at[3].size);
    Prediction part = only(at[3].cost + fmax(0, is_steady ? fmin(trend, most) : usual) * beyond);
    /* The range covers the last marginal cost; any trend; and the mean, in case jumps recur. */
    const double others[] = {last, usual == second ? trend : second,
                             is_steady ? last : marginal_cost(at, at + 3)};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        cover(&part, at[3].cost + fmax(0, others[i]) * beyond);
    return part;
}

static bool leaps(const Point *rest, const Point *whole)
{
    double usual = fmax(marginal_cost(rest, rest + 1), marginal_cost(rest + 1, rest + 2));
    double last = marginal_cost(rest + 2, rest + 3), leap = last - usual;
    return last > LEAP_FACTOR * usual &&
           leap > LEAST_LEAP_OF_MARGINAL * marginal_cost(whole + 2, whole + 3) &&
           leap * (whole[3].size - whole[2].size) > LEAST_LEAP_OF_COST * whole[3].cost;
}

/* The class to name for a cost that is not steep. A fixed cost can hide a line from the verdict. */
static Growth mild_growth(const Curve *curve)
{
    Growth growth = growth_of_curve(curve, FROM_SWEEP);
    const Fit *fit = &growth.fits[0];
    if (growth.count && growth_at_most(&growth) <= GROWTH_N_LOG_N &&
        (fit->class >= GROWTH_LOG || fit->error <= EXACT_PART))
        return growth;
    Envelope seen = envelope_of(curve);
    return growth_by(refit(&seen, GROWTH_LINEAR), curve);
}

/* Whether the trend of the first three anchors leads to the fourth. */
static bool is_exact(const Point *rest, double whole_cost)
{
    double first = marginal_cost(rest, rest + 1), second = marginal_cost(rest + 1, rest + 2);
    double miss = marginal_cost(rest + 2, rest + 3) - second - (second - first);
    return fabs(miss) * (rest[3].size - rest[2].size) <= EXACT_PART * whole_cost;
}

Prediction predict_run(const Sweep *sweep, const Routine *routine, double workload)
{
    g_auto(Curve) whole = sweep_curve(sweep, routine, COST_CUMULATIVE);
    Split split = {.workload = workload,
                   .whole = anchors_of(&whole),
                   .rest = sweep_curve(sweep, routine, COST_CUMULATIVE)};
    if (!routine)
        split_off_steep_routines(&split, sweep);
    split_off_if_steep(&split, &split.rest);
    g_auto(Curve) rest = split.rest;
    Anchors anchors = anchors_of(&rest);
    const Point *at = anchors.at, *first = split.whole.at, *last = first + ANCHORS - 1;

    Prediction sum = split.sum;
    sum.refusal = sum.growth.count ? NULL : growth_misfit(&whole, FROM_SWEEP);
    if (!sum.refusal && leaps(at, split.whole.at))
        sum.refusal = "its cost leaps at the largest workload, as no class of growth does";
    if (sum.refusal)
        return sum;

    bool exact = is_exact(at, last->cost - first->cost);
    Prediction part = workload > last->size ? beyond_the_runs(at, workload, exact)
                                            : among_the_runs(&rest, workload);
    add_part(&sum, &part);
    if (workload < whole.at[0].size)
        keep_above_a_power(&sum, whole.at, workload);
    if (!sum.growth.count || (fabs(part.cost - at[0].cost) > split.added && at[3].cost > 0))
        sum.growth = mild_growth(&rest);
    double drift = exact ? DRIFT_PER_DECADE : RUN_DRIFT_PER_DECADE;
    finish(&sum, 1 + drift * decades_beyond(&sum.growth, workload), 1);
    return sum;
}
