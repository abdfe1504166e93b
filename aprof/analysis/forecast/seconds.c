/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analysis/forecast/seconds.h"

#include "analysis/growth/measures.h"

#include <math.h>

/* A time scatters by at least this part of it, and these seconds, however well its runs agree. */
static const double LEAST_SCATTER = 0.02, LEAST_JITTER = 0.0002;

/* Seconds for an instruction, where the runs do not tell: usually, at least and at most. */
static const double USUAL_PRICE = 0.15e-9, LEAST_PRICE = 0.04e-9, MOST_PRICE = 1e-9;

static const double LEAST_RISE = 1.25; /* of the price, beyond its scatter, to count as one */
static const double MISFIT = 0.3;      /* of a line through a grid's times, to give it up */

/* Another day's run differs by this much; and for each tenfold, the data leaves another cache. */
static const double DAILY_MARGIN = 0.2, CACHE_MARGIN = 0.45;
static const double CACHE_COST = 0.2; /* what that is expected to add, where the data grows */

/* What the kernel may take for one unit of each, in seconds; it hardly ever takes less than a
 * tenth. */
static const struct {
    CostUnit unit;
    double price;
} kernel_work[] = {{COST_IO, 1e-9}, {COST_SYSCALLS, 2e-6}, {COST_PEAK, 1e-9}};

/* One run. Its work is its instructions; or where those do not change, its workload. */
typedef struct {
    double work, seconds, scatter;
    const Profile *profile;
} Timed;

typedef LIST(Timed) Timings;

typedef struct {
    double seconds, error; /* for one more unit of work */
    double work;           /* at which that holds */
} Price;

typedef struct {
    Prediction seconds;
    TimeTrend trend;
} Outlook;

bool sweep_is_timed(const Sweep *sweep)
{
    SWEEP_EACH (run, sweep)
        if (!run->profile->run.native.median)
            return false;
    return sweep_all(sweep)->count;
}

static int by_work(const void *a, const void *b)
{
    const Timed *first = a, *second = b;
    return (first->work > second->work) - (first->work < second->work);
}

/* Other programs only ever add time, so the least times show its growth best. */
static Timed timed_of(const Profile *profile, double work)
{
    const NativeRuns *native = &profile->run.native;
    double least = (double)native->least * NANOSECOND, median = (double)native->median * NANOSECOND;
    return (Timed){work, least, fmax((median - least) / 3, LEAST_SCATTER * least) + LEAST_JITTER,
                   profile};
}

static Price price_between(const Timed *from, const Timed *to)
{
    double work = fmax(1, to->work - from->work);
    return (Price){(to->seconds - from->seconds) / work, hypot(from->scatter, to->scatter) / work,
                   (from->work + to->work) / 2};
}

static double among_the_runs(const Timings *runs, double work)
{
    const Timed *from = runs->at;
    if (work <= from->work)
        return from->seconds * fmax(0.5, work / from->work);
    while (from[1].work < work)
        from++;
    return from->seconds + price_between(from, from + 1).seconds * (work - from->work);
}

/* The last run with at most half of the largest's added work. */
static const Timed *middle_of(const Timings *runs)
{
    const Timed *first = runs->at, *last = first + runs->count - 1, *middle = last - 1;
    while (middle > first + 1 && middle->work - first->work > (last->work - first->work) / 2)
        middle--;
    return middle;
}

static double amount_in(const Timed *run, CostUnit unit)
{
    return (double)profile_measure(run->profile, unit)->total_cost;
}

/* Where the kernel's work outgrows the program's, it may rule the time later; and if the price
 * rises already, that is taken to be why. */
static void add_kernel_work(Outlook *outlook, const Sweep *sweep, const Timings *runs, Workload at,
                            double work)
{
    const Timed *first = runs->at, *middle = middle_of(runs), *last = first + runs->count - 1;
    Price early = price_between(first, middle), late = price_between(middle, last);
    for (size_t i = 0; i < COUNT_OF(kernel_work); i++) {
        CostUnit unit = kernel_work[i].unit;
        Sweep view = sweep_in_measure(sweep, unit);
        Prediction amount = sweep_all(&view)->count ? forecast_cost(&view, NULL, at)
                                                    : (Prediction){.refusal = "it is lacking"};
        sweep_view_free(&view);
        if (amount.refusal)
            continue;
        double before = (amount_in(middle, unit) - amount_in(first, unit)) /
                        fmax(1, middle->work - first->work);
        double now =
            (amount_in(last, unit) - amount_in(middle, unit)) / fmax(1, last->work - middle->work);
        double extra = amount.cost - amount_in(last, unit) - now * (work - last->work);
        if (now <= LEAST_RISE * before || extra <= 0)
            continue;
        double level = last->seconds + late.seconds * (work - last->work);
        double price = fmin((late.seconds - early.seconds) / (now - before), late.seconds / now);
        outlook->seconds.high = fmax(outlook->seconds.high, level + kernel_work[i].price * extra);
        bool has_begun = (outlook->trend == TIME_OUTGROWS || outlook->trend == TIME_WAITS) &&
                         price <= 8 * kernel_work[i].price;
        price = has_begun ? price : fmin(kernel_work[i].price / 10, fmax(0, late.seconds) / now);
        if (!has_begun && level + price * extra < LEAST_RISE * outlook->seconds.cost)
            continue;
        outlook->trend = TIME_IN_KERNEL;
        outlook->seconds.cost = level + price * extra;
        outlook->seconds.high = fmax(outlook->seconds.high, outlook->seconds.cost);
    }
}

/* A cache's effect levels off, so a third of its trend is expected; waiting goes on as it began. */
static Outlook beyond_the_runs(const Timings *runs, const Prediction *work, bool is_of_instructions)
{
    static const double TRUSTED_ERROR = 0.15;
    const Timed *first = runs->at, *middle = middle_of(runs), *last = first + runs->count - 1;
    Price all = price_between(first, last), early = price_between(first, middle),
          late = price_between(middle, last);
    Outlook outlook = {0};
    double price = late.error < TRUSTED_ERROR * late.seconds ? late.seconds : all.seconds;
    double least = fmax(0, fmin(price, all.seconds) - all.error),
           most = fmax(price, all.seconds) + all.error;
    if (all.seconds < 2 * all.error) {
        outlook.trend = is_of_instructions ? TIME_TOO_SHORT : TIME_FOLLOWS;
        most = fmax(0, all.seconds) + 2 * all.error;
        most = is_of_instructions ? fmin(most, MOST_PRICE) : most;
        price = is_of_instructions ? fmin(USUAL_PRICE, most / 2) : 0;
        least = is_of_instructions ? fmin(LEAST_PRICE, price) : 0;
    } else if (!is_of_instructions ||
               late.seconds - late.error > LEAST_RISE * (fmax(0, early.seconds) + early.error)) {
        const NativeRuns *native = &last->profile->run.native;
        outlook.trend = 2 * native->processor < native->median ? TIME_WAITS : TIME_OUTGROWS;
        double power = log(late.seconds / fmax(early.seconds, early.error)) /
                       log((late.work - first->work / 2) / (early.work - first->work / 2));
        double rise = pow((work->cost + last->work) / 2 / late.work, CLAMP(power, 0, 2));
        price = late.seconds * (outlook.trend == TIME_WAITS ? rise : cbrt(rise));
        most = (late.seconds + late.error) * rise;
    }
    outlook.seconds = (Prediction){.cost = last->seconds + price * (work->cost - last->work),
                                   .low = last->seconds + least * fmax(0, work->low - last->work),
                                   .high = last->seconds + most * (work->high - last->work)};
    return outlook;
}

static bool follows_a_line(const Timings *runs)
{
    const Timed *first = runs->at;
    Price price = price_between(first, first + runs->count - 1);
    LIST_EACH (run, *runs)
        if (fabs(first->seconds + price.seconds * (run->work - first->work) - run->seconds) >
            MISFIT * run->seconds + 2 * run->scatter)
            return false;
    return true;
}

/* The slowest rank is what the others wait for. */
static Sweep work_in(const Sweep *sweep)
{
    Sweep slowest = sweep_in_measure(sweep, COST_SLOWEST_RANK);
    return sweep_all(&slowest)->count ? slowest : sweep_in_measure(sweep, (CostUnit)ANY_MEASURE);
}

/* As with more threads, where the time falls while the work stays. It falls at best in proportion.
 */
static Outlook of_falling_time(const Timings *by_workload, double workload)
{
    const Timed *last = &by_workload->at[by_workload->count - 1];
    double best = last->seconds * last->work / workload;
    return (Outlook){
        {.cost = last->seconds, .low = best, .high = fmax(last->seconds, by_workload->at->seconds)},
        TIME_OF_ITS_OWN};
}

static Outlook outlook_for(const Sweep *sweep, Workload at)
{
    static const double LEAST_CHANGE = 1.02; /* of the instructions, for them to explain anything */
    Sweep view = work_in(sweep);
    const SweepRuns *all = sweep_all(&view);
    Prediction work = forecast_cost(&view, NULL, at);
    const Timed smallest = timed_of(all->at->profile, 0),
                largest = timed_of(all->at[all->count - 1].profile, 0);
    bool falls = largest.seconds + 2 * largest.scatter < smallest.seconds - 2 * smallest.scatter;
    bool is_of_instructions =
        sweep->grid.count || (!falls && (double)largest.profile->total_cost >=
                                            LEAST_CHANGE * (double)smallest.profile->total_cost);
    if (!is_of_instructions)
        work = (Prediction){.cost = at.values[0], .low = at.values[0], .high = at.values[0]};
    Timings runs = {0};
    double *seconds = g_new(double, all->count);
    for (size_t i = 0; i < all->count; i++) {
        LIST_PUSH(runs, timed_of(sweep_all(sweep)->at[i].profile,
                                 (double)(is_of_instructions ? all->at[i].profile->total_cost
                                                             : all->at[i].workload)));
        seconds[i] = runs.at[i].seconds;
    }
    sweep_view_free(&view);
    LIST_SORT(runs, by_work);
    Outlook outlook = {.seconds = work};
    if (sweep->grid.count && !follows_a_line(&runs)) {
        outlook = (Outlook){forecast_figure(sweep, seconds, at), TIME_OF_ITS_OWN};
    } else if (!work.refusal && work.cost <= runs.at[runs.count - 1].work) {
        outlook.seconds.cost = outlook.seconds.low = outlook.seconds.high =
            among_the_runs(&runs, work.cost);
    } else if (!is_of_instructions && falls) {
        outlook = of_falling_time(&runs, work.cost);
    } else if (!work.refusal) {
        outlook = beyond_the_runs(&runs, &work, is_of_instructions);
        add_kernel_work(&outlook, sweep, &runs, at, work.cost);
    }
    LIST_FREE(runs);
    g_free(seconds);
    return outlook;
}

/* Of a usual run's time over the least; the geometric mean. */
static double usual_delay(const Sweep *sweep)
{
    double logarithms = 0;
    SWEEP_EACH (run, sweep)
        logarithms +=
            log((double)run->profile->run.native.median / (double)run->profile->run.native.least);
    return exp(logarithms / (double)sweep_all(sweep)->count);
}

static bool data_grows(const Sweep *sweep)
{
    const SweepRuns *runs = sweep_all(sweep);
    return (double)runs->at[runs->count - 1].profile->run.native.resident >
           LEAST_RISE * (double)runs->at->profile->run.native.resident;
}

Prediction forecast_seconds(const Sweep *sweep, const Routine *routine, Workload at)
{
    enum { PRICES_DIFFER = 3 }; /* between the routines of one program, by up to this factor */
    Outlook outlook = outlook_for(sweep, at);
    Prediction seconds = outlook.seconds;
    double decades = decades_beyond_runs(sweep, at), delay = usual_delay(sweep);
    seconds.low = fmin(seconds.low, seconds.cost) / (1 + DAILY_MARGIN);
    seconds.high =
        fmax(seconds.high, seconds.cost) * delay * (1 + DAILY_MARGIN + CACHE_MARGIN * decades);
    seconds.cost *=
        delay *
        (1 + (outlook.trend == TIME_FOLLOWS && data_grows(sweep) ? CACHE_COST * decades : 0));
    const NativeRuns *largest =
        &sweep_all(sweep)->at[sweep_all(sweep)->count - 1].profile->run.native;
    if (routine && (outlook.trend >= TIME_IN_KERNEL || 2 * largest->processor < largest->median))
        seconds.refusal = "the run's time is not spent on its instructions";
    if (routine && !seconds.refusal) {
        Prediction own = forecast_cost(sweep, routine, at), whole = forecast_cost(sweep, NULL, at);
        double share = fmin(1, own.cost / whole.cost);
        seconds = (Prediction){
            own.refusal ? own.refusal : whole.refusal, share * seconds.cost,
            share / (share + PRICES_DIFFER * (1 - share)) * seconds.low,
            PRICES_DIFFER * share / (PRICES_DIFFER * share + 1 - share) * seconds.high, own.growth};
    }
    seconds.cost = fmin(seconds.cost, PREDICTION_CEILING);
    seconds.low = fmin(seconds.low, PREDICTION_CEILING);
    seconds.high = fmin(seconds.high, PREDICTION_CEILING);
    return seconds;
}

TimeTrend time_trend(const Sweep *sweep, Workload at)
{
    return outlook_for(sweep, at).trend;
}
