/* SPDX-License-Identifier: GPL-2.0-or-later */
#define _GNU_SOURCE
#include "cli/debug/folders.h"

#include "cli/debug/elf_file.h"

#include <ftw.h>
#include <stdlib.h>
#include <unistd.h>

static GHashTable *paths_by_build; /* those with lines come first */
static GHashTable *with_lines;     /* from a build to the first of those */
static bool has_added;

static int add_file(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status, (void)kind, (void)walk;
    g_autoptr(ElfFile) file = elf_file_open(path);
    bool has_lines = file && elf_file_lines(file);
    if (!file || !file->has_build_id || !(has_lines || elf_file_section(file, ".symtab")))
        return 0;
    if (!g_hash_table_contains(paths_by_build, file->build))
        g_hash_table_insert(paths_by_build, g_strdup(file->build), g_ptr_array_new());
    g_ptr_array_insert(g_hash_table_lookup(paths_by_build, file->build), has_lines ? 0 : -1,
                       g_strdup(path));
    if (has_lines)
        g_hash_table_insert(with_lines, g_strdup(file->build), g_strdup(path));
    has_added = true;
    return 0;
}

bool debug_folders_add(const char *path)
{
    enum { MOST_OPEN = 32 };
    if (!paths_by_build) {
        paths_by_build = g_hash_table_new(g_str_hash, g_str_equal);
        with_lines = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    }
    has_added = false;
    char *whole = realpath(path, NULL);
    if (whole)
        nftw(whole, add_file, MOST_OPEN, FTW_PHYS);
    free(whole);
    return has_added;
}

const GPtrArray *debug_folders_paths(const char *build)
{
    return paths_by_build ? g_hash_table_lookup(paths_by_build, build) : NULL;
}

char *debug_path_in_run(const char *run_folder, const char *build)
{
    return g_strdup_printf("%s/%s.object", run_folder, build);
}

static void link_build(void *build, void *path, void *run_folder)
{
    g_autofree char *link = debug_path_in_run(run_folder, build);
    if (symlink(path, link) != 0)
        return; /* then the run has its names and call sites, and lacks only its lines' costs */
}

void debug_folders_link(const char *run_folder)
{
    if (with_lines)
        g_hash_table_foreach(with_lines, link_build, (void *)run_folder);
}
