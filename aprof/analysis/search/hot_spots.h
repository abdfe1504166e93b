/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The places in the code whose cost has grown too fast in some sweep. One cause makes many shapes
 * slow, and by these two runs tell that a shape needs no sweep of its own. */
#ifndef APROF_ANALYSIS_SEARCH_HOT_SPOTS_H
#define APROF_ANALYSIS_SEARCH_HOT_SPOTS_H

#include "analysis/growth/sweep.h"

typedef GHashTable HotSpots; /* free it as such */

HotSpots *hot_spots_new(void);
void hot_spots_learn(HotSpots *spots, const Sweep *sweep);

/* Whether no real part of the sweep grows too fast anywhere else. Both need two runs or more. */
bool hot_spots_explain(HotSpots *spots, const Sweep *sweep);

#endif
