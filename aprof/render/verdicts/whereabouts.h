/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Where in the run a finding is: in which process or call, and at the end of which path of calls.
 * The caller frees every result. Texts are not escaped. */
#ifndef APROF_RENDER_VERDICTS_WHEREABOUTS_H
#define APROF_RENDER_VERDICTS_WHEREABOUTS_H

#include "analysis/findings/finding.h"
#include "render/formats/table.h"

/* What its share is of: "this run", "the process test_parse 3" or "a call of
 * Suite_Case_Test::TestBody". */
char *whole_of_finding(const Findings *findings, const Finding *finding);

void add_whereabouts(GStrvBuilder *sentences, const Findings *findings, const Finding *finding);

/* The members `process`, `per`, `per_call`, `run_share`, `also_in` and `path`. */
json_t *whereabouts_json(const Findings *findings, const Finding *finding);

#endif
