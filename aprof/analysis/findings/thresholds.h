/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Every threshold that a finding depends on, with its reason. tests/analysis/test_thresholds.py
 * tries each from both sides. */
#ifndef APROF_ANALYSIS_FINDINGS_THRESHOLDS_H
#define APROF_ANALYSIS_FINDINGS_THRESHOLDS_H

/* How steep. Steepness is the power of n by which the cost of one more item rises: 0 for linear
 * work, under 0.2 for n log n, 0.5 for n^1.5, 1 for n^2 and 2 for n^3. */
static const double MILD = 0.3;  /* the least that counts as growth */
static const double STEEP = 0.7; /* from here it is quadratic; below, it may be a window filling */
static const double CUBIC = 1.5; /* halfway to n^3 */
static const double EXPONENTIAL = 3.5;  /* beyond n^4 */
static const double WIDE_RANGE = 16;    /* of workloads, over which mild growth is believed */
static const double SEED_WOBBLE = 0.25; /* by which hash seeds may move a script's marginal cost */

/* How large. */
static const double LEAST_SHARE = 0.05;       /* of a run; real programs have many small oddities */
static const double LEAST_SWEEP_SHARE = 0.01; /* a sweep has seen it grow, so less will do */

static const double LEAST_COST =
    40000; /* a few hundred items, squared; a lead needs MANY times it */
static const double FEWEST_LEAD_ITEMS = 20; /* fewer fall in order by chance */
static const double FEWEST_ITEMS = 200; /* a program's own keywords or options are nearly so many */
static const double TABLE_ITEMS = 256;  /* and many a fixed table has one for each byte's value */
static const double PACE =
    32; /* a square costs n^2 over this, even in vectors; a hash table, less */
static const double SCRIPT_STEP = 64; /* a traced line costs so many steps of a native loop */
static const double LARGE_DATA = 512; /* cells that each execution rereads, for a lead */
static const double INTERPRETER_CELLS =
    4096; /* any loop of a script rereads up to so many, such as Python's small integers */
static const double TOLERANCE =
    0.01; /* two counts, or a curve and its points, agree this closely */

/* In the further measures, whose costs rise in steps as tables and buffers double. */
static const double LEAST_BYTES = 64e3;        /* a buffer or two */
static const double FEWEST_SYSTEM_CALLS = 500; /* a program's start makes nearly so many */
static const double STEADY = 0.25; /* how far the growing part may differ between two steps */

/* Whether the bins filled in order. */
static const double BEYOND_CHANCE = 4;  /* a bin's streaks, over those that chance makes */
static const double ORDERED_PART = 0.2; /* of a bin in long streaks; less is a warm-up */
static const double PLATEAU = 3;        /* a bin this many times fuller than the last is a limit */
enum { FEWEST_STEPS = 3 }; /* from bin to bin: the cost nearly triples, as no logarithm does */

/* How one thing compares with another. */
static const double MANY = 8; /* so many times more calls, or cells, is a loop over them */
static const double MAIN_PART = 1. / 3; /* a call that carries this much of a cost is on its path */
static const double MOST = 0.75;        /* what holds this much of a cost stands for all of it */
enum { NEAR_LINES = 4 };                /* lines this close are taken for one loop's body */

#endif
