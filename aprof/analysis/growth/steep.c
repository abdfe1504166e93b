/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analysis/growth/steep.h"

#include <math.h>

/* Powers from halfway between n log n and n^1.5, to a cubic that scatter has steepened. */
static const double LEAST_POWER = 1.25, MOST_POWER = 3.5;
/* A power is close to its class within this gap, and within this part of the marginal cost's rise:
 * the slighter a rise, the more often scatter alone gives it the shape of a class. */
static const double CLOSE_GAP = 0.05, CLOSE_GAP_PER_RISE = 0.1;
/* An exponential's two steps give the same rate: within 2% if it is close, and else within 20%. */
static const double CLOSE_RATE_GAP = 0.02, MOST_RATE_GAP = 0.2;
/* A fixed cost that wobbles, as with a hash seed, may have any shape. So one that does not double
 * is close only if its rates are all but equal. */
static const double LEAST_CLOSE_GAIN = 2, EXACT_RATE_GAP = 0.001;
/* A late start looks loosely like an exponential, but seldom one as steep as this power. */
static const double LEAST_LOOSE_EXPONENTIAL = 6;
/* Unless it is close to a class, each step must raise the marginal cost by a tenth, which a linear
 * routine's does not; and the last by a hundredth of the whole run's. */
static const double LEAST_LOOSE_RISE = 0.1, LEAST_LOOSE_SHARE = 0.01;
/* A last rise that adds fewer instructions than this is a few branches. */
static const double LEAST_ADDED_COST = 1000;
/* A power between two classes is a mix, whose steeper term will win; or a window that is filling,
 * which will level off. So it may be off by its gap upwards, and by this many gaps downwards. */
static const double GAPS_DOWNWARDS = 3;
/* The rate of n 2^n, or of n!, goes on drifting: by about this many times its last change. */
static const double RATE_GAPS = 4;
static const double ALL_BUT_N_LOG_N = 1.01; /* as a power beside a linear term */

static const double POWERS[] = {[GROWTH_N_1_5] = 1.5, [GROWTH_QUADRATIC] = 2, [GROWTH_CUBIC] = 3};

Anchors anchors_of(const Curve *curve)
{
    REQUIRE(curve->count >= ANCHORS);
    size_t index = curve->count - 1;
    Anchors anchors = {.at[ANCHORS - 1] = curve->at[index]};
    for (size_t i = ANCHORS - 1; i--;) {
        double after = curve->at[index--].size;
        double wanted = fmax(after / 2, after - (after - curve->at[0].size) / (double)(i + 1));
        while (index > i && curve->at[index].size - wanted > wanted - curve->at[index - 1].size)
            index--;
        anchors.at[i] = curve->at[index];
    }
    return anchors;
}

double marginal_cost(const Point *from, const Point *to)
{
    return (to->cost - from->cost) / (to->size - from->size);
}

/* How much the marginal cost rises over three points. */
static double rise_at(const Point *at)
{
    return marginal_cost(at + 1, at + 2) - marginal_cost(at, at + 1);
}

static double ratio_of_rises(const Point *at)
{
    return rise_at(at + 1) / rise_at(at);
}

static double first_ratio_of_marginals(const Point *at)
{
    return marginal_cost(at + 1, at + 2) / marginal_cost(at, at + 1);
}

static double last_ratio_of_marginals(const Point *at)
{
    return first_ratio_of_marginals(at + 1);
}

/* The steep term, scaled to be 1 at the last anchor. */
static double term_of(const Steep *steep, double exponent, double size)
{
    double last = steep->anchors.at[ANCHORS - 1].size;
    return steep->class == GROWTH_EXPONENTIAL ? exp(exponent * (size - last))
                                              : pow(size / last, exponent);
}

static Anchors terms_of(const Steep *steep, double exponent)
{
    Anchors terms = steep->anchors;
    for (size_t i = 0; i < ANCHORS; i++)
        terms.at[i].cost = term_of(steep, exponent, terms.at[i].size);
    return terms;
}

/* The exponent at which the bare term has the same `ratio` as the costs. */
static double exponent_by(const Steep *steep, double (*ratio)(const Point *))
{
    enum { HALVINGS = 56, LARGEST = 64 };
    const Point *at = steep->anchors.at;
    bool is_rate = steep->class == GROWTH_EXPONENTIAL;
    double low = is_rate ? 0 : 1, high = is_rate ? LARGEST / (at[3].size - at[1].size) : LARGEST;
    double wanted = ratio(at);
    for (int i = 0; i < HALVINGS; i++) {
        double middle = (low + high) / 2;
        Anchors terms = terms_of(steep, middle);
        *(ratio(terms.at) < wanted ? &low : &high) = middle;
    }
    return high;
}

typedef enum { UNLIKE, LOOSE, CLOSE } Likeness; /* of the points to a class */

static Likeness read_power(Steep *steep, double power, double rise)
{
    steep->class = GROWTH_N_1_5;
    while (steep->class < GROWTH_CUBIC &&
           2 * power > POWERS[steep->class] + POWERS[steep->class + 1])
        steep->class ++;
    double gap = fabs(power - POWERS[steep->class]);
    bool is_close = gap < fmin(CLOSE_GAP, CLOSE_GAP_PER_RISE * rise);
    gap = is_close ? gap : fabs(power - round(power));
    /* No window fills faster than a square grows; above that, only lower terms blur a power. */
    steep->exponent = is_close || power > 2 ? POWERS[steep->class] : power;
    steep->least = fmax(power - (power > 2 ? 1 : GAPS_DOWNWARDS) * gap, ALL_BUT_N_LOG_N);
    steep->most = power + gap;
    /* A square whose items' cost wobbles, as with the length of keys, may rise as a cube does. But
     * its marginal cost only doubles. */
    if (!is_close && steep->class == GROWTH_CUBIC &&
        2 * exponent_by(steep, last_ratio_of_marginals) <
            POWERS[GROWTH_QUADRATIC] + POWERS[GROWTH_CUBIC]) {
        steep->class = GROWTH_QUADRATIC;
        steep->exponent = POWERS[GROWTH_QUADRATIC];
        steep->least = steep->exponent - CLOSE_GAP;
    }
    return power < LEAST_POWER ? UNLIKE : is_close ? CLOSE : LOOSE;
}

/* Over a narrow range a high power has a steady rate too, but then its power is steadier still. */
static Likeness read_exponential(Steep *steep, double power)
{
    double power_gap = fabs(exponent_by(steep, last_ratio_of_marginals) /
                                exponent_by(steep, first_ratio_of_marginals) -
                            1);
    steep->class = GROWTH_EXPONENTIAL;
    double first = exponent_by(steep, first_ratio_of_marginals);
    double last = exponent_by(steep, last_ratio_of_marginals);
    double gap = fabs(last / first - 1);
    steep->exponent = exponent_by(steep, ratio_of_rises);
    steep->least = fmin(steep->exponent, last) - RATE_GAPS * fabs(last - first);
    steep->most = fmax(steep->exponent, last) + RATE_GAPS * fabs(last - first);
    if (gap >= fmin(MOST_RATE_GAP, power_gap))
        return UNLIKE;
    if (gap >= CLOSE_RATE_GAP)
        return power >= LEAST_LOOSE_EXPONENTIAL ? LOOSE : UNLIKE;
    const Point *at = steep->anchors.at;
    return gap < EXACT_RATE_GAP || at[ANCHORS - 1].cost >= LEAST_CLOSE_GAIN * at[0].cost ? CLOSE
                                                                                         : LOOSE;
}

bool steep_find(const Anchors *anchors, const Anchors *run, Steep *steep)
{
    const Point *at = anchors->at;
    double rise = fmin(first_ratio_of_marginals(at), last_ratio_of_marginals(at)) - 1;
    if (!(marginal_cost(at, at + 1) > 0 && rise > 0) ||
        rise_at(at + 1) * (at[3].size - at[2].size) < LEAST_ADDED_COST)
        return false;
    *steep = (Steep){.anchors = *anchors};
    double power = exponent_by(steep, ratio_of_rises);
    Likeness likeness =
        power <= MOST_POWER ? read_power(steep, power, rise) : read_exponential(steep, power);
    return likeness == CLOSE ||
           (likeness == LOOSE && rise >= LEAST_LOOSE_RISE &&
            rise_at(at + 1) >= LEAST_LOOSE_SHARE * marginal_cost(run->at + 2, run->at + 3));
}

double steep_cost(const Steep *steep, double exponent, double size)
{
    const Point *at = steep->anchors.at;
    Anchors terms = terms_of(steep, exponent);
    double beyond = size - at[3].size;
    double bend =
        term_of(steep, exponent, size) - 1 - marginal_cost(&terms.at[2], &terms.at[3]) * beyond;
    return at[3].cost + marginal_cost(at + 2, at + 3) * beyond +
           bend * rise_at(at + 1) / rise_at(terms.at + 1);
}

Fit steep_fit(const Steep *steep)
{
    const Point *at = steep->anchors.at;
    size_t idle = 0; /* runs in which it cost nothing */
    while (idle < ANCHORS - 1 && at[idle].cost <= 0)
        idle++;
    return steep->class == GROWTH_EXPONENTIAL
               ? fit_with_base(at + idle, ANCHORS - idle, exp(steep->exponent))
               : fit_points(at + idle, ANCHORS - idle, steep->class, WITH_BOTH);
}
