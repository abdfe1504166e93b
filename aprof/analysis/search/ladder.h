/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The native timings of one shape at several sizes, and which size to time next. Time only says
 * where to look: it never makes a finding. */
#ifndef APROF_ANALYSIS_SEARCH_LADDER_H
#define APROF_ANALYSIS_SEARCH_LADDER_H

#include "analysis/growth/fit.h"
#include "analysis/inputs/shape.h"

enum { MOST_TIMINGS = 20 };

typedef enum {
    RUN_ACCEPTED, /* it exited as on the sample, or with a status that is allowed */
    RUN_REFUSED,  /* with any other */
    RUN_CRASHED,
    RUN_OUT_OF_TIME,
    RUN_OUT_OF_MEMORY,
} Ending;

typedef struct {
    uint64_t n;
    double seconds; /* of processor time, beyond that for the sample itself */
    Ending ending;
    int code; /* the exit status, or the signal of a crash */
} Timing;

static inline bool timing_is_whole(const Timing *timing)
{
    return timing->ending <= RUN_REFUSED;
}

typedef struct {
    Shape shape;
    bool is_thorough; /* a run that is too quick to tell anything is followed by other sizes */
    double visible;   /* the least seconds that stand clear of the noise */
    size_t count;
    Timing timings[MOST_TIMINGS];
} Ladder;

/* The size to time next, given at least one timing; or 0 once there is a verdict. */
uint64_t ladder_next(const Ladder *ladder);

/* The power of n by which its time grows, if that looks worse than n log n; else 0. */
double ladder_suspicion(const Ladder *ladder);

/* The run at the largest size that was whole, and under any that was not; or NULL. */
const Timing *ladder_top(const Ladder *ladder);
const Timing *ladder_fault(const Ladder *ladder); /* the smallest that was not whole, or NULL */

/* Whether it crashed, or passed a limit with no rise before it that a sweep could show. */
bool ladder_has_fault(const Ladder *ladder);

/* Whether so few copies are slow that it may be exponential. */
bool ladder_is_explosive(const Ladder *ladder);

/* For a time that is known to grow as `fit`: the next size to time on the way to `seconds`, with
 * room for two more timings; or 0. Then the size at which it gets there, or 0 if it was seen not
 * to. */
uint64_t ladder_next_towards(const Ladder *ladder, const Fit *fit, double seconds);
double ladder_size_at(const Ladder *ladder, const Fit *fit, double seconds);

/* Whether the time has ceased to grow faster than n log n at the top. */
bool ladder_levels_off(const Ladder *ladder);

enum { SWEEP_SIZES = 4 };
void ladder_sweep_sizes(const Ladder *ladder, uint64_t sizes[SWEEP_SIZES]); /* rising */

#endif
