/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analysis/growth/growth.h"

#include "analysis/growth/ranking.h"

#include <gsl/gsl_fit.h>
#include <math.h>

/* Three terms fit any three points, and calls scatter, so they need twice that. */
enum { FEWEST_CALL_SIZES = 6, FEWEST_RUNS = 4 };
/* Over less than a threefold range of sizes every class looks like a line, unless the cost
 * explodes. */
static const double LEAST_SIZE_RANGE = 3, LEAST_COST_RANGE = 30;
static const double MOST_ERROR = 0.15; /* beyond this the size does not explain the cost */
static const double GOOD_ERROR = 0.04; /* below this no other view of the points is tried */
/* Scores are twice the logarithm of the odds, so this gap is about seven to one. */
static const double CLOSE_SCORE = 4;
static const double OVERRULING_SCORE = 10; /* 150 to one */
/* A stray point misses the fit by this much, and holds this part of all the squared error. */
static const double LEAST_STRAY_MISS = 0.1, STRAY_PART = 0.35;
/* A loose fit must at least end with the slope of the points, or it is some other power. */
static const double MOST_SLOPE_GAP = 0.2;

/* Two classes further apart than this leave the question open: "1 or n^3" says nothing. */
enum { WIDEST_TIE = 2 };
/* Chance does not follow a formula this closely, however cheap the calls are. */
static const double CLEAN_ERROR = 0.01;
/* A branch or two, taken for some sizes and not for others, changes a cost by up to this much. */
static const double BRANCH_COST = 100;
/* Neither scatter nor a logarithm makes a cell this many times costlier. */
static const double PLAIN_RISE_PER_CELL = 8;
/* A line must miss the calls by this many times the error of their class. A logarithm bends a curve
 * little; a power that bends it less than that is the allocator's or a table's chance. */
static const double LEAST_BEND = 1.5, LEAST_STEEP_BEND = 3;
/* Sizes within one such part of their range, on a logarithmic scale, are one witness to a class.
 * That also bounds the work of doing without each. */
enum { WITNESSES = 16 };

static const char SLIGHT_BEND[] =
    "its cost bends upwards, but too little to tell growth from chance";

Growth growth_of_tuples(const Tuples *tuples, CostKind kind)
{
    g_auto(Curve) curve = curve_of_tuples(tuples, kind);
    return growth_of_curve(&curve, FROM_CALLS);
}

GrowthClass growth_at_least(const Growth *growth)
{
    return MIN(growth->fits[0].class, growth->fits[growth->count - 1].class);
}

GrowthClass growth_at_most(const Growth *growth)
{
    return MAX(growth->fits[0].class, growth->fits[growth->count - 1].class);
}

static const char *too_little(const Envelope *seen, PointSource source)
{
    if (seen->count < (source == FROM_SWEEP ? FEWEST_RUNS : FEWEST_CALL_SIZES))
        return "it was seen at too few sizes";
    const Point *first = seen->points, *last = first + seen->count - 1;
    if (last->size < LEAST_SIZE_RANGE * first->size && last->cost < LEAST_COST_RANGE * first->cost)
        return "the sizes seen are too close together";
    /* A dispatcher has a crowd of small calls and one or two large ones, and any curve joins them.
     */
    const Point *third_largest = last - 2;
    if (source == FROM_CALLS && third_largest->size < sqrt(first->size * last->size))
        return "it was seen at too few large sizes";
    return NULL;
}

static bool ends_with_its_slope(const Fit *fit, const Envelope *seen)
{
    double x[FIT_MOST_POINTS], misses[FIT_MOST_POINTS], slope, unused;
    size_t count = 0;
    for (size_t i = seen->count / 2; i < seen->count; i++, count++) {
        x[count] = log(seen->points[i].size);
        misses[count] = log(seen->points[i].cost / fit_cost(fit, seen->points[i].size));
    }
    gsl_fit_linear(x, 1, misses, 1, count, &unused, &slope, &unused, &unused, &unused, &unused);
    return fit->class == GROWTH_EXPONENTIAL || fabs(slope) < MOST_SLOPE_GAP;
}

static Growth verdict_on(const Envelope *seen, const Ranking *ranking)
{
    const Candidate *best = ranking->candidates;
    Growth growth = {.points = seen->count,
                     .min_size = seen->points[0].size,
                     .max_size = seen->points[seen->count - 1].size};
    if (!(best->fit.error <= MOST_ERROR) || !ends_with_its_slope(&best->fit, seen)) {
        growth.reason = "no class of growth follows its cost";
        return growth;
    }
    /* Loose points can fake a bend, so there it takes more to rule out the milder class. */
    bool in_doubt = best->fit.error > 2 * GOOD_ERROR && best[1].fit.class < best->fit.class;
    growth.count =
        best[1].score - best[0].score < (in_doubt ? OVERRULING_SCORE : CLOSE_SCORE) ? 2 : 1;
    for (size_t i = 0; i < growth.count; i++)
        growth.fits[i] = best[i].fit;
    return growth;
}

/* The point that alone holds much of the error, or `seen->count`. Such are a first call that sets
 * things up, or one that happened to read the allocator's lists. A costly call among the largest is
 * never one: it is the very thing to find. */
static size_t stray_point(const Envelope *seen, const Fit *fit)
{
    size_t stray = seen->count;
    double worst = STRAY_PART * fit->error * fit->error * (double)seen->count;
    for (size_t i = 0; i < seen->count; i++) {
        double miss = fit_cost(fit, seen->points[i].size) / seen->points[i].cost - 1;
        if (miss * miss > worst && fabs(miss) > LEAST_STRAY_MISS &&
            (miss > 0 || 4 * i < 3 * seen->count)) {
            worst = miss * miss;
            stray = i;
        }
    }
    return stray;
}

static Ranking rank_without_strays(Envelope *seen, PointSource source)
{
    enum { POINTS_PER_STRAY = 8 };
    Ranking ranking = ranking_of(seen);
    for (size_t spare = seen->count / POINTS_PER_STRAY; spare; spare--) {
        Envelope rest = envelope_without(seen, stray_point(seen, &ranking.candidates[0].fit), 1);
        if (rest.count == seen->count || too_little(&rest, source))
            break;
        *seen = rest;
        ranking = ranking_of(seen);
    }
    return ranking;
}

/* Growth is about large inputs. Small ones take short cuts, and chance plays a greater part in
 * them; so where all the points fit poorly, a part of them may overrule the verdict. Returns
 * whether it did. */
static bool reconsider(Growth *growth, const Envelope *part, PointSource source)
{
    if ((growth->count && growth->fits[0].error <= GOOD_ERROR) || too_little(part, source))
        return false;
    Ranking ranking = ranking_of(part);
    Growth other = verdict_on(part, &ranking);
    if (!other.count)
        return false;
    if (!growth->count) {
        *growth = other;
        return true;
    }
    double against = ranking_score(&ranking, growth->fits[0].class) - ranking.candidates[0].score;
    bool breaks_a_tie = growth->count == 2 && other.count == 1 && against == 0;
    bool overrules = breaks_a_tie || (against > OVERRULING_SCORE &&
                                      2 * other.fits[0].error < growth->fits[0].error);
    if (overrules)
        *growth = other;
    return overrules;
}

/* The error of the best line. A line that must start below zero is no proof of linear growth, so
 * against a worse class its constant may not be negative. */
static double error_of_a_line(const Envelope *seen, GrowthClass against)
{
    Fit line = fit_points(seen->points, seen->count, GROWTH_LINEAR, WITH_CONSTANT);
    if (line.constant < 0 && against > GROWTH_LINEAR)
        line = fit_points(seen->points, seen->count, GROWTH_LINEAR, WITH_NOTHING);
    return line.error;
}

/* How many times costlier a cell has become by the last point. The smallest take short cuts. */
static double rise_per_cell(const Envelope *seen)
{
    const Point *last = &seen->points[seen->count - 1];
    double least = INFINITY;
    for (size_t i = seen->count / 4; i < seen->count; i++)
        least = fmin(least, seen->points[i].cost / seen->points[i].size);
    return last->cost / last->size / least;
}

/* A program has hundreds of routines, so some fit any class by chance: a short copy picks its
 * instructions by the length, and malloc takes another path when its lists are long. Returns why
 * the calls do not bear out `fit`, which is of one of the verdict's classes, or NULL. */
static const char *doubt_about_calls(const Growth *growth, const Fit *fit, const Envelope *seen)
{
    GrowthClass least = growth_at_least(growth), most = growth_at_most(growth);
    if (least <= GROWTH_LINEAR && most >= GROWTH_LINEAR && most <= GROWTH_N_LOG_N)
        return NULL;
    if (error_of_a_line(seen, most) <
        (most > GROWTH_N_LOG_N ? LEAST_STEEP_BEND : LEAST_BEND) * fit->error)
        return most > GROWTH_LINEAR
                   ? SLIGHT_BEND
                   : "its cost levels off, but too little to tell growth from chance";
    if (fit->class <= GROWTH_N_LOG_N || rise_per_cell(seen) >= PLAIN_RISE_PER_CELL)
        return NULL;
    const Point *last = &seen->points[seen->count - 1];
    bool is_firm = fit->error <= LOOSE_CURVE_ERROR || growth->points >= MANY_CURVE_POINTS;
    return is_firm && last->cost / last->size >= LEAST_STEEP_COST_PER_CELL ? NULL : SLIGHT_BEND;
}

/* Whether the points still show one of the verdict's classes. */
static bool still_shows(const Growth *growth, const Envelope *rest, bool may_be_chance)
{
    Ranking ranking = ranking_of(rest);
    const Candidate *best = ranking.candidates, *own = best;
    while (own->fit.class != growth_at_least(growth) && own->fit.class != growth_at_most(growth))
        own++;
    return own->score - best->score < CLOSE_SCORE &&
           !(may_be_chance && doubt_about_calls(growth, &own->fit, rest));
}

/* Whether the verdict holds without any one point. Calls of nearly the same size are one witness,
 * so the point's close neighbours go with it. */
static bool survives_any_loss(const Growth *growth, const Envelope *seen, bool may_be_chance)
{
    const Point *points = seen->points;
    double near = pow(points[seen->count - 1].size / points[0].size, 1.0 / WITNESSES);
    for (size_t end = seen->count, first; end; end = first) {
        for (first = end - 1; first && points[first - 1].size * near > points[end - 1].size;)
            first--;
        if (first && end < seen->count && growth->fits[0].error < EXACT_FIT_ERROR)
            continue; /* to save time: only the ends can hold up an exact formula */
        Envelope rest = envelope_without(seen, first, end - first);
        if (rest.count < RANKING_FEWEST_POINTS || !still_shows(growth, &rest, may_be_chance))
            return false;
    }
    return true;
}

/* Why the verdict, which rests on `basis` out of all that was `seen`, cannot stand; or NULL. */
static const char *doubt_about(const Growth *growth, const Envelope *seen, const Envelope *basis,
                               PointSource source)
{
    if (growth_at_most(growth) - growth_at_least(growth) > WIDEST_TIE)
        return "very different classes of growth fit its cost equally well";
    const Fit *fit = &growth->fits[0];
    bool may_be_chance =
        source == FROM_CALLS && fit->class != GROWTH_CONSTANT && fit->error >= CLEAN_ERROR;
    if (may_be_chance && seen->points[seen->count - 1].cost - seen->points[0].cost < BRANCH_COST)
        return "its cost changes too little to tell growth from a branch or two";
    if (may_be_chance && fit->class > GROWTH_N_LOG_N && !ranking_has_taken_over(fit, basis))
        return SLIGHT_BEND;
    const char *doubt = may_be_chance ? doubt_about_calls(growth, fit, basis) : NULL;
    if (doubt || survives_any_loss(growth, basis, may_be_chance))
        return doubt;
    return "the best class rests on a single point";
}

/* The likeliest verdict, before any doubt, and the points that it rests on. */
static Growth first_verdict(Envelope *seen, PointSource source, Envelope *basis)
{
    const char *reason = too_little(seen, source);
    if (reason)
        return (Growth){.reason = reason, .points = seen->count};
    Ranking ranking = rank_without_strays(seen, source);
    Growth growth = verdict_on(seen, &ranking);
    const Envelope parts[] = {envelope_without(seen, 0, seen->count / 4),
                              envelope_without(seen, 0, seen->count / 2), envelope_records(seen)};
    *basis = *seen;
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        if (reconsider(&growth, &parts[i], source))
            *basis = parts[i];
    return growth;
}

Growth growth_of_envelope(Envelope *seen, PointSource source)
{
    Envelope basis;
    Growth growth = first_verdict(seen, source, &basis);
    const char *reason = growth.count ? doubt_about(&growth, seen, &basis, source) : NULL;
    return reason ? (Growth){.reason = reason, .points = seen->count} : growth;
}

const char *growth_misfit(const Curve *curve, PointSource source)
{
    Envelope seen = envelope_of(curve), basis;
    return first_verdict(&seen, source, &basis).reason;
}

Growth growth_of_curve(const Curve *curve, PointSource source)
{
    Envelope seen = envelope_of(curve);
    return growth_of_envelope(&seen, source);
}
