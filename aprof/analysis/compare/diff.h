/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The differences between two or more profiles: one row for each routine, file, line or inlined
 * function, with its amount in each profile. The first profile is "old" and the last is "new".
 * docs/comparing.md describes the methods. */
#ifndef APROF_ANALYSIS_COMPARE_DIFF_H
#define APROF_ANALYSIS_COMPARE_DIFF_H

#include "analysis/growth/version.h"
#include "analysis/tables/breakdown.h"

typedef enum { DIFF_DELTA, DIFF_RATIO, DIFF_WEIGHTED } DiffMethod;
extern const char *const diff_method_names[]; /* by DiffMethod, ended by NULL */

/* What is compared, as in --metric. Files, lines and inlined functions have only the first. */
typedef enum {
    QUANTITY_SELF,
    QUANTITY_COST,
    QUANTITY_CALLS,
    QUANTITY_SIZE,
    QUANTITY_THREAD_INPUT,
    QUANTITY_KERNEL_INPUT,
    QUANTITIES,
} Quantity;
extern const char *const quantity_names[]; /* by Quantity, ended by NULL */

typedef struct {
    DiffMethod method; /* DIFF_WEIGHTED needs the versions' weights */
    Quantity quantity;
    Grouping by;
    const GPtrArray *chosen; /* only these routines, from any of the versions; NULL for all */
} DiffOptions;

/* A row's part of one version. */
typedef struct {
    uint64_t amounts[QUANTITIES];
    uint64_t amount;        /* the one that the options chose */
    const Routine *routine; /* the costliest of the row's routines; NULL if the version has none */
    const Place *place;     /* or NULL */
} Sample;

typedef enum { CHANGE_UNKNOWN, CHANGE_NONE, CHANGE_BETTER, CHANGE_WORSE } GrowthChange;
extern const char *const growth_change_names[]; /* NULL unless it is better or worse */

typedef struct {
    char *name;
    char *key;
    Sample *old, *new; /* the ends of `samples` */
    long double value; /* by the method; infinite for a ratio to nothing */

    /* For routines only. Two classes that the data cannot tell apart count as no change, and so
     * do two whose measured costs keep in step. */
    GrowthChange growth_change;
    Growth old_growth, new_growth;
    bool against_workload; /* or else against the calls' input sizes */

    Sample samples[]; /* one for each version */
} DiffRow;

typedef struct {
    const Versions *versions;
    const Version *old, *new;
    DiffOptions options;
    GPtrArray *rows;      /* of `DiffRow *`, worst first */
    GHashTable *routines; /* the set of the routines that were taken, of all versions */
    DiffRow *total;       /* of the whole runs, whatever was chosen */
} Diff;

/* There must be at least two versions, and they must outlive the result. */
Diff diff_of(const Versions *versions, const DiffOptions *options);
void diff_free(Diff *diff);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Diff, diff_free)

/* What an old amount would be now if nothing had changed: under DIFF_WEIGHTED, it is scaled. */
long double diff_expected(const Diff *diff, uint64_t old);

/* How far the new amount is over the expected one: 0.1 for 10%. Infinite if 0 was expected. */
double diff_excess(const Diff *diff, const DiffRow *row);

/* How far sampling alone may set the new amount apart from the expected one; 0 for exact counts. */
double diff_error(const Diff *diff, const DiffRow *row);
bool diff_is_within_error(const Diff *diff, const DiffRow *row);

/* The greatest share of a whole run that the row has in any version. */
double diff_share(const Diff *diff, const DiffRow *row);

/* Whether its class of growth has changed, in a routine that was chosen or matters to a run. */
bool diff_growth_change_matters(const Diff *diff, const DiffRow *row);

#endif
