/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The calls in the page's data: edges, contexts, and the paths of the flame graph. Each has the
 * costliest, up to a budget. `profile` is the page's, or one of its measures. */
#ifndef APROF_RENDER_PAGE_CALLS_H
#define APROF_RENDER_PAGE_CALLS_H

#include "render/page/maker.h"

json_t *page_edges(PageMaker *maker, const Profile *profile);
json_t *page_contexts(const PageMaker *maker, const Profile *profile);
json_t *page_flame(const PageMaker *maker, const Profile *profile);

#endif
