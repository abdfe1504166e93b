/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What has changed since the baseline, in the page's data. */
#ifndef APROF_RENDER_PAGE_CHANGES_H
#define APROF_RENDER_PAGE_CHANGES_H

#include "analysis/findings/findings.h"
#include "render/page/maker.h"

/* The first version's figures against the second's, in the measure that both are in. */
json_t *page_changes(PageMaker *maker, const Versions *versions);

/* The baseline's name and findings, and what has become of each. `findings` are the present ones,
 * which this unjoins. */
json_t *page_baseline(const Version *baseline, Findings *findings);

#endif
