/* What page_data() is made of. Each part has a budget, which goes to the costliest routines first,
 * so the page of a large program stays under 10 MB; the page says what was left out. */
#ifndef APROF_RENDER_PAGE_PARTS_H
#define APROF_RENDER_PAGE_PARTS_H

#include "render/chart/chart.h"
#include "render/page/page.h"

/* ---- Datasets, in page_datasets.c */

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

/* ---- Source files, in page_source.c */

typedef struct PageSource PageSource;

PageSource *page_source_new(void);

/* [file, line], or null for NULL. The text around the place will be in the page. */
json_t *page_place(PageSource *source, const Place *place);

/* The routine's cost by line; null once the budget is spent. */
json_t *page_lines(PageSource *source, const Routine *routine);

/* The files named so far, with their text unless `read` is NULL. Frees `source`. */
json_t *page_files(PageSource *source, ReadSource read, const Run *run);

/* ---- Calls, in page_calls.c. Routines are named by their ids. */

json_t *page_edges(PageSource *source, const Profile *profile);
json_t *page_contexts(const Profile *profile);

#endif
