/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/support/fail.h"

#include "render/formats/text.h"

#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <unistd.h>

static GSList *scratch;

G_GNUC_PRINTF(1, 0) static void say(const char *format, va_list arguments)
{
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    g_autofree char *line = text_for_terminal(message);
    fprintf(stderr, "aprof: %s\n", line);
}

void warn(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    say(format, arguments);
    va_end(arguments);
}

void fail(const char *format, ...)
{
    fflush(stdout);
    va_list arguments;
    va_start(arguments, format);
    say(format, arguments);
    va_end(arguments);
    scratch_remove_all();
    _exit(STATUS_BAD_INPUT);
}

void die_of_signal(int number)
{
    scratch_remove_all();
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    sigset_t fatal;
    sigemptyset(&fatal);
    sigaddset(&fatal, number);
    signal(number, SIG_DFL);
    sigprocmask(SIG_UNBLOCK, &fatal, NULL);
    raise(number);
    _exit(128 + number);
}

void scratch_add(const char *path)
{
    scratch = g_slist_prepend(scratch, g_strdup(path));
}

void scratch_keep(const char *path)
{
    GSList *link = g_slist_find_custom(scratch, path, (GCompareFunc)g_strcmp0);
    g_free(link->data);
    scratch = g_slist_delete_link(scratch, link);
}

void scratch_remove_all(void)
{
    while (scratch) {
        const char *path = scratch->data;
        g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
        for (const char *name; folder && (name = g_dir_read_name(folder));) {
            g_autofree char *file = g_build_filename(path, name, NULL);
            remove(file);
        }
        remove(path);
        scratch_keep(path);
    }
}

char *scratch_folder(void)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *made = g_dir_make_tmp("aprof-XXXXXX", &error);
    if (!made)
        fail("%s; set TMPDIR to a folder that can be written", error->message);
    char *path = g_canonicalize_filename(made, NULL);
    scratch_add(path);
    return path;
}
