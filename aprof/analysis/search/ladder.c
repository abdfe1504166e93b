/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analysis/search/ladder.h"

#include "analysis/findings/estimate.h"

#include <math.h>

/* Powers of n. Caches that fill make linear work look like the first. */
static const double CURIOUS = 1.25, SUSPECT = 1.45;

enum {
    LARGEST_INPUT = 4 << 20,  /* bytes; a rescan for each buffer that is read shows by then */
    LARGEST_TIMED = 64 << 20, /* bytes, for growth that is known */
    NOISE = 16,               /* the part of a visible time that scatters */
    CERTAIN = 4,              /* so many visible times are seldom an accident */
    FEW_COPIES = 64,          /* if so few take a visible time, it may be exponential */
};

const Timing *ladder_fault(const Ladder *ladder)
{
    const Timing *least = NULL;
    for (const Timing *each = ladder->timings; each < ladder->timings + ladder->count; each++)
        least = !timing_is_whole(each) && (!least || each->n < least->n) ? each : least;
    return least;
}

/* Of two at one size it gives the quicker, since noise only adds. */
static const Timing *largest_below(const Ladder *ladder, double limit)
{
    const Timing *best = NULL;
    for (const Timing *each = ladder->timings; each < ladder->timings + ladder->count; each++)
        if ((double)each->n < limit &&
            (!best || each->n > best->n || (each->n == best->n && each->seconds < best->seconds)))
            best = each;
    return best;
}

static size_t runs_at(const Ladder *ladder, uint64_t n)
{
    size_t runs = 0;
    for (size_t i = 0; i < ladder->count; i++)
        runs += ladder->timings[i].n == n;
    return runs;
}

static bool is_refused_at_once(const Ladder *ladder, const Timing *timing)
{
    return timing->ending == RUN_REFUSED && timing->seconds < ladder->visible;
}

/* The smallest run that says nothing of the time, or NULL. If the first was refused at once, the
 * program may have a limit on size or depth, and still be slow below that. */
static const Timing *ceiling_of(const Ladder *ladder)
{
    const Timing *least = ladder_fault(ladder), *first = ladder->timings;
    for (const Timing *each = first; each < first + ladder->count; each++)
        if (is_refused_at_once(ladder, first) && is_refused_at_once(ladder, each) &&
            (!least || each->n < least->n))
            least = each;
    return least;
}

const Timing *ladder_top(const Ladder *ladder)
{
    const Timing *ceiling = ceiling_of(ladder);
    return largest_below(ladder, ceiling ? (double)ceiling->n : INFINITY);
}

/* The run to compare the top with: neither so near that noise decides, nor too far. */
static const Timing *rung_below(const Ladder *ladder, const Timing *top)
{
    const Timing *low = largest_below(ladder, (double)top->n / 2 + 0.5);
    return low && low->n * 6 >= top->n ? low : NULL;
}

static double power_between(const Ladder *ladder, const Timing *low, const Timing *high)
{
    double noise = ladder->visible / NOISE;
    return log(fmax(high->seconds, noise) / fmax(low->seconds, noise)) /
           log((double)high->n / (double)low->n);
}

static uint64_t larger(const Ladder *ladder, const Timing *top, double factor)
{
    double n =
        fmin(ceil((double)top->n * factor), LARGEST_INPUT / (double)shape_step(&ladder->shape));
    return n >= 2 * (double)top->n ? (uint64_t)n : 0;
}

/* Up to a limit, a time can only be found by closing in on it. A crash or a refusal is no sign that
 * the time was rising, so there a rough idea will do. */
static uint64_t below_ceiling(const Ladder *ladder, const Timing *top, const Timing *ceiling)
{
    bool is_limit = ceiling->ending >= RUN_OUT_OF_TIME;
    if (!is_limit && !ladder->is_thorough)
        return 0;
    if (!top && !is_limit)
        return ceiling->n > 2 ? 2 : 0;
    if (!top)
        return ladder->count < 2 && ceiling->n >= 6 ? ceiling->n / 6
                                                    : (uint64_t)sqrt((double)ceiling->n - 1);
    if (ceiling->n <= (is_limit ? top->n + 1 : top->n * 2))
        return 0;
    return MAX(top->n + 1, (uint64_t)sqrt((double)top->n * (double)ceiling->n));
}

uint64_t ladder_next(const Ladder *ladder)
{
    const Timing *top = ladder_top(ladder), *ceiling = ceiling_of(ladder);
    if (ladder->count == MOST_TIMINGS)
        return 0;
    if (ceiling && (!top || top->seconds < ladder->visible))
        return below_ceiling(ladder, top, ceiling);
    if (top->seconds < ladder->visible) {
        double lacking = ladder->visible / fmax(top->seconds, ladder->visible / NOISE);
        return ladder->is_thorough ? larger(ladder, top, CLAMP(1.5 * lacking, 3, 16)) : 0;
    }
    const Timing *low = rung_below(ladder, top);
    if (!low)
        return top->n > 1 ? (top->n + 3) / 4 : 0;
    double power = power_between(ladder, low, top);
    bool is_worth_more = !ceiling && power >= CURIOUS && top->seconds < CERTAIN * ladder->visible;
    uint64_t next = is_worth_more ? larger(ladder, top, 2) : 0;
    return next ? next : power >= SUSPECT && runs_at(ladder, top->n) < 2 ? top->n : 0;
}

double ladder_suspicion(const Ladder *ladder)
{
    const Timing *top = ladder_top(ladder), *low = top ? rung_below(ladder, top) : NULL;
    const Timing *fault = ladder_fault(ladder);
    if (!low)
        return 0;
    /* The time leapt from nothing past the limit, as a factorial does. */
    if (top->seconds < ladder->visible)
        return fault && fault->ending >= RUN_OUT_OF_TIME && top->n < FEW_COPIES &&
                       top->seconds * NOISE > ladder->visible
                   ? SUSPECT
                   : 0;
    double power = power_between(ladder, low, top);
    return power >= SUSPECT ? power : 0;
}

bool ladder_has_fault(const Ladder *ladder)
{
    const Timing *fault = ladder_fault(ladder), *top = ladder_top(ladder);
    return fault && (fault->ending == RUN_CRASHED ||
                     ((!top || top->seconds < ladder->visible) && !ladder_suspicion(ladder)));
}

bool ladder_levels_off(const Ladder *ladder)
{
    const Timing *top = ladder_top(ladder), *low = rung_below(ladder, top);
    return low && power_between(ladder, low, top) < CURIOUS;
}

static double to_two_digits(double n)
{
    double unit = pow(10, fmax(0, floor(log10(n)) - 1));
    return fmax(1, round(n / unit)) * unit;
}

bool ladder_is_explosive(const Ladder *ladder)
{
    return ladder_top(ladder)->n < FEW_COPIES;
}

static double extrapolate(const Ladder *ladder, const Fit *fit, double seconds)
{
    const Timing *top = ladder_top(ladder);
    double factor = seconds / fmax(top->seconds, ladder->visible / NOISE);
    if (fit->class == GROWTH_EXPONENTIAL && fit->base > 1)
        return fmax(1, (double)top->n + log(factor) / log(fit->base));
    return (double)top->n * pow(factor, 1 / power_of_class(fit->class));
}

static double largest_to_time(const Ladder *ladder)
{
    return floor(LARGEST_TIMED / (double)shape_step(&ladder->shape));
}

static bool is_cut_short(const Ladder *ladder)
{
    const Timing *fault = ladder_fault(ladder);
    return (fault && fault->ending != RUN_OUT_OF_TIME) || ladder_levels_off(ladder) ||
           (double)ladder_top(ladder)->n >= largest_to_time(ladder);
}

uint64_t ladder_next_towards(const Ladder *ladder, const Fit *fit, double seconds)
{
    static const double BEYOND = 1.25; /* so that one step mostly gets there */
    const Timing *top = ladder_top(ladder), *fault = ladder_fault(ladder);
    if (top->seconds >= seconds || is_cut_short(ladder) || ladder->count + 2 > MOST_TIMINGS)
        return 0;
    double n = fmin(ceil(extrapolate(ladder, fit, BEYOND * seconds)), largest_to_time(ladder));
    uint64_t next = (uint64_t)(fault ? fmin(n, sqrt((double)top->n * (double)fault->n)) : n);
    return next > top->n ? next : 0;
}

double ladder_size_at(const Ladder *ladder, const Fit *fit, double seconds)
{
    const Timing *fault = ladder_fault(ladder);
    if (ladder_top(ladder)->seconds < seconds && is_cut_short(ladder))
        return 0;
    double n = ceil(extrapolate(ladder, fit, seconds));
    return fault ? fmin(n, (double)fault->n) : to_two_digits(n);
}

/* Under the tool a run takes tens of times as long, so the largest is the smallest whose time shows
 * the growth well. */
void ladder_sweep_sizes(const Ladder *ladder, uint64_t sizes[SWEEP_SIZES])
{
    static const double ENOUGH_SECONDS = 0.012;
    const Timing *top = ladder_top(ladder);
    if (ladder_is_explosive(ladder)) {
        uint64_t step = MAX(1, top->n / 10), largest = MAX(top->n, SWEEP_SIZES);
        for (size_t i = 0; i < SWEEP_SIZES; i++)
            sizes[i] = largest - (SWEEP_SIZES - 1 - i) * step;
        return;
    }
    double part = fmin(1, fmax(ENOUGH_SECONDS, ladder->visible) / top->seconds);
    double smallest = ldexp((double)top->n * sqrt(part), 1 - SWEEP_SIZES);
    for (size_t i = 0; i < SWEEP_SIZES; i++)
        sizes[i] = (uint64_t)to_two_digits(smallest) << i;
}
