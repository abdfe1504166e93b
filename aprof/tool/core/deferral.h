/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Keeps Valgrind from reading debug information, which is most of its start-up, when the aprof
 * command will do that once for all processes. The core has no option for it, so the linker sends
 * its readers' calls here: see APROF_TOOL_WRAPS. Where it cannot, as in a core that was optimised
 * as a whole, they run as ever, and only time is lost. Symbols are always read. */
#ifndef APROF_TOOL_CORE_DEFERRAL_H
#define APROF_TOOL_CORE_DEFERRAL_H

#include "tool/core/core.h"

void deferral_start(void);

/* Whether the core found line tables for the object, in it or beside it, read or not. `address` is
 * any in its code. */
bool core_found_lines(const DebugInfo *object, uint64_t address);

/* Whether those have a line for this offset. It is known only of a program, and not of a library.
 */
bool core_lines_cover(const DebugInfo *program, uint64_t offset);

/* Whether it has skipped the tables with which it unwinds the program's stack. */
bool core_cannot_unwind(void);

#endif
