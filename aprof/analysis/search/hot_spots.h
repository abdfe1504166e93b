/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The places in the code whose cost has grown too fast in some sweep. One cause makes many shapes
 * slow, and by these one run tells that a shape needs no sweep of its own. */
#ifndef APROF_ANALYSIS_SEARCH_HOT_SPOTS_H
#define APROF_ANALYSIS_SEARCH_HOT_SPOTS_H

#include "analysis/growth/sweep.h"

typedef GHashTable HotSpots; /* free it as such */

HotSpots *hot_spots_new(void);
void hot_spots_learn(HotSpots *spots, const Sweep *sweep);

/* Whether they hold a main part of the run's cost. */
bool hot_spots_explain(HotSpots *spots, const Profile *profile);

#endif
