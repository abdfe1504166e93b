/* SPDX-License-Identifier: GPL-2.0-or-later */
/* One routine: its row in the report. */
#ifndef APROF_RENDER_TEXT_ROUTINE_H
#define APROF_RENDER_TEXT_ROUTINE_H

#include "analysis/growth/sweep.h"
#include "analysis/tables/breakdown.h"
#include "render/formats/table.h"

/* Its totals and growth; with a sweep (or else NULL), its growth against the workload too.
 * Tables show only the classes, and are made faster without the fits. */
json_t *routine_json(const Profile *profile, const Sweep *sweep, const Routine *routine,
                     bool with_fits);

GPtrArray *routine_parts(const Profile *profile, const Routine *routine,
                         Grouping by); /* as breakdown() */

#endif
