/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The sentences that only a sweep's finding has. Each adds its own, or none. Texts are not escaped.
 */
#ifndef APROF_RENDER_VERDICTS_SWEEP_STORY_H
#define APROF_RENDER_VERDICTS_SWEEP_STORY_H

#include "analysis/findings/finding.h"

void add_sweep_evidence(GStrvBuilder *sentences, const Finding *finding);

/* When it overtakes the rest, its seconds, and the other measures that show it. */
void add_sweep_outlook(GStrvBuilder *sentences, const Finding *finding);

const char *
workload_word(const Finding *finding); /* "the workload", or its parameter; not a copy */

#endif
