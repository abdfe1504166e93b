/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A diff as a whole: the totals, the gates' verdict, changes of growth, and the table. */
#ifndef APROF_RENDER_TEXT_DIFF_H
#define APROF_RENDER_TEXT_DIFF_H

#include "analysis/compare/gates.h"
#include "render/text/diff_rows.h"

/* `diff` gives the table. The gates' own diff, which is by routine, gives the changes of growth. */
void diff_print(FILE *out, const Diff *diff, const Gates *gates, const DiffView *view);

#endif
