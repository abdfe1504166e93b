/* Which routines or parts a report shows, in what order, and the row of each. */
#ifndef APROF_RENDER_TEXT_SELECTION_H
#define APROF_RENDER_TEXT_SELECTION_H

#include "render/text/report.h"

typedef struct {
    FILE *out;
    const Profile *profile;
    const Sweep *sweep; /* NULL without one */
    const ReportOptions *options;
} Report;

typedef struct {
    const Report *report;
    GPtrArray *items; /* to show: routines, or with --by, parts */
    size_t matching;  /* how many passed the filters, before --top */
    bool detailed;    /* it is the one routine that was asked for */
} Selection;

Selection selection_of(const Report *report); /* the caller frees `items` */
RowStream selection_rows(const Selection *selection);

#endif
