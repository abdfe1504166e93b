/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The kinds of evidence for a finding. Each function adds candidates to `findings->list`, with the
 * kind, the routines, the edge, the growth, the share and the counts filled in; findings.c then
 * joins those of one cause and drops the small ones. A new kind of finding is one more of these. */
#ifndef APROF_ANALYSIS_FINDINGS_SIGNALS_H
#define APROF_ANALYSIS_FINDINGS_SIGNALS_H

#include "analysis/findings/blame.h"

#include <math.h>

/* Several small candidates can be one cause that matters. */
static const double LEAST_CANDIDATE_SHARE = 0.005;

enum {
    FEWEST_REPEATS = 64, /* under this, even a true square is a small constant */
    /* Work is repeated only if it comes to many times the input that the loop was given. Reading
     * ever longer lines of a file is linear in the file. */
    LEAST_REUSE = 8,
    /* A loop that runs again and again over a few items works on blocks of a fixed size. It counts
     * only if its items far outnumber its runs. */
    LEAST_ITEMS_PER_RUN = 16,
};

void find_repeated_calls(Findings *findings); /* ramps and rescans */
void find_nested_loops(Findings *findings);
void find_steep_curves(Findings *findings);
void find_growth_with_workload(Findings *findings);

static inline double share_of(const Findings *findings, double cost)
{
    return fmin(1, cost / fmax(1, (double)findings->profile->total_cost));
}

static inline Growth growth_of_class(GrowthClass class)
{
    return (Growth){.count = 1, .fits[0].class = class};
}

/* Whether `runs` runs of a loop, with `outer` rounds in all, made as many `inner` steps in each
 * round as a run has rounds; or half as many, as a search or a triangle does. Two counts that
 * agree so closely are hardly two numbers: they are one input's size. */
static inline bool is_square(double inner, double outer, double runs)
{
    double rounds = outer / runs, ratio = inner / outer / rounds;
    /* Loops are off by a few rounds, and the mean of searches that stop at random scatters. */
    double slack = 0.005 + 3 / rounds, scatter = 1.5 / sqrt(outer);
    return rounds >= FEWEST_REPEATS && rounds >= LEAST_ITEMS_PER_RUN * runs &&
           (fabs(ratio - 1) < slack || fabs(2 * ratio - 1) < slack + scatter);
}

/* Whether `rounds` rounds of a loop in `owner`, which read `cells` cells in all and cost `cost`,
 * must have read the same data again. A square image has as many rows as columns too; but either
 * all of it is the owner's input, or none is and the run has paid for making it. */
static inline bool must_reread(const Findings *findings, const Routine *owner, double rounds,
                               double cells, double cost)
{
    CallTotals given = totals_into(owner);
    bool data_was_given = (double)owner->total.size >= cells / rounds;
    return cells >= LEAST_REUSE * (double)given.size_sum &&
           (data_was_given || cells > (double)findings->profile->total_cost - cost);
}

#endif
