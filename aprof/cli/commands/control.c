/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "aprof.h"
#include "cli/live/target.h"
#include "cli/support/command.h"
#include "cli/support/load.h"
#include "cli/support/output.h"
#include "cli/support/sources.h"
#include "render/text/report.h"

typedef enum { START, STOP, ZERO, DUMP, REPORT } Action;
static const char *const action_names[] = {"start", "stop", "zero", "dump", "report", NULL};

static Action action_named(const char *name)
{
    for (Action action = START; action_names[action]; action++)
        if (g_ascii_strcasecmp(name, action_names[action]) == 0)
            return action;
    fail("'%s' is not an action; choose from: start, stop, zero, dump, report", name);
}

/* The output of aprof run is for the whole run, whichever of its processes was named. */
static void dump_in_place(Target *target)
{
    if (!target->run.folder) {
        g_auto(GStrv) lines = target_send(target, "dump");
        for (char **line = lines; *line; line++)
            line_print(stderr, AS_TEXT, "%s", *line);
        return;
    }
    if (!*target->run.output)
        fail("this run writes its profile to a stream; name a file for the dump with -o");
    target_widen(target);
    g_strfreev(target_send(target, "write"));
    if (live_run_take_turn(&target->run))
        live_run_store(&target->run);
    warn("the profile so far is in %s", target->run.output);
}

static int control(const Command *command, char **words)
{
    g_autofree char *path = NULL, *format = NULL, *top = NULL;
    const GOptionEntry options[] = {
        OPTION_TEXT("output", 'o', &path, "FILE",
                    "For dump and report: keep the profile so far here"),
        OPTION_FORMAT(&format),
        OPTION_TOP(&top),
        OPTION_END,
    };
    g_auto(GStrv) given = options_parse(command, options, words);
    guint64 process = 0;
    if (g_strv_length(given) != 2 ||
        !g_ascii_string_to_unsigned(given[0], 10, 1, G_MAXINT, &process, NULL))
        fail("give the number of a process and an action, as in: aprof control 1234 report");
    Action action = action_named(given[1]);
    if ((path && action < DUMP) || ((format || top) && action != REPORT))
        fail("-o goes with dump and report, and --format and --top with report");
    ReportOptions view = {.format = option_format(format), .read_source = source_read};
    view.top = option_top(top, view.format);
    if (path)
        output_check_profile(path);

    /* A script of the run may call this command, which is then under the tool itself. */
    APROF_STOP_INSTRUMENTATION();
    APROF_ZERO_STATS();
    g_auto(Target) target = target_of((GPid)process);
    if (action == ZERO) {
        target_zero(&target);
    } else if (action < DUMP) {
        g_strfreev(target_send(&target, action_names[action]));
    } else if (action == DUMP && !path) {
        dump_in_place(&target);
    } else {
        g_auto(Version) version = version_of(given[0], target_profile(&target));
        if (path)
            output_profile(version.profile, path);
        if (action == DUMP)
            return STATUS_OK;
        load_finish(&version, loading_for_report(view.format));
        report_print(stdout, version.profile, NULL, &view);
    }
    return STATUS_OK;
}

const Command control_command = {
    .name = "control",
    .arguments = "PID start|stop|zero|dump|report",
    .summary = "Steer the profiling of a running program, such as a server",
    .details = "PID is that of the program, or of the aprof run that started it.\n\n"
               "  start    Start measuring, after --instr-atstart=no or a stop\n"
               "  stop     Stop measuring; the program runs on, and faster\n"
               "  zero     Forget all that was measured, such as the start-up\n"
               "  dump     Write the profile so far, to the file of aprof run -o\n"
               "  report   Show the findings so far\n\n"
               "Example:\n"
               "  aprof control 1234 report\n",
    .run = control,
};
