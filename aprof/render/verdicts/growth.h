/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Classes of growth and their fits, in words and as JSON. The caller frees every result. */
#ifndef APROF_RENDER_VERDICTS_GROWTH_H
#define APROF_RENDER_VERDICTS_GROWTH_H

#include "analysis/growth/growth.h"
#include "render/formats/table.h"

char *growth_text(const Growth *growth); /* "n^2", "n log n or n^1.5", or "" */
char *fit_formula(const Fit *fit);       /* "3.5 n^2 + 12 n + 40" */

json_t *growth_json(const Growth *growth); /* ["n^2"] */
json_t *fit_json(const Growth *growth);    /* the formula, coefficients and error; or the reason */

#endif
