/* SPDX-License-Identifier: GPL-2.0-or-later */
/* One routine in detail: its tuples, callers, callees, lines and contexts. A routine may hold most
 * of a large profile, so each row is made only when it is printed. */
#ifndef APROF_RENDER_TEXT_DETAILS_H
#define APROF_RENDER_TEXT_DETAILS_H

#include "render/formats/table.h"

typedef struct Details Details;

Details *details_of(const Profile *profile, const Routine *routine);
void details_free(Details *details);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Details, details_free)

/* Its tables, as the `members` of a RowStream. */
const RowStream *details_members(const Details *details);

/* Prints the routine's `row` and its tables, at most `top` rows each (0 for all). CSV has the
 * tuples alone. */
void details_print(FILE *out, Format format, const Details *details, const json_t *row, size_t top);

#endif
