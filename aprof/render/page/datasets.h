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

PageDatasets page_datasets_new(const Versions *versions); /* the caller owns `forms` */
json_t *page_dataset(PageDatasets *datasets, const Dataset *dataset);
json_t *page_datasets_of_routine(PageDatasets *datasets, const Version *version,
                                 const Routine *routine);
json_t *page_dataset_of_sweep(PageDatasets *datasets, const Version *version); /* or NULL */

/* What the page needs to draw each kind of chart, and the bounds that it offers for ratios. */
json_t *page_chart_kinds(void);
json_t *page_bounds(void);

#endif
