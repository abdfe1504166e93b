/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the options expect of a run: that each name in them matches, and that something is
 * collected. A profile must not be empty, or lack its parts, without a word. */
#ifndef APROF_TOOL_OUTPUT_EXPECTATIONS_H
#define APROF_TOOL_OUTPUT_EXPECTATIONS_H

#include "tool/output/destination.h"

/* Call it before the profiles are written. Under the aprof command another process may still meet
 * them, so the roll call decides. */
void expectations_tell(Occasion occasion);

#endif
