/* SPDX-License-Identifier: GPL-2.0-or-later */
/* One routine: its row in the report, and its details. */
#ifndef APROF_RENDER_TEXT_ROUTINE_H
#define APROF_RENDER_TEXT_ROUTINE_H

#include "analysis/growth/sweep.h"
#include "render/formats/table.h"

/* Its totals and growth; with a sweep (or else NULL), its growth against the workload too.
 * Tables show only the classes, and are made faster without the fits. */
json_t *routine_json(const Profile *profile, const Sweep *sweep, const Routine *routine,
                     bool with_fits);

/* Adds "tuples", "callers", "callees", "lines" and "contexts" to its row. */
void routine_add_details(json_t *row, const Profile *profile, const Routine *routine);

/* Prints a row with details, at most `top` rows a table (0 for all). CSV has the tuples alone. */
void routine_print_details(FILE *out, Format format, const Profile *profile, const json_t *row,
                           size_t top);

#endif
