/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The data that the page shows; assets/data.js gives its shape. Each part has a budget, so the page
 * of a large program stays under 10 MB, and the page says what was left out. */
#ifndef APROF_RENDER_PAGE_DATA_H
#define APROF_RENDER_PAGE_DATA_H

#include "analysis/search/outcome.h"
#include "render/page/source.h"

/* The last version is shown, and compared with the first if there are two. The findings are its
 * own, or those of `search` unless that is NULL. A NULL `read_source` leaves the source text out.
 */
json_t *page_data(const Versions *versions, const Outcome *search, ReadSource read_source);

#endif
