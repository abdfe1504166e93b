/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/launch/processes.h"

#include <string.h>

/* Returns whether the thread is alive. */
static bool read_status(const char *folder, GPid *parent)
{
    g_autofree char *path = g_build_filename(folder, "stat", NULL), *text = NULL;
    const char *rest = g_file_get_contents(path, &text, NULL, NULL) ? strrchr(text, ')') : NULL;
    if (!rest || strlen(rest) < sizeof ") S 1")
        return false;
    *parent = (GPid)g_ascii_strtoll(rest + strlen(") S "), NULL, 10);
    return !strchr("ZX", rest[strlen(") ")]);
}

/* The folder of one of its living threads, or NULL. The first thread may end before the others. */
static char *folder_of(GPid process, GPid *parent)
{
    g_autofree char *own = g_strdup_printf("/proc/%d", process),
                    *tasks = g_strconcat(own, "/task", NULL);
    if (read_status(own, parent))
        return g_steal_pointer(&own);
    g_autoptr(GDir) threads = g_dir_open(tasks, 0, NULL);
    for (const char *name; threads && (name = g_dir_read_name(threads));) {
        g_autofree char *folder = g_build_filename(tasks, name, NULL);
        if (read_status(folder, parent))
            return g_steal_pointer(&folder);
    }
    return NULL;
}

/* "" if the process has ended. */
static char *path_in(GPid process, const char *file)
{
    GPid parent;
    g_autofree char *folder = folder_of(process, &parent);
    return folder ? g_build_filename(folder, file, NULL) : g_strdup("");
}

bool process_is_alive(GPid process)
{
    g_autofree char *path = path_in(process, "stat");
    return *path;
}

char *process_program(GPid process)
{
    g_autofree char *path = path_in(process, "exe");
    g_autofree char *program = g_file_read_link(path, NULL);
    if (program && g_str_has_suffix(program, " (deleted)"))
        *strrchr(program, ' ') = '\0';
    return program ? g_path_get_basename(program) : NULL;
}

static GStrv read_words(GPid process, const char *file)
{
    g_autofree char *path = path_in(process, file), *text = NULL;
    size_t length = 0;
    g_file_get_contents(path, &text, &length, NULL);
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    for (size_t at = 0; at < length; at += strlen(text + at) + 1)
        g_strv_builder_add(words, text + at);
    return g_strv_builder_end(words);
}

GStrv process_words(GPid process)
{
    return read_words(process, "cmdline");
}

GStrv process_environment(GPid process)
{
    return read_words(process, "environ");
}

static void add_tree(Processes *tree, GPid root, const Processes *all, const Processes *parents)
{
    if (processes_contain(tree, root))
        return;
    LIST_PUSH(*tree, root);
    for (size_t i = 0; i < all->count; i++)
        if (parents->at[i] == root)
            add_tree(tree, all->at[i], all, parents);
}

Processes processes_with_descendants(const Processes *roots)
{
    Processes all = {0}, parents = {0}, tree = {0};
    g_autoptr(GDir) entries = g_dir_open("/proc", 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        GPid process = (GPid)g_ascii_strtoll(name, NULL, 10), parent = 0;
        g_autofree char *folder = process ? folder_of(process, &parent) : NULL;
        if (folder) {
            LIST_PUSH(all, process);
            LIST_PUSH(parents, parent);
        }
    }
    LIST_EACH (root, *roots)
        if (processes_contain(&all, *root))
            add_tree(&tree, *root, &all, &parents);
    LIST_FREE(all);
    LIST_FREE(parents);
    return tree;
}

Processes process_tree(GPid root)
{
    return processes_with_descendants(&(Processes){.at = &root, .count = 1});
}

bool processes_contain(const Processes *processes, GPid process)
{
    LIST_EACH (each, *processes)
        if (*each == process)
            return true;
    return false;
}
