/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/code/places.h"

#include "profile/format.h"
#include "profile/sources.h"
#include "tool/code/catalog.h"
#include "tool/core/options.h"

typedef struct {
    const char *file, *function;
    uint64_t line;
} Level;

static XArray *whole_paths, *bare_names; /* values for --fullpath-after */

void places_start(void)
{
    const char *prefix = "";
    whole_paths = VG_(newXA)(VG_(malloc), "aprof", VG_(free), sizeof prefix);
    bare_names = VG_(cloneXA)("aprof", whole_paths);
    VG_(addToXA)(whole_paths, &prefix);
}

static const char *tidied(char *path)
{
    return profile_text(catalog, source_tidy_path(path));
}

/* The catalog's text for a file. Most instructions are in the same one as the last. */
static const char *source_path(const char *folder, const char *file)
{
    static const char *last_folder = "", *last_file = "", *path;
    static UInt last_epoch;
    if (folder == last_folder && file == last_file && last_epoch == VG_(current_DiEpoch)().n)
        return path;
    last_folder = folder;
    last_file = file;
    last_epoch = VG_(current_DiEpoch)().n;
    char *whole =
        *folder && *file != '/' ? text_format("%s/%s", folder, file) : text_format("%s", file);
    path = tidied(whole);
    host_free(whole);
    return path;
}

/* The core gives the line of an inlined call only as "0xADDRESS: FUNCTION (FILE:LINE)". Returns the
 * FILE, which the caller frees; with `prefixes`, its folder is put before it. */
static char *describe_call(Level *level, uint64_t address, const InlIPCursor *cursor,
                           XArray *prefixes)
{
    XArray *chosen = VG_(clo_fullpath_after);
    Bool demangle = VG_(clo_demangle);
    VG_(clo_fullpath_after) = prefixes;
    VG_(clo_demangle) = False;
    const char *description = VG_(describe_IP)(VG_(current_DiEpoch)(), address, cursor);
    VG_(clo_fullpath_after) = chosen;
    VG_(clo_demangle) = demangle;
    const char *after_name = VG_(strchr)(description, ' ') + 1 + VG_(strlen)(level->function);
    char *file = text_format("%s", VG_(strstr)(after_name, " (") + 2);
    char *colon = VG_(strrchr)(file, ':');
    *colon = '\0';
    level->line = VG_(strtoull10)(colon + 1, NULL);
    return file;
}

static void read_call(Level *level, uint64_t address, const InlIPCursor *cursor)
{
    char *whole = describe_call(level, address, cursor, whole_paths);
    /* The folder is put even before a path from the root. */
    char *own = VG_(strstr)(whole, "//") ? describe_call(level, address, cursor, bare_names) : NULL;
    level->file = tidied(own && *own == '/' ? own : whole);
    host_free(own);
    host_free(whole);
}

/* Fills the levels after the first, from the innermost call to the routine itself. */
static size_t read_inlined_calls(Level *levels, uint64_t address)
{
    DiEpoch epoch = VG_(current_DiEpoch)();
    InlIPCursor *cursor = VG_(new_IIPC)(epoch, address);
    if (!cursor)
        return 1;
    size_t count = 0;
    do {
        const char *function = "???";
        VG_(get_fnname_no_cxx_demangle)(epoch, address, &function, cursor);
        levels[count].function = profile_text(catalog, function);
        if (count)
            read_call(&levels[count], address, cursor);
    } while (++count < FORMAT_MAX_INLINE_DEPTH && VG_(next_IIPC)(cursor));
    VG_(delete_IIPC)(cursor);
    return count;
}

const Place *place_at(uint64_t address)
{
    static Level levels[FORMAT_MAX_INLINE_DEPTH];
    const char *file;
    const char *folder;
    UInt line;
    if (options.defer_lines ||
        !VG_(get_filename_linenum)(VG_(current_DiEpoch)(), address, &file, &folder, &line))
        return NULL;
    levels[0] = (Level){.file = source_path(folder, file), .line = line};
    const Place *place = NULL;
    for (size_t i = read_inlined_calls(levels, address); i--;)
        place = profile_place(catalog, levels[i].file, levels[i].line,
                              place ? levels[i].function : NULL, place);
    return place;
}
