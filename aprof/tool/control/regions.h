/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Regions: code between APROF_REGION_BEGIN and APROF_REGION_END, which is profiled as if it were a
 * routine. A region is an activation that shares the frame of the routine around it, so it ends
 * when that routine returns, if not before. */
#ifndef APROF_TOOL_CONTROL_REGIONS_H
#define APROF_TOOL_CONTROL_REGIONS_H

#include "engine/stack.h"
#include "tool/code/map.h"

/* `address` is where the client request is. `name` is the guest address of the region's name. */
void region_begin(uint64_t address, uint64_t name);
void region_end(void);

/* The activation's routine, or for a region, the routine that it is in. */
const Routine *routine_around(const Activation *activation);

/* Tell the user, once for each name, of regions that end without APROF_REGION_END. */
void region_report_if_open(const Activation *ending);
void regions_report_open(const Stack *ending);

/* From now on a region may lack either end through no fault of the program's, and is not reported.
 */
void regions_allow_cuts(void);

#endif
