/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/launch/collect.h"

#include "cli/support/fail.h"
#include "cli/support/load.h"
#include "cli/support/output.h"
#include "cli/support/scratch.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

char *collect_folder(void)
{
    g_autofree char *private = output_scratch_folder();
    char *folder = g_build_filename(private, "run", NULL);
    if (mkdir(folder, 0) != 0 || chmod(folder, ACCESSPERMS) != 0)
        fail("cannot make the folder %s: %s", folder, g_strerror(errno));
    return folder;
}

void collect_remove(const char *folder)
{
    g_autofree char *private = g_path_get_dirname(folder);
    scratch_remove(private);
}

static bool is_alive(GPid process)
{
    g_autofree char *path = g_strdup_printf("/proc/%d/status", process), *status = NULL;
    return g_file_get_contents(path, &status, NULL, NULL) && !strstr(status, "\nState:\tZ");
}

static void warn_of_link(Profile *profile, const char *name, const char *text, GPid first)
{
    GPid process = (GPid)g_ascii_strtoll(name, NULL, 10);
    bool is_lost = g_str_has_suffix(name, ".lost");
    g_autofree char *sentence =
        is_lost ? g_strdup(text)
        : process == first
            ? g_strdup_printf(
                  "%s left no profile of its own: it was killed, or Valgrind gave up on it.", text)
            : g_strdup_printf("A child process of the run (%s) %s, so its work is missing.", text,
                              is_alive(process) ? "was still running at the end"
                                                : "was killed, or Valgrind gave up on it");
    profile_warn(profile, (Warning){is_lost || process == first ? WARNING_LOST : WARNING_KILLED,
                                    .text = sentence});
}

Profile *collect_profiles(const char *folder, char *const *program, GPid first)
{
    /* The links are read first: a process that ends meanwhile is then not missed by both. */
    g_autoptr(Profile) missing = profile_new();
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_autofree char *text = g_file_read_link(path, NULL);
        if (text)
            warn_of_link(missing, name, text, first);
    }
    g_auto(GStrv) files = load_folder_listing(folder);
    if (!*files)
        return NULL;
    Profile *profile = load_pooled(files);
    g_autofree char *command = g_strjoinv(" ", (char **)program);
    profile->run.program = profile_text(profile, program[0]);
    profile->run.command = profile_text(profile, command);
    LIST_EACH (warning, missing->warnings)
        profile_warn(profile, **warning);
    profile_normalize(profile);
    return profile;
}

/* From each name in the folder that matches, to the process that the first group names. */
static GHashTable *processes_named_in(const char *folder, const char *pattern)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    GHashTable *processes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_autoptr(GMatchInfo) match = NULL;
        g_autofree char *number =
            g_regex_match(regex, name, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
        if (number)
            g_hash_table_insert(processes, g_build_filename(folder, name, NULL),
                                GINT_TO_POINTER(g_ascii_strtoll(number, NULL, 10)));
    }
    return processes;
}

void collect_vgdb_pipes(const char *folder)
{
    g_autoptr(GHashTable) pipes =
        processes_named_in(g_get_tmp_dir(), "^vgdb-pipe-[a-z-]+(\\d+)-by-");
    g_autoptr(GHashTable) files = processes_named_in(
        folder, "(?|^(\\d+)\\.[\\d.]*(?:running|lost)|_(\\d+)_\\d+_[\\d.]+aprof)$");
    g_autoptr(GList) ours = g_hash_table_get_values(files);
    GHashTableIter each;
    g_hash_table_iter_init(&each, pipes);
    for (void *path, *process; g_hash_table_iter_next(&each, &path, &process);)
        if (g_list_find(ours, process) && !is_alive(GPOINTER_TO_INT(process)))
            remove(path);
}
