/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What a reader must know about a profile's figures, in the report and on the page. Each is a
 * sentence or two, which the caller frees; or NULL if it does not apply. */
#ifndef APROF_RENDER_TEXT_CAVEATS_H
#define APROF_RENDER_TEXT_CAVEATS_H

#include "render/formats/text.h"

char *legend_of_cost(const Run *run);                                        /* never NULL */
char *caveat_on_sizes(const char *subject, const Run *run, bool is_a_sweep); /* "It", say */
char *caveat_on_tracing(const Profile *profile);

/* An interpreter that ran without --lang. Its own routines say little to a script's author. */
char *caveat_on_interpreter(const Profile *profile);

#endif
