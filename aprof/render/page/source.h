/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Source files in the page's data: the lines that the profile names, their costs, and the text
 * around them. Both lines and text have a budget, which goes to whatever is named first. */
#ifndef APROF_RENDER_PAGE_SOURCE_H
#define APROF_RENDER_PAGE_SOURCE_H

#include "render/formats/table.h"

typedef struct PageSource PageSource;

PageSource *page_source_new(void);

/* [file, line], or null for NULL. The text around the place will be in the page. */
json_t *page_place(PageSource *source, const Place *place);

/* The routine's cost by line; null once the budget is spent. */
json_t *page_lines(PageSource *source, const Routine *routine, CostUnit unit);

/* The same, but only for the lines that are shown around the place, and whatever the budget. */
json_t *page_lines_near(PageSource *source, const Routine *routine, CostUnit unit,
                        const Place *middle);

/* The files named so far, with their text unless `read` is NULL. Frees `source`. */
json_t *page_files(PageSource *source, ReadSource read, const Run *run);

#endif
