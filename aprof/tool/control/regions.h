/* Regions: stretches of code that the program asks to have profiled as routines. A region is an
 * activation in the frame of the routine around it, and ends with that at the latest. */
#ifndef APROF_TOOL_CONTROL_REGIONS_H
#define APROF_TOOL_CONTROL_REGIONS_H

#include "engine/stack.h"
#include "tool/code/map.h"

/* `address` is that of the request. */
void region_begin(uint64_t address, uint64_t name);
void region_end(void);

/* The activation's routine, or for a region, the routine that it is in. */
const Routine *routine_around(const Activation *activation);

/* Tell the user, once for each name, of regions that end without APROF_REGION_END. */
void region_report_if_open(const Activation *ending);
void regions_report_open(const Stack *ending);

#endif
