/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Which routines or portions a report shows, in what order, and the row of each. */
#ifndef APROF_RENDER_TEXT_SELECTION_H
#define APROF_RENDER_TEXT_SELECTION_H

#include "analysis/growth/sweep.h"
#include "analysis/tables/breakdown.h"
#include "render/formats/table.h"

typedef enum { SORT_COST, SORT_SELF, SORT_CALLS, SORT_SIZE, SORT_GROWTH, SORT_NAME } SortKey;
extern const char *const report_sort_names[]; /* by SortKey, ended by NULL */

/* With zeros for all but `read_source`, it is every routine, as text. */
typedef struct {
    Format format;
    Grouping by;
    SortKey sort;
    size_t top;                /* the most rows in a table; 0 for all */
    const GPtrArray *routines; /* only these; a single one is shown in detail */
    char *const *objects;      /* only routines of the objects that match one of these globs */
    double min_share;
    bool is_of_one_measure; /* so the others are not spoken of */
    ReadSource read_source;
} ReportOptions;

typedef struct {
    FILE *out;
    const Profile *profile;
    const Sweep *sweep; /* NULL without one */
    const ReportOptions *options;
} Report;

typedef struct {
    const Report *report;
    GPtrArray *items; /* to show: routines, or with --by, portions */
    size_t matching;  /* how many passed the filters, before --top */
    bool detailed;    /* it is the one routine that was asked for */
} Selection;

Selection selection_of(const Report *report); /* the caller frees `items` */
RowStream selection_rows(const Selection *selection);

#endif
