/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analysis/growth/ranking.h"

#include <math.h>

/* Counts are exact, yet no formula is: smaller errors than this tell no class from another. */
static const double NOISE_FLOOR = 0.003;
/* A leading term that has added less than this part of the cost is a milder class's noise, unless
 * the fit is all but exact. A logarithm never adds much. */
static const double LEAST_LEAD = 0.1, LEAST_LOG_LEAD = 0.04;
/* Beside a linear term, a steep class can mimic its neighbours: a milder one while its own term has
 * not taken over, and a worse one if the linear term is negative. It then needs better odds. */
static const double TAKEN_OVER = 0.5, MOST_TAKEN_AWAY = 0.2, MIMIC_SCORE = 6;
static const double MOST_CANCELLED = 1.5; /* times the cost, which a negative term may take away */
static const double LEAST_RISE = 1.5;     /* of the cost, for it to be called worse than linear */

/* The part of the last cost that the leading term has added to a linear growth. */
static double lead_of(const Fit *fit, const Envelope *seen)
{
    double first = seen->points[0].size, last = seen->points[seen->count - 1].size;
    Fit leading = {.class = fit->class, .leading = fit->leading, .base = fit->base};
    double scale = fit->class > GROWTH_LINEAR && fit->class < GROWTH_EXPONENTIAL ? last / first : 1;
    return (fit_cost(&leading, last) - scale * fit_cost(&leading, first)) / fit_cost(fit, last);
}

bool ranking_has_taken_over(const Fit *fit, const Envelope *seen)
{
    return fit->linear == 0 || lead_of(fit, seen) >= TAKEN_OVER;
}

static double score_of(const Fit *fit, size_t terms, const Envelope *seen)
{
    double count = (double)seen->count, last = seen->points[seen->count - 1].size;
    double lead = lead_of(fit, seen);
    double least_lead = fit->class == GROWTH_N_LOG_N ? LEAST_LOG_LEAD : LEAST_LEAD;
    if (fit->class != GROWTH_CONSTANT &&
        !(fit->leading > 0 && (lead >= least_lead || fit->error < EXACT_FIT_ERROR)))
        return INFINITY;
    /* Two large terms that cancel can follow any wiggle, and say nothing about growth. */
    if (-fit->linear * last > MOST_CANCELLED * fit_cost(fit, last) ||
        (fit->class > GROWTH_LINEAR &&
         fit_cost(fit, last) < LEAST_RISE * fit_cost(fit, seen->points[0].size)))
        return INFINITY;
    bool mimics =
        fit->class > GROWTH_N_LOG_N && fit->linear != 0 &&
        (lead < TAKEN_OVER || -fit->linear * last > MOST_TAKEN_AWAY * fit_cost(fit, last));
    mimics = mimics || (fit->class == GROWTH_N_LOG_N && lead < LEAST_LEAD);
    /* Neighbouring points err together, so each term is charged double. */
    return 2 * count * log(hypot(fit->error, NOISE_FLOOR)) + 2 * (double)terms * log(count) +
           (mimics ? MIMIC_SCORE : 0);
}

/* Any short bend passes for the start of an exponential, and so does any high power. A real one
 * multiplies the cost, and on logarithmic axes it keeps getting steeper. */
static bool may_explode(const Envelope *seen)
{
    static const double LEAST_FACTOR = 10, LEAST_POWER = 1.5;
    const Point *last = &seen->points[seen->count - 1];
    const Point *first = &seen->points[MIN(seen->count / 3, seen->count - 3)];
    const Point *middle = first + (last - first) / 2;
    double before = log(middle->cost / first->cost) / log(middle->size / first->size);
    double after = log(last->cost / middle->cost) / log(last->size / middle->size);
    /* A pure exponential steepens by the ratio of the sizes; a quarter of that will do. */
    double steepening = pow((middle->size + last->size) / (first->size + middle->size), 0.25);
    return last->cost >= LEAST_FACTOR * seen->points[0].cost && after > LEAST_POWER &&
           after > before * steepening;
}

static Candidate best_of_class(const Envelope *seen, GrowthClass class)
{
    Candidate best = {.fit = {.class = class, .error = INFINITY}, .score = INFINITY};
    if (class == GROWTH_EXPONENTIAL && !may_explode(seen))
        return best;
    LowerTerms most = fit_lower_terms(class);
    const LowerTerms choices[] = {most & WITH_CONSTANT, most};
    for (size_t i = 0; i < (most == WITH_BOTH ? 2 : 1); i++) {
        size_t terms = 1 + (choices[i] != WITH_NOTHING) + i + (class == GROWTH_EXPONENTIAL);
        Fit fit = fit_points(seen->points, seen->count, class, choices[i]);
        double score = score_of(&fit, terms, seen);
        if (score < best.score)
            best = (Candidate){fit, score};
    }
    return best;
}

static int likelier_first(const void *a, const void *b)
{
    const Candidate *first = a, *second = b;
    if (first->score != second->score)
        return first->score < second->score ? -1 : 1;
    return compare_numbers(first->fit.class, second->fit.class);
}

Ranking ranking_of(const Envelope *seen)
{
    Ranking ranking;
    for (int i = 0; i < GROWTH_CLASSES; i++)
        ranking.candidates[i] = best_of_class(seen, i);
    qsort(ranking.candidates, GROWTH_CLASSES, sizeof(Candidate), likelier_first);
    return ranking;
}

double ranking_score(const Ranking *ranking, GrowthClass class)
{
    const Candidate *candidate = ranking->candidates;
    while (candidate->fit.class != class)
        candidate++;
    return candidate->score;
}
