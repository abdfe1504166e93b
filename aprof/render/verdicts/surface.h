/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Growth with two parameters, in words and as JSON. `run` gives their names. The caller frees every
 * result. */
#ifndef APROF_RENDER_VERDICTS_SURFACE_H
#define APROF_RENDER_VERDICTS_SURFACE_H

#include "analysis/forecast/surface.h"
#include "render/formats/table.h"

char *surface_text(const Surface *surface, const Run *run); /* "n·m", "n + m log m"; or NULL */

/* As growth_json() and fit_json(). */
json_t *surface_growth_json(const Surface *surface, const Run *run);
json_t *surface_fit_json(const Surface *surface, const Run *run);

json_t *workload_json(const Run *run, Workload workload); /* a number, or {"n": 1000, "m": 20} */

#endif
