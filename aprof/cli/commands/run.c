/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/launch/collect.h"
#include "cli/launch/launch.h"
#include "cli/live/supervise.h"
#include "cli/support/command.h"
#include "cli/support/load.h"
#include "cli/support/output.h"
#include "cli/support/scratch.h"
#include "cli/support/sources.h"
#include "render/text/report.h"

#include <sys/wait.h>

enum { RUN_TOP = 10 }; /* the report shares the screen with the program's own output */
enum { LONG_RUN_SECONDS = 30 };
enum { STATUS_TIME_LIMIT = 124 }; /* that of timeout(1) */

/* Ends as the program did, so that a shell sees the same thing. */
static int pass_on(const Ending *ending)
{
    if (ending->timed_out)
        return STATUS_TIME_LIMIT;
    if (WIFSIGNALED(ending->status))
        die_of_signal(WTERMSIG(ending->status));
    return WEXITSTATUS(ending->status);
}

static int explain_no_profile(const char *program, const Ending *ending)
{
    g_autofree char *end = launch_describe_end(ending->status);
    if (ending->timed_out)
        warn("%s left no profile: at the time limit Valgrind was starting, or did not answer",
             program);
    else
        warn("%s left no profile: Valgrind %s", program, end);
    if (ending->timed_out || WIFSIGNALED(ending->status))
        return pass_on(ending);
    if (WEXITSTATUS(ending->status))
        warn("Valgrind's own message is above. If it is not about an option: Valgrind "
             "cannot run a program that is 32-bit, setuid "
             "or linked at its own address, nor read all debug information; see \"Programs "
             "that Valgrind cannot read\" in the manual's warnings.md");
    return STATUS_BAD_INPUT;
}

static void warn_if_cut_short(Profile *profile, const Ending *ending, double time_limit)
{
    const char *program = profile->run.program;
    g_autofree char *end = launch_describe_end(ending->status), *sentence = NULL;
    if (ending->timed_out)
        sentence =
            g_strdup_printf("%s was stopped at the time limit of %g s, so its run is cut short.",
                            program, time_limit);
    else if (WIFSIGNALED(ending->status))
        sentence = g_strdup_printf("%s %s, so its run is cut short.", program, end);
    else if (ending->signal)
        sentence = g_strdup_printf("%s %s after signal %d (%s), so its run may be cut short.",
                                   program, end, ending->signal, g_strsignal(ending->signal));
    else
        return;
    profile_warn(profile, (Warning){ending->timed_out ? WARNING_TIME_LIMIT : WARNING_SIGNAL,
                                    .text = sentence});
    profile_normalize(profile);
}

static const char *cost_unit_of(char *const *tool_options)
{
    bool counts_blocks = g_strv_contains((const char *const *)tool_options, "--cost=blocks");
    return text_cost_unit(&(Run){.cost_unit = counts_blocks ? COST_BLOCKS : COST_INSTRUCTIONS});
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
    g_autofree char *format = NULL, *time_limit = NULL, *top = NULL;
    gboolean quiet = FALSE;
    const GOptionEntry options[] = {
        OPTION_TEXT("output", 'o', &path, "FILE", "Write the profile here (default: PROG.aprof)"),
        OPTION_FORMAT(&format),
        OPTION_TEXT("top", 0, &top, "N", "Show at most N rows; 0 for all (default: 10)"),
        OPTION_FLAG("quiet", 'q', &quiet, "Print no report, and no progress"),
        OPTION_TEXT("time-limit", 0, &time_limit, "SECONDS",
                    "Stop the program then, keep its profile, and exit with 124"),
        OPTION_DEBUG_DIR,
        OPTION_END,
    };
    g_auto(GStrv) tool_options = NULL;
    g_auto(GStrv) program = options_parse_program(command, options, words, &tool_options);
    ReportOptions view = {.format = option_format(format), .read_source = source_read};
    view.top = option_count("top", top, format_is_for_people(view.format) ? RUN_TOP : 0);
    if (!path) {
        g_autofree char *name = g_path_get_basename(program[0]);
        path = g_strconcat(name, ".aprof", NULL);
    }
    Supervision rules = {option_number("time-limit", time_limit, 0),
                         quiet ? NULL : cost_unit_of(tool_options)};
    launch_check(tool_options, program[0]);
    output_check_profile(path);

    g_auto(LiveRun) live = live_run_new(program, path);
    gint64 began = g_get_monotonic_time();
    Ending ending = supervise(&live, tool_options, &rules);
    bool was_long = g_get_monotonic_time() - began >= LONG_RUN_SECONDS * G_TIME_SPAN_SECOND;
    live_run_take_turn(&live);
    collect_vgdb_pipes(live.folder);
    Profile *profile = collect_profiles(live.folder, program, live.first);
    if (!profile)
        return explain_no_profile(program[0], &ending);
    warn_if_cut_short(profile, &ending, rules.time_limit);
    path = keep(profile, path);
    g_auto(Version) version = version_of(path, profile);
    if (quiet) {
        load_tell_warnings(profile);
        return pass_on(&ending);
    }
    load_finish(&version, loading_for_report(view.format));
    report_print(stderr, version.profile, NULL, &view);
    if (format_is_for_people(view.format))
        warn("the profile is in %s; aprof report shows more of it", path);
    if (format_is_for_people(view.format) && was_long && run_has_sizes(&version.profile->run))
        warn("--input-sizes=no takes about half as long, and keeps all calls, costs and lines");
    return pass_on(&ending);
}

const Command run_command = {
    .name = "run",
    .arguments = "[TOOL OPTIONS] -- PROG [ARGS]",
    .summary = "Profile a program and its children, and report on stderr",
    .details =
        "The program keeps its stdin, stdout and exit status. Other options go to Valgrind\n"
        "and the tool; the commonest are:\n"
        "  --input-sizes=no        Count only calls and costs, in about half the time\n"
        "  --drms=no               Count a buffer once, however often it is refilled\n"
        "  --memory-resolution=N   Bytes in a cell of input: 1, 2, 4 (default), 8 or 16\n"
        "  --cost=blocks           Count basic blocks, not instructions\n"
        "  --collect-cct=yes       Keep each path of calls apart\n"
        "  --lang=python           Name the functions and lines of a script; or lua\n"
        "  --per=NAME              Judge each call of this routine by itself: '*::TestBody'\n"
        "  --toggle-collect=NAME   Count only what happens inside this routine\n"
        "  --collect-atstart=no    Count nothing until told to\n"
        "  --instr-atstart=no      Run fast and unmeasured until told to; see aprof control\n"
        "  --workload=N            Note the size of this run's whole input\n"
        "  --trace-children=no     Leave out the programs that it starts\n\n"
        "Examples:\n"
        "  aprof run -o sort.aprof -- sort words.txt\n"
        "  aprof run -- ctest\n",
    .run = run,
};
