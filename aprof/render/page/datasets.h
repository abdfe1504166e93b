/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The charts' datasets in the page's data. Their rows have a budget, which goes to the costliest
 * routines first. */
#ifndef APROF_RENDER_PAGE_DATASETS_H
#define APROF_RENDER_PAGE_DATASETS_H

#include "analysis/growth/version.h"
#include "render/chart/chart.h"
#include "render/formats/table.h"

enum { PAGE_MOST_ROWS = 1000 }; /* about one to a pixel */

typedef struct {
    json_t *forms;    /* the lists of column names, which datasets refer to by number */
    size_t most_rows; /* in the dataset of tuples of a cheap routine */
} PageDatasets;

/* Shares out one part in `thrift` of the budget among the routines of these versions. */
void page_datasets_plan(PageDatasets *datasets, const Versions *versions, size_t thrift);

json_t *page_dataset(PageDatasets *datasets, const Dataset *dataset);
json_t *page_datasets_of_routine(PageDatasets *datasets, const Version *version,
                                 const Routine *routine);

/* The whole run's cost along one parameter, or NULL. */
json_t *page_dataset_of_sweep(PageDatasets *datasets, const Version *version, size_t axis);

size_t page_number_in(json_t *list, json_t *item); /* its position, once it has been added if new */

/* What the page needs to draw each kind of chart, and the bounds that it offers for ratios. */
json_t *page_chart_kinds(void);
json_t *page_bounds(void);

#endif
