/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The routines that --routine names. analysis/names/patterns.h says what a pattern matches. */
#ifndef APROF_CLI_SUPPORT_CHOOSE_H
#define APROF_CLI_SUPPORT_CHOOSE_H

#include "analysis/names/names.h"

/* At least one routine, costliest first; or fails, listing those with a similar name. */
GPtrArray *choose_routines(const Profile *profile, const char *pattern);
GPtrArray *choose_all(const Profile *profile, char *const *patterns); /* each routine once */

/* Exactly one; or fails, listing the candidates, each as a pattern that names it alone. */
const Routine *choose_routine(const Profile *profile, const char *pattern);

#endif
