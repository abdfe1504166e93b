/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The sentences of a finding in a script that differ from those for native code. */
#ifndef APROF_RENDER_VERDICTS_SCRIPT_STORY_H
#define APROF_RENDER_VERDICTS_SCRIPT_STORY_H

#include "analysis/findings/finding.h"

/* Whether what the loop repeats is native work of one of the script's lines. */
bool repeats_a_line(const Finding *finding);

/* How often the loop's call was made, or its line was run. It must have an edge. */
uint64_t finding_repeats(const Finding *finding);

/* As "f runs this line 1,500 times". The caller frees it. */
char *line_repeats_clause(const Finding *finding);

/* Whether a sentence after the headline says where in a library the loop is. */
bool tells_library_loop(const Finding *finding);

/* Whether the sentence that opens so names the line of a scan in another function. */
#define LANDING_OPENS "The cost lands in "
bool tells_scan_line(const Finding *finding);

void add_library_loop(GStrvBuilder *sentences, const Finding *finding);
void add_script_landing(GStrvBuilder *sentences, const Finding *finding);

#endif
