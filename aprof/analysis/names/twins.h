/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Twins are one function in several executables, as when each test program links the code under
 * test. They have the same name and begin at the same source line. Profiles store them apart, and
 * reports show them as one routine. */
#ifndef APROF_ANALYSIS_NAMES_TWINS_H
#define APROF_ANALYSIS_NAMES_TWINS_H

#include "analysis/names/names.h"

/* A table from each twin but the first to that first one; NULL if the profile has no twins. */
GHashTable *twins_in(const Profile *profile);

/* A normalized copy of `some`, which is `whole` or one of the runs pooled in it, with the twins of
 * `whole` joined. */
Profile *with_twins_joined(const Profile *some, const Profile *whole, GHashTable *twins);

#endif
