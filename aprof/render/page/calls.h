/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Edges and contexts in the page's data: the costliest, up to a budget. Routines are named by id.
 */
#ifndef APROF_RENDER_PAGE_CALLS_H
#define APROF_RENDER_PAGE_CALLS_H

#include "render/page/source.h"

json_t *page_edges(PageSource *source, const Profile *profile);
json_t *page_contexts(const Profile *profile);

#endif
