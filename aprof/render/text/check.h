/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What aprof check decided, and what to do about each failure. */
#ifndef APROF_RENDER_TEXT_CHECK_H
#define APROF_RENDER_TEXT_CHECK_H

#include "analysis/compare/bounds.h"
#include "render/formats/table.h"

typedef struct {
    const char *bounds_path; /* or NULL */
    const Profile *pooled;   /* all the runs */
    const Findings *findings;
    Rulings rulings;
} Check;

/* It also fails if the profile is incomplete. */
bool check_passes(const Check *check);

char *ruling_sentence(const Ruling *ruling); /* the caller frees it */

void check_print(FILE *out, Format format, const Check *check, ReadSource read);

#endif
