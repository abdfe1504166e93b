/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The further measures of a live profile, as the profiles that profile/measures.h describes. */
#ifndef APROF_TOOL_OUTPUT_SNAPSHOT_MEASURES_H
#define APROF_TOOL_OUTPUT_SNAPSHOT_MEASURES_H

#include "engine/live_profile.h"
#include "profile/profile.h"

/* The peak is the whole process's; without `with_peak` it is left empty. */
void snapshot_add_measures(Profile *profile, const LiveProfile *live, bool with_peak);

#endif
