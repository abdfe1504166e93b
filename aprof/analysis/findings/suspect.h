/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A suspect is a place where cost was seen to grow, or data to be read again. One cause shows at
 * many places, all along its path of calls; blame.h leads each back to it. */
#ifndef APROF_ANALYSIS_FINDINGS_SUSPECT_H
#define APROF_ANALYSIS_FINDINGS_SUSPECT_H

#include "analysis/findings/finding.h"

typedef struct {
    Finding finding;              /* until it is blamed, `routine` is where it was seen */
    const Repetition *repetition; /* that shows it; NULL for a curve or a sweep */
    double execution;             /* the cost of one of its longest */
    bool scatters;                /* their costs differ, as those of searches do */
    bool is_innocent;             /* it looks alike, but reads fresh data or has met a limit */
} Suspect;

typedef LIST(Suspect) Suspects;

/* The suspects of a run or a sweep, and what blame needs to ask of their source. */
typedef struct Evidence {
    const Profile *profile; /* of a sweep, the largest run */
    const Sweep *sweep;     /* or NULL */
    Suspects suspects;

    /* How much of a cost like the suspect's runs along the edge, in calls that are repeated. */
    double (*along)(const struct Evidence *, const Suspect *, const Edge *);
} Evidence;

/* Each adds the suspects that may be a part of a cost of `least`, and sets `along`. One run has the
 * bins of each repetition and the tuples of each routine; a sweep, each line's own cost. */
void read_one_run(Evidence *evidence, double least);
void read_sweep(Evidence *evidence, double least);

/* The growing part of a line's cost over a sweep; without a line, of the routine's self cost. */
double growing_cost(const Sweep *sweep, const Routine *routine, const LineCost *line);

/* The cost of an item may wobble, as with the length of keys, so that only some of a square's lines
 * show it at every step. If the repeated call as a whole outgrows the workload at each, and is a
 * square from end to end, that tells.
 */
double cost_with_uneven_lines(const Sweep *sweep, const Finding *finding);

/* Whether it is only the copying of a buffer that doubles, met at an unlucky point of its steps. */
bool is_only_doubling(const Sweep *sweep, const Finding *finding);

/* The native seconds of the finding's cost in the largest run; 0 if the runs do not tell. */
double seconds_of(const Sweep *sweep, const Finding *finding);

/* The workload at which the finding's cost equals that of the rest of the run. */
double takeover_of(const Sweep *sweep, const Finding *finding);

#endif
