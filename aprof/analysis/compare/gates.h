/* The gates that fail a build: on an amount that rose too far, and on growth that got worse.
 * They judge a diff by routine, which must outlive the result. */
#ifndef APROF_ANALYSIS_GATES_H
#define APROF_ANALYSIS_GATES_H

#include "analysis/compare/diff.h"
#include "analysis/findings/findings.h"

typedef struct {
    bool on_amount, on_growth;
    double limit; /* of the rise: 0.05 for 5% */
} GateOptions;

typedef enum {
    BREACH_TOTAL,     /* the whole run rose by `excess` */
    BREACH_ROUTINE,   /* `row` did */
    BREACH_NEWCOMERS, /* the new ones among the chosen routines add `excess`; `row` adds most */
    BREACH_GROWTH,    /* `row` has a worse class */
    BREACH_FINDING,   /* the old version lacks `finding`, or has it in a milder class */
} BreachKind;

typedef struct {
    BreachKind kind;
    const DiffRow *row;
    const Finding *finding;
    double excess;
} Breach;

typedef struct {
    const Diff *diff;
    GateOptions options;
    LIST(Breach) breaches;
    size_t judged;     /* how many routines show their growth in both versions */
    Findings findings; /* of the new version */
} Gates;

Gates gates_of(const Diff *diff, const GateOptions *options);
void gates_free(Gates *gates);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Gates, gates_free)

#endif
