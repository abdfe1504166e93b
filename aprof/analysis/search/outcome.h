/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What a search has found so far: each cause once, and each kind of fault once. */
#ifndef APROF_ANALYSIS_SEARCH_OUTCOME_H
#define APROF_ANALYSIS_SEARCH_OUTCOME_H

#include "analysis/findings/findings.h"
#include "analysis/growth/version.h"
#include "analysis/search/hot_spots.h"
#include "analysis/search/ladder.h"

/* A shape whose sweep showed a new cause. */
typedef struct {
    Ladder ladder;
    Version version;
    Findings findings;  /* only those that were new */
    bool statuses[256]; /* with which the sweep's runs exited */
    double one_second;  /* the n at which a native run takes so long; 0 if it was seen not to */
    GPtrArray *files;   /* that are kept */
    char *folder;       /* for its profiles, or NULL */
    Sweep *stored;      /* with a folder: the version's runs, as they are to be written */
} Discovery;

/* A crash, or a run that passed a limit even at a small size. */
typedef struct {
    Shape shape;
    Timing timing;
    char *how;     /* "was killed by signal 11" */
    char *file;    /* that is kept, or NULL */
    size_t shapes; /* that did the same */
} Fault;

typedef struct {
    LIST(Discovery) discoveries;
    LIST(Fault) faults;
    HotSpots *hot_spots;
    size_t shapes, accepted, runs; /* tried; of those, taken without complaint; and runs in all */
    size_t unprofiled;             /* shapes that looked slow, and for which time ran out */
    double seconds;
    uint64_t seed;
    enum { ENDED_AT_BUDGET, ENDED_BY_SIGNAL, ENDED_WITH_ALL_TRIED } ending;
} Outcome;

Outcome outcome_new(uint64_t seed);
void outcome_free(Outcome *outcome);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Outcome, outcome_free)

/* A search goes by time, and so judges instructions alone. */
static inline Findings findings_of_shape(const Version *version)
{
    return findings_in(version->profile, version->sweep, version->profile->run.cost_unit, 1);
}

/* Of the findings and leads of a sweep, leaves those that are a real part of the run and that no
 * discovery has yet. Returns whether any is left. */
bool outcome_keep_new(const Outcome *outcome, Findings *findings);

/* Takes it over. It replaces any lead for a cause that it has as a finding. */
void outcome_add(Outcome *outcome, const Discovery *discovery);

/* Adds the sweep of an earlier search's discovery, which it takes over, with the same findings. */
void outcome_add_stored(Outcome *outcome, Version version);

size_t outcome_findings(const Outcome *outcome);
Fault *outcome_fault_like(const Outcome *outcome, const Timing *timing); /* or NULL */

void discovery_free(Discovery *discovery);

#endif
