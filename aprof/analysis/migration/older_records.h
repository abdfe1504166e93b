/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Profiles from before there were bins have the timelines of edges and the histories of loops. This
 * makes bins of those, so that one rule judges profiles of every age. */
#ifndef APROF_ANALYSIS_MIGRATION_OLDER_RECORDS_H
#define APROF_ANALYSIS_MIGRATION_OLDER_RECORDS_H

#include "analysis/names/lookup.h"

/* The profile must be normalized, and is not to be written afterwards. */
void add_older_repetitions(Profile *profile);

#endif
