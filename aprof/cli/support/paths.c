/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/support/paths.h"

#include "cli/support/fail.h"

#include <gio/gio.h>

char *path_of_command(void)
{
    g_autoptr(GError) error = NULL;
    char *executable = g_file_read_link("/proc/self/exe", &error);
    if (!executable)
        fail("cannot tell where aprof is installed: %s", error->message);
    return executable;
}

/* Climbs from BINDIR until it holds `configured`, and as many steps from the executable. */
static char *relocate(const char *configured)
{
    g_autofree char *executable = path_of_command();
    g_autoptr(GString) actual = g_string_new(executable);
    g_autoptr(GString) planned = g_string_new(BINDIR "/aprof");
    g_autoptr(GFile) target = g_file_new_for_path(configured);
    for (;;) {
        g_string_append(actual, "/..");
        g_string_append(planned, "/..");
        g_autoptr(GFile) above = g_file_new_for_path(planned->str);
        g_autofree char *below = g_file_get_relative_path(above, target);
        if (below)
            return g_canonicalize_filename(below, actual->str);
    }
}

char *path_of_tool_folder(void)
{
    return relocate(TOOLDIR);
}

char *path_of_data_folder(void)
{
    return relocate(PKGDATADIR);
}

char *read_data_file(const char *folder, const char *name)
{
    g_autofree char *data = path_of_data_folder();
    g_autofree char *path = g_build_filename(data, folder, name, NULL);
    g_autoptr(GError) error = NULL;
    char *text;
    if (!g_file_get_contents(path, &text, NULL, &error))
        fail("%s; install aprof again", error->message);
    return text;
}
