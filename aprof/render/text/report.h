/* The report: the findings, then a table of routines, one routine in detail, or a breakdown.
 * docs/report.md describes what it shows. */
#ifndef APROF_RENDER_TEXT_REPORT_H
#define APROF_RENDER_TEXT_REPORT_H

#include "analysis/tables/breakdown.h"
#include "render/text/findings.h"

typedef enum { SORT_COST, SORT_SELF, SORT_CALLS, SORT_SIZE, SORT_GROWTH, SORT_NAME } SortKey;
extern const char *const report_sort_names[]; /* by SortKey, ended by NULL */

/* All zeros is every routine, as text. */
typedef struct {
    Format format;
    Grouping by;
    SortKey sort;
    size_t top;                /* the most rows in a table; 0 for all */
    const GPtrArray *routines; /* only these; a single one is shown in detail */
    const char *object;        /* only routines of the objects that match this glob */
    double min_share;
    json_t *left_out; /* for the JSON of a sweep: the runs that failed */
} ReportOptions;

/* `sweep` holds the same runs by workload; it may be NULL or empty. */
void report_print(FILE *out, const Profile *profile, const Sweep *sweep,
                  const ReportOptions *options);

#endif
