/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What a profile lacks or has wrong, in words and as JSON. */
#ifndef APROF_RENDER_TEXT_WARNINGS_H
#define APROF_RENDER_TEXT_WARNINGS_H

#include "render/formats/table.h"

char *warning_sentence(const Warning *warning); /* the caller frees it */

/* A line for each, after `label`. Formats that are not for people print nothing. */
void warnings_print(FILE *out, Format format, const char *label, const Profile *profile);

json_t *warnings_json(const Profile *profile);

/* Sets the members `warnings` and, if a run was cut short, `incomplete`. */
void warnings_add_to(json_t *object, const Profile *profile);

json_t *left_out_json(const Profile *profile); /* the runs that a sweep left out */

#endif
