/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/live/target.h"

#include "cli/launch/collect.h"
#include "cli/launch/monitor.h"
#include "cli/support/fail.h"
#include "cli/support/load.h"

#include <string.h>
#include <unistd.h>

/* A script may come here straight after starting aprof run in the background. */
enum { START_TRIES = 50, TRY_MICROSECONDS = 50000 };

static bool is_aprof_run(GPid process)
{
    g_autofree char *program = process_program(process);
    g_auto(GStrv) words = process_words(process);
    return !g_strcmp0(program, "aprof") && words[0] && !g_strcmp0(words[1], "run");
}

static LiveRun run_of(GPid process)
{
    g_autofree char *folder = monitor_option(process, "--log-dir=");
    return folder ? live_run_at(folder) : (LiveRun){0};
}

static LiveRun run_started_by(GPid command)
{
    LiveRun run = {0};
    for (int tries = 0; tries < START_TRIES && process_is_alive(command); tries++) {
        Processes tree = process_tree(command);
        for (size_t i = 1; i < tree.count && !run.folder; i++)
            run = run_of(tree.at[i]);
        LIST_FREE(tree);
        if (run.folder)
            return run;
        g_usleep(TRY_MICROSECONDS);
    }
    fail("the program of aprof run (process %d) is not running", command);
}

/* A script of the run may itself call this command. */
static void take(Target *target, Processes found)
{
    LIST_EACH (process, found)
        if (*process != getpid() && !processes_contain(&target->processes, *process) &&
            monitor_is_under_tool(*process))
            LIST_PUSH(target->processes, *process);
    LIST_FREE(found);
}

Target target_of(GPid process)
{
    if (!process_is_alive(process))
        fail("there is no process %d", process);
    bool is_command = is_aprof_run(process);
    if (!is_command && !monitor_is_under_tool(process)) {
        g_auto(GStrv) words = process_words(process);
        fail("process %d (%s) is not running under aprof; start it with aprof run", process,
             *words ? *words : "the kernel's");
    }
    Target target = {.run = is_command ? run_started_by(process) : run_of(process)};
    g_autofree char *roll_call = monitor_option(process, "--roll-call="),
                    *vgdb = monitor_option(process, "--vgdb=");
    if (!target.run.folder && roll_call && !vgdb)
        fail("the aprof run that started process %d has ended, or is another user's; a server must "
             "stay in the foreground",
             process);
    target.process = is_command ? target.run.first : process;
    take(&target, process_tree(target.process));
    if (target.process == target.run.first)
        target_widen(&target);
    return target;
}

void target_widen(Target *target)
{
    target->is_whole_run = true;
    take(target, collect_living(target->run.folder));
}

GStrv target_send(const Target *target, const char *command)
{
    g_autoptr(GString) answers = g_string_new(NULL);
    LIST_EACH (process, target->processes) {
        g_autofree char *said = NULL;
        if (monitor_send(*process, command, &said))
            g_string_append_printf(answers, "%s%s", answers->len && *said ? "\n" : "", said);
        else if (*process == target->process)
            fail("cannot reach process %d: %s", *process,
                 process_is_alive(*process) ? said : "it has ended");
        else if (process_is_alive(*process))
            warn("process %d of the run is left out, since it cannot be reached: %s", *process,
                 said);
    }
    if (strstr(answers->str, "could not be written"))
        fail("the profile could not be written; the program's stderr has the reason");
    return g_strsplit(answers->str, "\n", -1);
}

void target_zero(const Target *target)
{
    g_strfreev(target_send(target, "zero"));
    if (target->run.folder && live_run_take_turn(&target->run))
        collect_forget(target->run.folder, target->is_whole_run ? NULL : &target->processes);
}

static Profile *profile_in_files_named(char *const *lines)
{
    static const char written[] = "aprof: wrote ";
    g_autoptr(GStrvBuilder) named = g_strv_builder_new();
    for (; *lines; lines++)
        if (g_str_has_prefix(*lines, written))
            g_strv_builder_add(named, *lines + strlen(written));
    g_auto(GStrv) files = g_strv_builder_end(named);
    if (!*files)
        return NULL;
    Profile *profile = load_pooled(files);
    profile_warn(profile, (Warning){WARNING_RUNNING, .text = STILL_RUNNING});
    profile_normalize(profile);
    return profile;
}

Profile *target_profile(const Target *target)
{
    g_auto(GStrv) lines = target_send(target, "write");
    const LiveRun *run = &target->run;
    Profile *profile = !run->folder               ? profile_in_files_named(lines)
                       : !live_run_take_turn(run) ? NULL
                       : target->is_whole_run
                           ? collect_so_far(run->folder, run->program, NULL)
                           : collect_so_far(run->folder, NULL, &target->processes);
    live_run_end_turn();
    if (!profile)
        fail("process %d has ended", target->process);
    return profile;
}

void target_free(Target *target)
{
    live_run_free(&target->run);
    LIST_FREE(target->processes);
}
