/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What aprof check and aprof diff found, as SARIF. What passes is left out. */
#ifndef APROF_RENDER_SARIF_GATES_H
#define APROF_RENDER_SARIF_GATES_H

#include "analysis/compare/gates.h"
#include "render/sarif/log.h"
#include "render/text/check.h"

void check_print_sarif(FILE *out, const Check *check, LocateSource locate);

/* New findings are there even without their gate, as warnings. */
void gates_print_sarif(FILE *out, const Gates *gates, LocateSource locate);

#endif
