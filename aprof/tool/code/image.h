/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What an ELF file says about its code beyond the symbols: where it was loaded, which parts are
 * linker stubs, and where the unwind tables see functions. Addresses are those at run time. */
#ifndef APROF_TOOL_CODE_IMAGE_H
#define APROF_TOOL_CODE_IMAGE_H

#include "base/list.h"
#include "tool/core/core.h"

typedef struct {
    uint64_t start, end; /* `end` is just past it */
} Range;

typedef LIST(Range) Ranges;

typedef struct {
    uint64_t bias; /* a run-time address minus the same address in the file */
    Range code;
    Ranges stubs;
    Range unwind_table; /* emptied once `functions` is read from it */
    Ranges functions;
    bool has_symbols; /* a full table of them */
    bool has_lines;   /* in the file itself */
    char *build;      /* as Routine.build; NULL if it is no ELF file */
    bool is_of_go;
    uint64_t debug_info; /* the offset of that section in the file, unless it is compressed; or 0 */
} Image;

static inline bool range_has(Range range, uint64_t address)
{
    return address - range.start < range.end - range.start;
}

/* Describes the code around `address`. If it is not from an ELF file, the whole mapping is code. */
void image_read(Image *image, const NSegment *mapping, uint64_t address);
void image_free(Image *image);

/* Why this Valgrind gives up on the open ELF file's debug information, and ends the run; or NULL.
 */
const char *debug_info_obstacle(int fd);

/* The functions of the unwind table, in order of address. They are read on first use, since an
 * object that has all its symbols never needs them. */
const Ranges *image_functions(Image *image);

#endif
