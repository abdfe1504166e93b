/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/core/deferral.h"

#include "base/line_program.h"
#include "tool/core/options.h"

/* The core's DiSlice: a section of a file. */
typedef struct {
    void *image;
    uint64_t offset, bytes;
} Section;

/* Every supported version passes seven. */
#define SECTIONS(T) T a, T b, T c, T d, T e, T f, T g

void core_read_lines(DebugInfo *, SECTIONS(Section)) CORE_REAL(vgModuleLocal_read_debuginfo_dwarf3);
void on_lines(DebugInfo *, SECTIONS(Section)) CORE_WRAP(vgModuleLocal_read_debuginfo_dwarf3);
void core_read_frames(DebugInfo *, Section, Addr, Bool)
    CORE_REAL(vgModuleLocal_read_callframe_info_dwarf3);
void on_frames(DebugInfo *, Section, Addr, Bool)
    CORE_WRAP(vgModuleLocal_read_callframe_info_dwarf3);

void vgModuleLocal_img_get(void *to, void *image, uint64_t offset, SizeT bytes);

typedef struct {
    uint64_t start, end;
} Stretch;

/* An object for which the core has found line tables. */
typedef struct {
    const char *path;
    LIST(Stretch) covered; /* in order; only of a program */
} Lined;

static Arena arena;
static Index paths, lined = {.key_words = 1};

void deferral_start(void)
{
    if (options.defer_lines)
        VG_(clo_read_inline_info) = False;
}

static void cover(void *user, const LineRow *row)
{
    Lined *object = user;
    if (object->covered.count && object->covered.at[object->covered.count - 1].end == row->start)
        object->covered.at[object->covered.count - 1].end = row->end;
    else
        LIST_PUSH(object->covered, (Stretch){row->start, row->end});
}

static int by_start(const void *a, const void *b)
{
    return compare_numbers(((const Stretch *)a)->start, ((const Stretch *)b)->start);
}

static void find_covered(Lined *object, Section programs)
{
    uint8_t *bytes = host_resize(NULL, programs.bytes);
    if (programs.bytes)
        vgModuleLocal_img_get(bytes, programs.image, programs.offset, programs.bytes);
    object->covered.count = 0;
    for (uint64_t at = 0; at < programs.bytes;)
        at = line_program_run(bytes, programs.bytes, at, cover, object);
    host_free(bytes);
    LIST_SORT(object->covered, by_start);
}

static const char *path_of(const DebugInfo *object)
{
    return index_intern_text(&paths, &arena, VG_(DebugInfo_get_filename)(object));
}

/* The fourth section is .debug_line. */
void on_lines(DebugInfo *object, SECTIONS(Section))
{
    const char *path = path_of(object);
    Lined *known = index_intern(&lined, &arena, &path, sizeof *known);
    if (!VG_(string_match)("*.so", path) && !VG_(string_match)("*.so.*", VG_(basename)(path)))
        find_covered(known, d);
    if (!options.defer_lines)
        core_read_lines(object, SECTIONS());
}

/* Asking for a line also makes a core that reads on demand look for the tables. */
bool core_found_lines(const DebugInfo *object, uint64_t address)
{
    const char *file;
    UInt line;
    return VG_(get_filename_linenum)(VG_(current_DiEpoch)(), address, &file, NULL, &line) ||
           index_find(&lined, &(const char *){path_of(object)});
}

bool core_lines_cover(const DebugInfo *program, uint64_t offset)
{
    const Lined *known = index_find(&lined, &(const char *){path_of(program)});
    size_t before = known ? LIST_COUNT_UP_TO(known->covered, start, offset) : 0;
    return before && offset < known->covered.at[before - 1].end;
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
