/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Findings and leads in the page's data, and the tests and processes that they are in. */
#ifndef APROF_RENDER_PAGE_FINDINGS_H
#define APROF_RENDER_PAGE_FINDINGS_H

#include "analysis/findings/findings.h"
#include "render/page/maker.h"

/* Appends to the members `findings` and `leads`. */
void page_add_findings(PageMaker *maker, json_t *data, const Findings *findings);

json_t *page_parts(const Findings *findings);

#endif
