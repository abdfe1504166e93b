/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What aprof check decided, and what to do about each failure. */
#ifndef APROF_RENDER_TEXT_CHECK_H
#define APROF_RENDER_TEXT_CHECK_H

#include "analysis/findings/bounds.h"
#include "render/formats/table.h"

/* `path` is that of the bounds file, or NULL. The gate also fails if `pooled`, which is all the
 * runs, is incomplete. Returns whether the gate passed. */
bool rulings_print(FILE *out, Format format, const char *path, const Profile *pooled,
                   const Findings *findings, const Rulings *rulings);

#endif
