/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/launch/launch.h"

#include "base/host.h"
#include "cli/support/fail.h"
#include "cli/support/paths.h"

#include <string.h>
#include <sys/wait.h>

static void add_words(GStrvBuilder *builder, char *const *words)
{
    for (; *words; words++)
        g_strv_builder_add(builder, *words);
}

GStrv launch_words(char *const *options, char *const *program, const char *folder, bool with_vgdb)
{
    g_autofree char *log_dir = g_strconcat("--log-dir=", folder, NULL);
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    add_words(words, (char *[]){"valgrind", "-q", "--tool=aprof", "--trace-children=yes",
                                "--roll-call=yes", "--defer-lines=yes", log_dir, NULL});
    if (!with_vgdb)
        g_strv_builder_add(words, "--vgdb=no");
    add_words(words, options);
    add_words(words, program);
    return g_strv_builder_end(words);
}

GStrv launch_environment(void)
{
    g_autofree char *folder = path_of_tool_folder();
    return g_environ_setenv(g_get_environ(), "VALGRIND_LIB", folder, TRUE);
}

bool launch_decides(const char *option)
{
    static const char *const ours[] = {"--log-dir", "--aprof-out-file", "--incremental-log",
                                       "--tool="};
    for (size_t i = 0; i < COUNT_OF(ours); i++)
        if (g_str_has_prefix(option, ours[i]))
            return true;
    return false;
}

static void check_options(char *const *options)
{
    for (char *const *option = options; *option; option++)
        if (launch_decides(*option))
            fail("%s is for running valgrind yourself; here aprof chooses the tool and collects "
                 "its files",
                 *option);
}

static void check_program(const char *program)
{
    g_autofree char *found = g_find_program_in_path(program);
    if (!found && !g_file_test(program, G_FILE_TEST_EXISTS))
        fail("cannot run %s: no such program", program);
    if (!found && !strchr(program, '/'))
        fail("cannot run %s: it is not on the PATH; write ./%s", program, program);
    if (!found)
        fail("cannot run %s: it is not an executable file", program);
}

void launch_check(char *const *options, const char *program)
{
    g_autofree char *valgrind = g_find_program_in_path("valgrind");
    if (!valgrind)
        fail("valgrind is not on the PATH; install it, as with: apt-get install valgrind");
    g_autofree char *folder = path_of_tool_folder();
    g_autofree char *tool = g_build_filename(folder, "aprof-" VALGRIND_PLATFORM, NULL);
    if (!g_file_test(tool, G_FILE_TEST_IS_EXECUTABLE))
        fail("the tool %s is missing; run make install, and use the installed aprof", tool);
    if (program)
        check_program(program);
    check_options(options);
}

void launch_block_signals(sigset_t *blocked, sigset_t *before)
{
    static const int stoppers[] = {SIGINT,  SIGQUIT, SIGTERM, SIGHUP,
                                   SIGUSR1, SIGUSR2, SIGALRM, SIGPIPE};
    sigemptyset(blocked);
    for (size_t i = 0; i < COUNT_OF(stoppers); i++) {
        struct sigaction action;
        sigaction(stoppers[i], NULL, &action);
        /* A script's `&` ignores SIGINT too, yet whoever sends that one means it. */
        if (action.sa_handler != SIG_IGN || stoppers[i] == SIGINT)
            sigaddset(blocked, stoppers[i]);
    }
    signal(SIGCHLD, SIG_DFL);
    sigaddset(blocked, SIGCHLD);
    sigprocmask(SIG_BLOCK, blocked, before);
}

char *launch_describe_end(int status)
{
    if (WIFSIGNALED(status))
        return g_strdup_printf("was killed by signal %d (%s)", WTERMSIG(status),
                               g_strsignal(WTERMSIG(status)));
    return g_strdup_printf("exited with status %d", WEXITSTATUS(status));
}
