/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Tells the standard libraries of C++, Rust and Go, which are compiled into the program, from the
 * program's own code. It goes by symbols, since lines may be deferred. */
#ifndef APROF_TOOL_CODE_STANDARD_H
#define APROF_TOOL_CODE_STANDARD_H

#include "profile/profile.h"

bool routine_is_standard(const Routine *routine, bool is_of_go);

#endif
