/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The figures of one measure in the page's data: of the runs, routines, lines and calls, and how
 * they have changed. assets/data.js calls them `Figures`. */
#ifndef APROF_RENDER_PAGE_FIGURES_H
#define APROF_RENDER_PAGE_FIGURES_H

#include "render/page/maker.h"

/* The last version is shown. Its routines are in the order of the page's ids, and in a further
 * measure those that have none of it are null. */
json_t *page_figures(PageMaker *maker, const Versions *versions);

#endif
