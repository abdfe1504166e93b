/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What removes the files runs in signal handlers, so it allocates nothing. */
#define _GNU_SOURCE
#include "cli/support/scratch.h"

#include <dirent.h>
#include <fcntl.h>
#include <glib.h>
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

static GSList *scratch; /* changed only while signals are held back */

static void remove_at(int folder, const char *name)
{
    int inner = openat(folder, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    struct dirent64 entries[8];
    for (ssize_t bytes; inner >= 0 && (bytes = getdents64(inner, entries, sizeof entries)) > 0;) {
        for (ssize_t at = 0; at < bytes;) {
            const struct dirent64 *entry = (const void *)((const char *)entries + at);
            if (!g_str_equal(entry->d_name, ".") && !g_str_equal(entry->d_name, ".."))
                remove_at(inner, entry->d_name);
            at += entry->d_reclen;
        }
    }
    unlinkat(folder, name, inner >= 0 ? AT_REMOVEDIR : 0);
    if (inner >= 0)
        close(inner);
}

void scratch_remove_all(void)
{
    for (const GSList *each = scratch; each; each = each->next)
        remove_at(AT_FDCWD, each->data);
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

/* Returns the mask to restore. A signal that is ignored stays so, for the programs that we start.
 */
static sigset_t hold_signals(void)
{
    static const int enders[] = {SIGHUP,  SIGINT,  SIGQUIT, SIGTERM, SIGPIPE,
                                 SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU, SIGXFSZ};
    sigset_t all, before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    for (size_t i = 0; i < G_N_ELEMENTS(enders); i++) {
        struct sigaction action;
        sigaction(enders[i], NULL, &action);
        if (action.sa_handler == SIG_DFL)
            sigaction(enders[i], &(struct sigaction){.sa_handler = die_of_signal}, NULL);
    }
    return before;
}

static int make(char *name, bool is_folder)
{
    sigset_t before = hold_signals();
    int made =
        is_folder ? (g_mkdtemp(name) ? 0 : -1) : g_mkstemp_full(name, O_WRONLY | O_CLOEXEC, 0666);
    if (made >= 0)
        scratch = g_slist_prepend(scratch, g_strdup(name));
    sigprocmask(SIG_SETMASK, &before, NULL);
    return made;
}

int scratch_make_file(char *name)
{
    return make(name, false);
}

bool scratch_make_folder(char *name)
{
    return make(name, true) == 0;
}

void scratch_keep(const char *path)
{
    sigset_t before = hold_signals();
    GSList *link = g_slist_find_custom(scratch, path, (GCompareFunc)g_strcmp0);
    g_free(link->data);
    scratch = g_slist_delete_link(scratch, link);
    sigprocmask(SIG_SETMASK, &before, NULL);
}

void scratch_keep_all(void)
{
    while (scratch)
        scratch_keep(scratch->data);
}

void scratch_remove(const char *path)
{
    remove_at(AT_FDCWD, path);
    scratch_keep(path);
}
