/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The catalog owns every routine, place and name that the tool has met. It is a Profile with no
 * measurements, used for its interning: equal things are equal pointers, and last for the run. */
#ifndef APROF_TOOL_CODE_CATALOG_H
#define APROF_TOOL_CODE_CATALOG_H

#include "profile/profile.h"

extern Profile *catalog;

void catalog_start(void);

/* Puts this sentence in every profile that is written from now on, and frees it. Unless the aprof
 * command will report it, it is also said, once. */
void catalog_warn(WarningKind kind, char *sentence);

#endif
