/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The gates of aprof diff, which fail a build: on an amount that rose too far, and on growth that
 * got worse. They judge a diff by routine, which must outlive the result. */
#ifndef APROF_ANALYSIS_COMPARE_GATES_H
#define APROF_ANALYSIS_COMPARE_GATES_H

#include "analysis/compare/diff.h"
#include "analysis/findings/findings.h"

typedef struct {
    bool on_amount, on_growth;
    double limit; /* of the rise: 0.05 for 5% */
} GateOptions;

typedef enum {
    FAILURE_TOTAL,      /* the whole run rose by `excess` */
    FAILURE_ROUTINE,    /* `row` did */
    FAILURE_NEWCOMERS,  /* the new ones among the chosen routines add `excess`; `row` adds most */
    FAILURE_GROWTH,     /* `row` has a worse class */
    FAILURE_FINDING,    /* the old version lacks `finding`, or has it in a milder class */
    FAILURE_INCOMPLETE, /* `warning` is of data that the gates would need */
} GateFailureKind;

typedef struct {
    GateFailureKind kind;
    const DiffRow *row;
    const Finding *finding;
    double excess;
    const Warning *warning;
} GateFailure;

typedef struct {
    const Diff *diff;
    GateOptions options;
    LIST(GateFailure) failures;
    size_t judged;     /* how many routines show their growth in both versions */
    Findings findings; /* of the new version */
} Gates;

Gates gates_of(const Diff *diff, const GateOptions *options);
void gates_free(Gates *gates);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Gates, gates_free)

#endif
