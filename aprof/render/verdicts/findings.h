/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Findings as reports print them, and as JSON. The caller frees every result. Texts are not
 * escaped. */
#ifndef APROF_RENDER_VERDICTS_FINDINGS_H
#define APROF_RENDER_VERDICTS_FINDINGS_H

#include "analysis/findings/findings.h"
#include "render/formats/table.h"
#include "render/verdicts/story.h"

/* What to say when there is no finding: that, and what could not be judged. */
char *findings_all_clear(const Findings *findings);

char *how_to_settle(const Findings *findings); /* its leads, of which it must have one */

json_t *findings_json(const Findings *findings, const FindingList *list);
/* With the line of its loop, if `read` can get that. */
void finding_print(FILE *out, Format format, const Findings *findings, const Finding *finding,
                   ReadSource read);
void all_clear_print(FILE *out, Format format, const Findings *findings);

/* For people only: the findings, and then the first leads in brief. */
void findings_print(FILE *out, Format format, const Findings *findings, ReadSource read);

#endif
