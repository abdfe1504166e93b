/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/support/sources.h"

#include <gio/gio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { LARGEST_SOURCE = 64 << 20 }; /* bytes; several times SQLite's amalgamation */

char *source_read(const char *path, uint64_t *modified)
{
    struct stat status;
    g_autofree char *text = NULL;
    size_t length = 0;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) || !status.st_size ||
        status.st_size > LARGEST_SOURCE || !g_file_get_contents(path, &text, &length, NULL) ||
        strlen(text) != length)
        return NULL;
    *modified = status.st_mtime;
    return g_steal_pointer(&text);
}

/* The nearest folder at or above `path` that has a .git, or NULL. */
static GFile *repository_around(const char *path)
{
    for (GFile *folder = g_file_new_for_path(path); folder;) {
        g_autoptr(GFile) git = g_file_get_child(folder, ".git");
        if (g_file_query_exists(git, NULL))
            return folder;
        g_autoptr(GFile) below = folder;
        folder = g_file_get_parent(below);
    }
    return NULL;
}

/* The checkout may have been elsewhere, with the object in it; or its folder may have been mapped
 * to a short name, such as . or /src. Any other ending might be that of a dependency's file. */
static char *ending_in(GFile *top, const char *path, const char *object)
{
    g_autofree char *whole = g_canonicalize_filename(path, "/");
    const char *mapped = *path == '/' ? strchr(whole + 1, '/') : whole;
    for (const char *slash = whole;
         slash && (slash <= mapped || !strncmp(whole, object, slash + 1 - whole));
         slash = strchr(slash + 1, '/')) {
        g_autoptr(GFile) file = g_file_resolve_relative_path(top, slash + 1);
        if (g_file_query_file_type(file, G_FILE_QUERY_INFO_NONE, NULL) == G_FILE_TYPE_REGULAR)
            return g_strdup(slash + 1);
    }
    return NULL;
}

char *source_in_repository(const char *path, const char *object)
{
    g_autofree char *here = realpath(".", NULL), *real = *path == '/' ? realpath(path, NULL) : NULL;
    g_autoptr(GFile) top = here ? repository_around(here) : NULL;
    if (!top && real)
        top = repository_around(real);
    if (!top)
        top = g_file_new_for_path(here ? here : ".");
    g_autoptr(GFile) file = real ? g_file_new_for_path(real) : NULL;
    return file ? g_file_get_relative_path(top, file) : ending_in(top, path, object);
}
