/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analysis/findings/trend.h"

#include <gsl/gsl_fit.h>
#include <math.h>

enum { FEWEST_STRETCHES = 4 }; /* three points on a line are too easily chance */

/* A logarithm, such as the depth of a tree, does not triple between a sixteenth and the whole. */
static const double LEAST_RISE = 3;
/* Nor is it a straight line, so an exact one needs less, as when half of a list is removed. */
static const double LEAST_EXACT_RISE = 1.5;
/* Stretches this near the lowest level, as a part of the rise, come before the ramp begins. */
static const double FOOT = 0.02;
/* A ramp spends a tenth of its items within a tenth of its peak, and a fifth if it comes down
 * again. Whatever stays there longer has met a limit, as a cache or a window does. */
static const double NEAR_PEAK = 0.9, MOST_NEAR_PEAK = 0.25;
/* The scatter around the shape, as a part of the rise. A line may be noisy, as when searches stop
 * early. A bent shape must be clean, since levelling off or a change of phase bends too. */
static const double MOST_SCATTER = 0.07, MOST_BENT_SCATTER = 0.01;
/* A bent shape that is this much nearer than the line rules the line out. */
static const double CLEARLY_NEARER = 2;

static double level(const Stretch *stretch)
{
    return stretch->sum / stretch->items;
}

/* Of the levels around a + b * x^power; a power of 0 stands for log x. */
static double scatter(const double *x, const double *levels, size_t count, double power)
{
    double shaped[TREND_MOST_STRETCHES], a, b, unused, squares;
    for (size_t i = 0; i < count; i++)
        shaped[i] = power ? pow(x[i], power) : log(x[i]);
    gsl_fit_linear(shaped, 1, levels, 1, count, &a, &b, &unused, &unused, &unused, &squares);
    return sqrt(squares / (double)(count - 2)) / (levels[count - 1] - levels[0]);
}

static GrowthClass class_of_shape(const double *x, const double *levels, size_t count)
{
    double line = scatter(x, levels, count, 1), logarithm = scatter(x, levels, count, 0);
    double root = scatter(x, levels, count, 0.5), square = scatter(x, levels, count, 2);
    if (square < MOST_BENT_SCATTER && square * CLEARLY_NEARER < line)
        return GROWTH_CUBIC;
    if (root < MOST_BENT_SCATTER && root * CLEARLY_NEARER < fmin(line, logarithm))
        return GROWTH_N_1_5;
    if (line < MOST_SCATTER && line < logarithm && line < root * CLEARLY_NEARER)
        return GROWTH_QUADRATIC;
    return GROWTH_CONSTANT;
}

/* The ramp that leads up to the peak from the lowest stretch on one side of it. */
static Trend side_of_peak(const Stretch *stretches, size_t count, size_t peak, bool falls)
{
    const Stretch *side[TREND_MOST_STRETCHES]; /* from the peak outwards */
    size_t length = falls ? count - peak : peak + 1;
    double high = level(&stretches[peak]), low = high;
    for (size_t i = 0; i < length; i++) {
        side[i] = &stretches[falls ? peak + i : peak - i];
        low = fmin(low, level(side[i]));
    }
    size_t foot = 0;
    while (foot + 1 < length && level(side[foot]) > low + FOOT * (high - low))
        foot++;
    Trend trend = {.falls = falls, .low = low, .high = high};
    if (foot + 1 < FEWEST_STRETCHES || high < LEAST_EXACT_RISE * low)
        return trend;
    double x[TREND_MOST_STRETCHES], levels[TREND_MOST_STRETCHES];
    for (size_t i = 0; i <= foot; i++) {
        x[i] = trend.items + side[foot - i]->items / 2;
        levels[i] = level(side[foot - i]);
        trend.items += side[foot - i]->items;
    }
    double near_peak = 0;
    for (size_t i = 0; i < count; i++)
        if (i != peak && level(&stretches[i]) >= low + NEAR_PEAK * (high - low))
            near_peak += stretches[i].items;
    if (near_peak > MOST_NEAR_PEAK * trend.items)
        return trend;
    if (high >= LEAST_RISE * low)
        trend.class = class_of_shape(x, levels, foot + 1);
    else if (foot + 1 >= 2 * FEWEST_STRETCHES &&
             scatter(x, levels, foot + 1, 1) < MOST_BENT_SCATTER)
        trend.class = GROWTH_QUADRATIC;
    return trend;
}

Trend trend_of(const Stretch *stretches, size_t count)
{
    REQUIRE(count <= TREND_MOST_STRETCHES);
    /* A short last stretch is mostly noise. */
    if (count > 1 && stretches[count - 1].items < stretches[count - 2].items / 2)
        count--;
    if (count < FEWEST_STRETCHES)
        return (Trend){0};
    size_t peak = 0;
    for (size_t i = 1; i < count; i++)
        if (level(&stretches[i]) > level(&stretches[peak]))
            peak = i;
    Trend rise = side_of_peak(stretches, count, peak, false);
    return rise.class ? rise : side_of_peak(stretches, count, peak, true);
}

/* All the way up and down that the levels go, in heights of the highest above the lowest. */
static double swings_of(const Stretch *stretches, size_t count)
{
    double low = INFINITY, high = 0, way = 0;
    for (size_t i = 0; i < count; i++) {
        low = fmin(low, level(&stretches[i]));
        high = fmax(high, level(&stretches[i]));
        way += i ? fabs(level(&stretches[i]) - level(&stretches[i - 1])) : 0;
    }
    return way / (high - low);
}

bool trend_fits_runs(const Stretch *stretches, size_t count, double runs)
{
    static const double NOISE = 0.5;
    return swings_of(stretches, count) <= 2 * runs + NOISE;
}

Trend trend_of_hill(const Stretch *stretches, size_t count)
{
    static const double LEAST_HILL_RISE = 6, MOST_HILL_NEAR_PEAK = 0.34;
    static const double MOST_SWINGS = 2.1; /* once up and once down */
    Trend trend = {.low = INFINITY};
    for (size_t i = 0; i < count; i++) {
        trend.low = fmin(trend.low, level(&stretches[i]));
        trend.high = fmax(trend.high, level(&stretches[i]));
        trend.items += stretches[i].items;
    }
    double near_peak = 0;
    size_t on_the_way = 0;
    for (size_t i = 0; i < count; i++) {
        double height = (level(&stretches[i]) - trend.low) / (trend.high - trend.low);
        near_peak += height >= NEAR_PEAK ? stretches[i].items : 0;
        on_the_way += height < NEAR_PEAK && height > 1 - NEAR_PEAK;
    }
    if (on_the_way >= FEWEST_STRETCHES && trend.high >= LEAST_HILL_RISE * trend.low &&
        swings_of(stretches, count) <= MOST_SWINGS &&
        near_peak <= MOST_HILL_NEAR_PEAK * trend.items) {
        trend.class = GROWTH_QUADRATIC;
        trend.falls = level(&stretches[0]) > NEAR_PEAK * trend.high;
    }
    return trend;
}

double trend_excess(const Stretch *stretches, size_t count)
{
    double items = 0, sum = 0, low = INFINITY, low_items = 0;
    for (size_t i = 0; i < count; i++) {
        items += stretches[i].items;
        sum += stretches[i].sum;
        if (level(&stretches[i]) < low) {
            low = level(&stretches[i]);
            low_items = stretches[i].items;
        }
    }
    if (!(sum > 0) || low_items == items)
        return 0;
    /* The lowest stretch has already climbed half of its own length. */
    return fmin(1, (1 - low * items / sum) / (1 - low_items / items));
}
