/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/core/deferral.h"

#include "tool/core/options.h"

/* The core's DiSlice: a section of a file. */
typedef struct {
    void *image;
    uint64_t offset, bytes;
} Section;

/* Versions differ in how many sections they pass. To hand on more than came does no harm. */
#define SECTIONS(T) T a, T b, T c, T d, T e, T f, T g, T h, T i, T j, T k, T l

void core_read_lines(DebugInfo *, SECTIONS(Section)) CORE_REAL(vgModuleLocal_read_debuginfo_dwarf3);
void on_lines(DebugInfo *, SECTIONS(Section)) CORE_WRAP(vgModuleLocal_read_debuginfo_dwarf3);
void core_read_frames(DebugInfo *, Section, Addr, Bool)
    CORE_REAL(vgModuleLocal_read_callframe_info_dwarf3);
void on_frames(DebugInfo *, Section, Addr, Bool)
    CORE_WRAP(vgModuleLocal_read_callframe_info_dwarf3);

static Arena arena;
static Index with_lines; /* paths */

void deferral_start(void)
{
    if (options.defer_lines)
        VG_(clo_read_inline_info) = False;
}

void on_lines(DebugInfo *object, SECTIONS(Section))
{
    index_intern_text(&with_lines, &arena, VG_(DebugInfo_get_filename)(object));
    if (!options.defer_lines)
        core_read_lines(object, SECTIONS());
}

/* Asking for a line also makes a core that reads on demand look for the tables. */
bool core_found_lines(const DebugInfo *object, uint64_t address)
{
    const char *file;
    UInt line;
    return VG_(get_filename_linenum)(VG_(current_DiEpoch)(), address, &file, NULL, &line) ||
           index_find(&with_lines, VG_(DebugInfo_get_filename)(object));
}

/* A backtrace then comes from the activations, so they must be those of the machine's code. */
bool core_cannot_unwind(void)
{
    return options.defer_lines && options.instrument_at_start && !options.language;
}

void on_frames(DebugInfo *object, Section table, Addr address, Bool is_eh_frame)
{
    if (!core_cannot_unwind())
        core_read_frames(object, table, address, is_eh_frame);
}
