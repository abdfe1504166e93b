/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/launch/collect.h"
#include "cli/launch/launch.h"
#include "cli/support/command.h"
#include "cli/support/load.h"
#include "cli/support/output.h"
#include "cli/support/scratch.h"
#include "render/text/report.h"

#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>

enum { RUN_TOP = 10 }; /* the report shares the screen with the program's own output */

/* Runs Valgrind and returns its wait status. A signal that asks us to stop is passed on to the
 * program, which then still leaves a profile. One from the terminal has reached it already. */
static int run_and_wait(char **words, pid_t *started)
{
    sigset_t signals, before;
    launch_block_signals(&signals, &before);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &before);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
    g_auto(GStrv) environment = launch_environment();
    pid_t child;
    int error = posix_spawnp(&child, words[0], NULL, &attributes, words, environment);
    posix_spawnattr_destroy(&attributes);
    if (error)
        fail("cannot start valgrind: %s", g_strerror(error));

    *started = child;
    int status = 0;
    while (waitpid(child, &status, WNOHANG) == 0) {
        siginfo_t info;
        int number = sigwaitinfo(&signals, &info);
        if (number > 0 && number != SIGCHLD && info.si_code != SI_KERNEL)
            kill(child, number);
    }
    return status;
}

/* Ends as the program did, so that a shell sees the same thing. */
static int pass_on(int status)
{
    if (WIFSIGNALED(status))
        die_of_signal(WTERMSIG(status));
    return WEXITSTATUS(status);
}

/* The program itself may have made a file of that name. Frees `path`, and returns the name used. */
static char *keep(const Profile *profile, char *path)
{
    while (!output_may_be_profile(path)) {
        g_autofree char *taken = path;
        path = g_strconcat(taken, ".aprof", NULL);
        warn("%s is no longer free for the profile, which goes to %s", taken, path);
    }
    output_profile(profile, path);
    return path;
}

static int run(const Command *command, char **words)
{
    g_autofree char *path = NULL;
    g_autofree char *format = NULL;
    gboolean quiet = FALSE;
    const GOptionEntry options[] = {
        OPTION_TEXT("output", 'o', &path, "FILE", "Write the profile here (default: PROG.aprof)"),
        OPTION_FORMAT(&format),
        OPTION_FLAG("quiet", 'q', &quiet, "Print no report"),
        OPTION_END,
    };
    g_auto(GStrv) tool_options = NULL;
    g_auto(GStrv) program = options_parse_program(command, options, words, &tool_options);
    ReportOptions view = {.format = option_format(format)};
    view.top = format_is_for_people(view.format) ? RUN_TOP : 0;
    if (!path) {
        g_autofree char *name = g_path_get_basename(program[0]);
        path = g_strconcat(name, ".aprof", NULL);
    }
    launch_check(tool_options, program[0]);
    output_check_profile(path);

    g_autofree char *folder = collect_folder();
    g_auto(GStrv) valgrind = launch_words(tool_options, program, folder, true);
    pid_t first;
    int status = run_and_wait(valgrind, &first);
    collect_vgdb_pipes(folder);
    Profile *profile = collect_profiles(folder, program, first);
    if (!profile) {
        g_autofree char *end = launch_describe_end(status);
        warn("%s left no profile: Valgrind %s", program[0], end);
        if (!WIFSIGNALED(status) && WEXITSTATUS(status))
            warn("Valgrind's own message is above. It cannot run a program that is 32-bit, setuid "
                 "or linked at its own address, nor read all debug information; see \"Programs "
                 "that Valgrind cannot read\" in the manual's warnings.md");
        return WIFSIGNALED(status) ? pass_on(status) : STATUS_BAD_INPUT;
    }
    if (WIFSIGNALED(status) && signal_is_a_crash(WTERMSIG(status))) {
        g_autofree char *end = launch_describe_end(status);
        g_autofree char *sentence =
            g_strdup_printf("%s %s, so its run is cut short.", program[0], end);
        profile_warn(profile, (Warning){WARNING_KILLED, .text = sentence});
        profile_normalize(profile);
    }
    path = keep(profile, path);
    g_auto(Version) version = version_of(path, profile);
    if (quiet) {
        load_tell_warnings(profile);
        return pass_on(status);
    }
    load_finish(&version, loading_for_report(view.format));
    report_print(stderr, version.profile, NULL, &view);
    if (format_is_for_people(view.format))
        warn("the profile is in %s; aprof report shows more of it", path);
    return pass_on(status);
}

const Command run_command = {
    .name = "run",
    .arguments = "[TOOL OPTIONS] -- PROG [ARGS]",
    .summary = "Profile a program and its children, and report on stderr",
    .details = "The program keeps its stdin, stdout and exit status. Other options go to Valgrind\n"
               "and the tool; the commonest are:\n"
               "  --drms=no               Count a buffer once, however often it is refilled\n"
               "  --memory-resolution=N   Bytes in a cell of input: 1, 2, 4 (default), 8 or 16\n"
               "  --cost=blocks           Count basic blocks, not instructions\n"
               "  --collect-cct=yes       Keep each path of calls apart\n"
               "  --workload=N            Note the size of this run's whole input\n"
               "  --trace-children=no     Leave out the programs that it starts\n\n"
               "Example:\n"
               "  aprof run -o sort.aprof -- sort words.txt\n",
    .run = run,
};
