/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/debug/debug_info.h"

#include "cli/debug/folders.h"
#include "cli/debug/unpack.h"

#include <elfutils/libdwelf.h>
#include <string.h>

#define SYSTEM_FOLDER "/usr/lib/debug"

/* Valgrind fills debuginfod's cache, if DEBUGINFOD_URLS tells it to. */
static GPtrArray *paths_by_build_id(const char *build)
{
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    const GPtrArray *given = debug_folders_paths(build);
    for (size_t i = 0; given && i < given->len; i++)
        g_ptr_array_add(paths, g_strdup(given->pdata[i]));
    g_ptr_array_add(paths, g_strdup_printf(SYSTEM_FOLDER "/.build-id/%.2s/%s.debug", build,
                                           build + MIN(strlen(build), 2)));
    g_ptr_array_add(paths, g_build_filename(g_get_user_cache_dir(), "debuginfod_client", build,
                                            "debuginfo", NULL));
    return paths;
}

static ElfFile *open_build(const char *path, const char *build)
{
    g_autoptr(ElfFile) file = elf_file_open(path);
    return file && g_str_equal(file->build, build) ? g_steal_pointer(&file) : NULL;
}

/* libdw looks in the usual places by itself. */
static void find_common_part(DebugInfo *info, const char *folder)
{
    const char *name;
    const void *id;
    ssize_t bytes = dwelf_dwarf_gnu_debugaltlink(info->dwarf, &name, &id);
    if (bytes <= 0)
        return;
    g_autofree char *build = build_of_id(id, bytes);
    g_autoptr(GPtrArray) paths = paths_by_build_id(build);
    g_ptr_array_add(paths, g_path_is_absolute(name) ? g_strdup(name)
                                                    : g_build_filename(folder, name, NULL));
    for (size_t i = 0; i < paths->len && !info->common; i++) {
        ElfFile *file = open_build(paths->pdata[i], build);
        g_ptr_array_add(info->files, file);
        info->common = file ? unpack_dwarf(file) : NULL;
    }
    if (info->common)
        dwarf_setalt(info->dwarf, info->common);
}

/* Takes over the file, which may be NULL. */
static void take(DebugInfo *info, ElfFile *file, const char *folder)
{
    if (!file)
        return;
    info->is_found = true;
    g_ptr_array_add(info->files, file);
    if (!info->symbols.count)
        info->symbols = symbols_read(file);
    Elf_Scn *programs = elf_file_lines(file);
    if (info->dwarf || !programs)
        return;
    info->dwarf = unpack_dwarf(file);
    if (!info->dwarf)
        return;
    find_common_part(info, folder);
    info->lines = lines_new(info->dwarf, elf_getdata(programs, NULL));
}

static void follow_debug_link(DebugInfo *info, const ElfFile *object, const char *folder)
{
    static const char *const places[][2] = {{"", ""}, {"", ".debug"}, {SYSTEM_FOLDER, ""}};
    GElf_Word checksum;
    const char *name = dwelf_elf_gnu_debuglink(object->elf, &checksum);
    for (size_t i = 0; name && !info->lines && i < COUNT_OF(places); i++) {
        g_autofree char *path = g_build_filename(places[i][0], folder, places[i][1], name, NULL);
        g_autoptr(ElfFile) file = elf_file_open(path);
        if (file && (object->has_build_id ? g_str_equal(file->build, object->build)
                                          : elf_file_checksum(file) == checksum))
            take(info, g_steal_pointer(&file), folder);
    }
}

DebugInfo *debug_info_find(const char *path, const char *build, const char *run_folder)
{
    DebugInfo *info = g_new0(DebugInfo, 1);
    info->files = g_ptr_array_new_with_free_func((GDestroyNotify)elf_file_close);
    g_autofree char *folder = g_path_get_dirname(path);
    /* The copy comes first, since nothing can write to it while it is mapped. Its time is new. */
    g_autofree char *copy_path = run_folder ? debug_path_in_run(run_folder, build) : NULL;
    g_autoptr(ElfFile) copy = copy_path ? elf_file_open(copy_path) : NULL;
    if (copy && (!copy->has_build_id || g_str_equal(copy->build, build)))
        take(info, g_steal_pointer(&copy), folder);
    if (info->lines || !g_path_is_absolute(path))
        return info;
    ElfFile *object = open_build(path, build);
    take(info, object, folder);
    g_autoptr(GPtrArray) paths = paths_by_build_id(build);
    for (size_t i = 0; i < paths->len && !info->lines; i++)
        take(info, open_build(paths->pdata[i], build), folder);
    if (object)
        follow_debug_link(info, object, folder);
    return info;
}

void debug_info_free(DebugInfo *info)
{
    if (!info)
        return;
    LIST_FREE(info->symbols);
    lines_free(info->lines);
    dwarf_end(info->dwarf);
    dwarf_end(info->common);
    g_ptr_array_unref(info->files);
    g_free(info);
}
