/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Source lines and inlined calls, from Valgrind's reading of the debug information. */
#ifndef APROF_TOOL_CODE_PLACES_H
#define APROF_TOOL_CODE_PLACES_H

#include "profile/profile.h"

void places_start(void);

/* The catalog's place for an instruction that is mapped now, or NULL if it has no line or the
 * lines are deferred. */
const Place *place_at(uint64_t address);

#endif
