/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A finding is growth worse than n log n that matters to the run, with the code that causes it. */
#ifndef APROF_ANALYSIS_FINDINGS_FINDING_H
#define APROF_ANALYSIS_FINDINGS_FINDING_H

#include "analysis/growth/sweep.h"

/* What the evidence is, and so which chart shows it. */
typedef enum {
    FINDING_RAMP,     /* `edge`: each call gets more input than the last, or less */
    FINDING_RESCAN,   /* `edge`: as many calls as there are items, each over all of them */
    FINDING_LOOP,     /* the loops of `routine`: an inner one lengthens with the outer one */
    FINDING_CURVE,    /* the tuples of `measured` */
    FINDING_WORKLOAD, /* the self cost of `routine` over the sweep */
} FindingKind;

extern const char *const finding_kind_names[];

typedef struct {
    FindingKind kind;
    const Routine *routine; /* where the cost lands */
    const Routine *caller;  /* whose loop repeats it; NULL if the loop is in `routine` */
    const Edge *edge;       /* the repeated call, made by `caller`; or NULL */
    const Place *place;     /* of that call, or else the costliest line; NULL without lines */
    const Routine *entry;   /* the nearest routine of the user's program, or NULL */
    const Edge *entry_edge; /* its call towards the loop; NULL if it holds the loop itself */
    const Edge *exit_edge;  /* below `edge`: the last call that the user's code makes, or NULL */
    const Place
        *inner_place; /* below `edge`: the costliest line of `routine`, if it is the user's */
    const Routine *measured; /* for FINDING_CURVE and FINDING_WORKLOAD: whose curve shows it */
    Growth growth;           /* at least one class; coefficients only where `points` is not 0 */
    double share;            /* of the run's cost: the part that grows so */
    double rounds, steps;    /* for FINDING_LOOP: of the outer loop, and of the inner one in all */
    enum { SHAPE_LEVEL, SHAPE_RISING, SHAPE_FALLING } shape; /* of the work from round to round */
    bool by_cost; /* for FINDING_RAMP: the calls get costlier, but read no more */
} Finding;

typedef struct {
    const Profile *profile;         /* that the findings point into: of a sweep, the largest run */
    const Sweep *sweep;             /* NULL unless the runs were judged against their workload */
    LIST(Finding) list;             /* the greatest share first */
    LIST(const Routine *) unjudged; /* costly routines with too little evidence, costliest first */
} Findings;

/* The routine that holds the loop: `caller`, or else `routine`. */
const Routine *finding_owner(const Finding *finding);

/* How often one run saw that loop go round; 0 where the evidence is a curve or a sweep. */
double finding_rounds(const Finding *finding);

#endif
