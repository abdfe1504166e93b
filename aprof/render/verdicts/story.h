/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A finding in sentences. Texts are not escaped. */
#ifndef APROF_RENDER_VERDICTS_STORY_H
#define APROF_RENDER_VERDICTS_STORY_H

#include "analysis/findings/finding.h"

/* A headline, then the evidence, then the other sentences that explain it. The caller frees them.
 */
GStrv finding_lines(const Findings *all, const Finding *finding);

/* Of those members of an InputShape. The caller frees it. */
char *shape_sentence(const char *shape, const char *sample);

/* Why the routine has no source lines, and how to get them; or NULL. The caller frees it. */
char *way_to_lines(const Run *run, const Routine *routine);

/* Neither is a copy, and both are NULL for DOUBT_NONE. */
const char *doubt_name(Doubt doubt);
const char *doubt_sentence(const Finding *lead);

#endif
