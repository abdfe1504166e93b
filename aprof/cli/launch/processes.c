/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/launch/processes.h"

#include <string.h>

/* Returns its state, or 0 if there is no such process. */
static char read_status(GPid process, GPid *parent)
{
    g_autofree char *path = g_strdup_printf("/proc/%d/stat", process), *text = NULL;
    const char *rest = g_file_get_contents(path, &text, NULL, NULL) ? strrchr(text, ')') : NULL;
    if (!rest || strlen(rest) < sizeof ") S 1")
        return 0;
    *parent = (GPid)g_ascii_strtoll(rest + strlen(") S "), NULL, 10);
    return rest[strlen(") ")];
}

static bool is_living(char state)
{
    return state && state != 'Z' && state != 'X';
}

bool process_is_alive(GPid process)
{
    GPid parent;
    return is_living(read_status(process, &parent));
}

char *process_program(GPid process)
{
    g_autofree char *path = g_strdup_printf("/proc/%d/exe", process);
    g_autofree char *program = g_file_read_link(path, NULL);
    if (program && g_str_has_suffix(program, " (deleted)"))
        *strrchr(program, ' ') = '\0';
    return program ? g_path_get_basename(program) : NULL;
}

static GStrv read_words(GPid process, const char *file)
{
    g_autofree char *path = g_strdup_printf("/proc/%d/%s", process, file), *text = NULL;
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

Processes process_tree(GPid root)
{
    Processes all = {0}, parents = {0}, tree = {0};
    g_autoptr(GDir) entries = g_dir_open("/proc", 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        GPid process = (GPid)g_ascii_strtoll(name, NULL, 10), parent = 0;
        if (process && is_living(read_status(process, &parent))) {
            LIST_PUSH(all, process);
            LIST_PUSH(parents, parent);
        }
    }
    if (processes_contain(&all, root))
        LIST_PUSH(tree, root);
    for (size_t next = 0; next < tree.count; next++)
        for (size_t i = 0; i < all.count; i++)
            if (parents.at[i] == tree.at[next] && all.at[i] != root)
                LIST_PUSH(tree, all.at[i]);
    LIST_FREE(all);
    LIST_FREE(parents);
    return tree;
}

bool processes_contain(const Processes *processes, GPid process)
{
    LIST_EACH (each, *processes)
        if (*each == process)
            return true;
    return false;
}
