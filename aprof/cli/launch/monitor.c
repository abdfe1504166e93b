/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/launch/monitor.h"

#include "analysis/names/names.h"

#include <string.h>

/* A process listens once Valgrind has read its debug information, and again after each exec. */
enum { START_SECONDS = 5, RETRY_MICROSECONDS = 100000 };

static bool is_valgrind(const char *word)
{
    return word && g_str_has_prefix(file_name(word), "valgrind");
}

/* The launcher may be a shell script. */
char *monitor_option(GPid process, const char *option)
{
    g_auto(GStrv) words = process_words(process);
    char **word = !*words                 ? words
                  : is_valgrind(words[0]) ? words + 1
                  : is_valgrind(words[1]) ? words + 2
                                          : NULL;
    const char *value = NULL;
    for (; word && *word && **word == '-'; word++)
        value = g_str_has_prefix(*word, option) ? *word + strlen(option) : value;
    return g_strdup(value);
}

bool monitor_is_under_tool(GPid process)
{
    g_autofree char *program = process_program(process), *tool = monitor_option(process, "--tool=");
    return !g_strcmp0(program, "aprof-" VALGRIND_PLATFORM) || !g_strcmp0(tool, "aprof");
}

static char *pipe_prefix(GPid process)
{
    char *chosen = monitor_option(process, "--vgdb-prefix=");
    g_auto(GStrv) environment = process_environment(process);
    const char *folder = g_environ_getenv(environment, "TMPDIR");
    return chosen ? chosen
                  : g_build_filename(folder && *folder ? folder : "/tmp", "vgdb-pipe", NULL);
}

/* Without a limit, vgdb would wait for ever for a process that is stopped. */
static bool run_vgdb(GPid process, const char *command, char **said)
{
    g_autofree char *pid = g_strdup_printf("--pid=%d", process), *prefix = pipe_prefix(process);
    g_autofree char *prefix_option = g_strconcat("--vgdb-prefix=", prefix, NULL);
    char *words[] = {"vgdb", pid, prefix_option, "--cmd-time-out=10", (char *)command, NULL};
    g_autofree char *answer = NULL, *complaints = NULL;
    g_autoptr(GError) error = NULL;
    int status = -1;
    g_spawn_sync(NULL, words, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &answer, &complaints, &status,
                 &error);
    const char *last = error ? error->message : strrchr(g_strchomp(complaints), '\n');
    *said = g_strstrip(g_strdup(!status ? answer : last ? last : complaints));
    return !status;
}

bool monitor_send(GPid process, const char *command, char **said)
{
    g_autofree char *vgdb = monitor_option(process, "--vgdb=");
    if (!g_strcmp0(vgdb, "no")) {
        *said = g_strdup("it runs with --vgdb=no, as it does in a sweep or after a change of user");
        return false;
    }
    gint64 deadline = g_get_monotonic_time() + (gint64)START_SECONDS * G_USEC_PER_SEC;
    while (!run_vgdb(process, command, said)) {
        if (!process_is_alive(process) || g_get_monotonic_time() > deadline)
            return false;
        g_clear_pointer(said, g_free);
        g_usleep(RETRY_MICROSECONDS);
    }
    return true;
}
