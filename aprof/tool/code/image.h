/* What an ELF file says about its code beyond the symbols: where it was loaded, which parts are
 * linker stubs, and where the unwind tables see functions. All addresses are the running ones. */
#ifndef APROF_TOOL_CODE_IMAGE_H
#define APROF_TOOL_CODE_IMAGE_H

#include "base/list.h"
#include "tool/core/core.h"

typedef struct {
    uint64_t start, end; /* `end` is just past it */
} Range;

typedef LIST(Range) Ranges;

typedef struct {
    uint64_t bias; /* a running address less the file's own */
    Range code;
    Ranges stubs;
    Range unwind_table; /* emptied once `functions` is read from it */
    Ranges functions;
} Image;

static inline bool range_has(Range range, uint64_t address)
{
    return address - range.start < range.end - range.start;
}

/* Describes the code around `address`. Where the mapping is no ELF file, that is all of it. */
void image_read(Image *image, const NSegment *mapping, uint64_t address);
void image_free(Image *image);

/* In order of address. Read on first use, as objects with all their symbols never need them. */
const Ranges *image_functions(Image *image);

#endif
