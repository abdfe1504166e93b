/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What a report says of the runs as wholes: those of a sweep, with their times and ranks, and the
 * totals of the further measures. */
#ifndef APROF_RENDER_TEXT_RUNS_H
#define APROF_RENDER_TEXT_RUNS_H

#include "analysis/growth/measures.h"
#include "render/formats/table.h"

/* The caller frees these. */
char *run_summary(const Profile *profile); /* its cost, with its ranks and its native time */
GStrv grid_sentences(const Sweep *sweep);  /* how it grows with two parameters; none with one */

/* A line for each run, and those sentences. */
void runs_print(FILE *out, Format format, const Sweep *sweep);

/* One sentence on the measures that the profile has, or on its lack of them. */
void measures_print(FILE *out, Format format, const Profile *profile);

void lack_of_measures_print(FILE *out, Format format, const Profile *profile); /* only the second */

/* Sets the member `measure`, and for a sweep (or else NULL) `runs`. */
void runs_add_to(json_t *object, const Profile *profile, const Sweep *sweep, bool with_measures);

#endif
