/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Runs the programs in DWARF's .debug_line, versions 2 to 5. libdw would mix the rows of functions
 * that the linker has dropped in with the others, and the tool has no libdw. Damaged bytes give
 * wrong or fewer rows, and nothing worse. */
#ifndef APROF_BASE_LINE_PROGRAM_H
#define APROF_BASE_LINE_PROGRAM_H

#include "base/host.h"

/* The code from `start` to just before `end` is of this line. `file` is its number in the unit. */
typedef struct {
    uint64_t start, end, file, line;
} LineRow;

/* Visits the rows of the unit at `offset` in the section, and returns the offset of the next unit.
 * Of several rows at one address, it takes the last. */
uint64_t line_program_run(const uint8_t *section, uint64_t bytes, uint64_t offset,
                          void (*visit)(void *user, const LineRow *row), void *user);

#endif
