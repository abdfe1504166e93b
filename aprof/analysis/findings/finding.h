/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A finding is growth worse than n log n that was seen, with the code that causes it. A lead is the
 * same, where the run leaves a doubt. Both name the two ends of the cause:
 *
 *   entry ... caller --edge--> ... routine ... landing
 *
 * `caller` holds the repetition that multiplies, and `routine` the scan that it repeats. */
#ifndef APROF_ANALYSIS_FINDINGS_FINDING_H
#define APROF_ANALYSIS_FINDINGS_FINDING_H

#include "analysis/growth/sweep.h"
#include "profile/parts.h"

/* What shows it, and so which chart. */
typedef enum {
    FINDING_RAMP,     /* each call along `edge` costs more than the last, or less */
    FINDING_RESCAN,   /* each call along `edge` reads the same data again */
    FINDING_LOOP,     /* either of those, in the rounds of a loop around another loop */
    FINDING_CURVE,    /* the tuples of `measured` */
    FINDING_WORKLOAD, /* the self cost of `measured` over a sweep */
} FindingKind;

/* Why it is only a lead. */
typedef enum {
    DOUBT_NONE,
    DOUBT_SMALL,     /* it is a small part of the run */
    DOUBT_BRIEF,     /* it went on for too few items */
    DOUBT_MILD,      /* it grows too slowly to tell from a table or a window that is filling */
    DOUBT_BOUNDED,   /* it starts over so often, or stays level so long, that it may have a limit */
    DOUBT_RECURSION, /* a recursion makes very many calls over little data */
    DOUBT_LEVEL,     /* the same data is reread, but may be of a fixed size */
    DOUBT_TRACING,   /* an interpreter may do that work only while it is traced */
} Doubt;

typedef enum { TREND_LEVEL, TREND_RISING, TREND_FALLING } Trend;

/* Another part of the run in which a finding's cause shows. */
typedef struct {
    const Part *part;
    const Place *place; /* of the loop there, or NULL */
} Echo;

typedef struct Finding {
    FindingKind kind;
    Doubt doubt;
    Growth growth; /* has one class, and no coefficients but an exponential's base */
    double cost;   /* of the growing part alone */
    double share;  /* that, over the cost of `profile` */

    const Profile *profile; /* that it points into: its part's, its measure's, or the run's */
    const Sweep *sweep;     /* that shows it, in its measure; or NULL */
    const struct Finding *next_view; /* the same cause in another measure or parameter; or NULL */
    double seconds;   /* that the growing part takes natively in the largest run; 0 if unknown */
    const Part *part; /* NULL if it was judged in the whole run */
    double run_cost;  /* of the growing part in the whole run, as far as that is known */
    Echo echoes[PARTS_PER_CAUSE - 1]; /* the costliest; the unused ones have no part */

    const Routine *caller;   /* NULL if the loop is in `routine`, and calls nothing that matters */
    const Edge *edge;        /* the repeated call; NULL with `caller` */
    const Place *place;      /* of that call, or else of the inner loop; NULL without lines */
    const Routine *routine;  /* in a standard library only if the loop calls into that */
    const Place *scan_place; /* in `routine`, or NULL */
    const Edge *scan_edge;   /* if the scan is left to a library: the call of it by `routine` */
    const Routine *landing;  /* where the instructions are spent */
    const Routine *entry;    /* the nearest routine of the user's program, or NULL */
    const Edge *entry_edge;  /* its call towards the loop; NULL if it holds the loop itself */
    const Edge *other_edge; /* another call in the same loop that holds much of the cost; or NULL */
    double other_cost;

    /* From one run. */
    Trend trend;               /* of the cost from one execution to the next */
    double executions, items;  /* in all, and in one run of the loop */
    double cells;              /* that the longest executions read again */
    const Loop *outer, *inner; /* for FINDING_LOOP, where their history was kept; or NULL */

    /* From a curve or a sweep. */
    const Routine *measured;
    double takeover; /* the workload at which it outgrows the rest of the run; 0 if unknown */
} Finding;

typedef LIST(Finding) FindingList;

typedef struct {
    const Profile *profile;  /* that was judged: of a sweep, the largest run */
    const Sweep *sweep;      /* NULL unless the runs were judged against their workload */
    FindingList list, leads; /* the likeliest first */
    FindingList
        joined; /* findings at loops of their own, which are told under another with their scan */
    LIST(const Routine *) unjudged; /* costly routines with too little evidence, costliest first */
    GPtrArray *sweeps, *views;      /* own what the findings point at; or NULL */
} Findings;

/* The findings as if they were all of this one's measure and parameter. It owns nothing. */
static inline Findings findings_around(const Findings *findings, const Finding *finding)
{
    return (Findings){finding->sweep ? finding->profile : findings->profile,
                      .sweep = finding->sweep};
}

/* The routine that holds the loop: `caller`, or else `routine`. */
static inline const Routine *finding_owner(const Finding *finding)
{
    return finding->caller ? finding->caller : finding->routine;
}

#endif
