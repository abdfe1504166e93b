/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The source line of an address, with the chain of inlined calls that led to it, from DWARF. A
 * compilation unit is read when an address in it is first asked for. */
#ifndef APROF_CLI_DEBUG_LINES_H
#define APROF_CLI_DEBUG_LINES_H

#include "profile/profile.h"

#include <elfutils/libdw.h>

typedef struct Lines Lines;

/* NULL if it describes no code. `programs` is its .debug_line; both must outlast the result. */
Lines *lines_new(Dwarf *dwarf, const Elf_Data *programs);
void lines_free(Lines *lines);

/* NULL if it has no line. Equal places are equal pointers, and last as long as `lines`. */
const Place *lines_place_at(Lines *lines, uint64_t address);

#endif
