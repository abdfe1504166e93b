/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Where in the run a finding is: in which process or call, and at the end of which path of calls.
 * The caller frees every result. Texts are not escaped. */
#ifndef APROF_RENDER_VERDICTS_WHEREABOUTS_H
#define APROF_RENDER_VERDICTS_WHEREABOUTS_H

#include "analysis/findings/path.h"
#include "render/formats/table.h"

/* What its share is of: "this run", "the process test_parse 3" or "a call of
 * Suite_Case_Test::TestBody". */
char *whole_of_finding(const Findings *findings, const Finding *finding);

char *part_name(const Part *part); /* its routine, or else its command line in brief */

typedef enum { WAY_TO_LOOP, WAY_TO_SCAN, WAY_KINDS } WayKind;

/* A path as people see it, with only the user's code. */
typedef struct {
    const char *title;
    Steps steps; /* none if the other sentences have said it all. Free them with LIST_FREE */
} Way;

Way finding_way(const Findings *findings, const Finding *finding, WayKind kind);

void add_whereabouts(GStrvBuilder *sentences, const Findings *findings, const Finding *finding);

/* The members `process`, `per`, `per_call`, `run_share`, `also_in` and `path`. */
json_t *whereabouts_json(const Findings *findings, const Finding *finding);

#endif
