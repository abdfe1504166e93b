/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/live/supervise.h"

#include "cli/launch/collect.h"
#include "cli/launch/launch.h"
#include "cli/launch/monitor.h"
#include "cli/live/status_line.h"
#include "cli/support/fail.h"
#include "cli/support/scratch.h"
#include "render/formats/text.h"

#include <spawn.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { TICK_MICROSECONDS = 50000 };
enum { GRACE_SECONDS = 2 }; /* between asking the processes to end and making them */

typedef struct {
    LiveRun *run;
    const Supervision *rules;
    gint64 began;
    char *dumps;    /* the folder in which processes announce them, or NULL */
    FILE *progress; /* or NULL */
    uint64_t cost;
    int seconds_shown;
} Watch;

static double seconds_since(gint64 moment)
{
    return (double)(g_get_monotonic_time() - moment) / G_USEC_PER_SEC;
}

/* Processes that have changed their user write to both. Returns the tool's options. */
static GStrv open_channels(Watch *watch, char *const *tool_options)
{
    g_autoptr(GStrvBuilder) options = g_strv_builder_new();
    g_autofree char *dumps = g_build_filename(watch->run->folder, "dumped", NULL);
    if (*watch->run->output && mkdir(dumps, 0) == 0 && chmod(dumps, ACCESSPERMS) == 0) {
        watch->dumps = g_steal_pointer(&dumps);
        g_strv_builder_add(options, "--hand-over-dumps=yes");
    }
    g_autofree char *progress = g_build_filename(watch->run->folder, "progress", NULL);
    if (watch->rules->cost_unit && status_line_is_possible())
        watch->progress = fopen(progress, "w+e");
    if (watch->progress && chmod(progress, DEFFILEMODE) == 0)
        g_strv_builder_add(options, "--progress=yes");
    g_strv_builder_addv(options, (const char **)tool_options);
    return g_strv_builder_end(options);
}

static GPid start(char **words, const sigset_t *mask)
{
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, mask);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
    g_auto(GStrv) environment = launch_environment();
    pid_t child;
    int error = posix_spawnp(&child, words[0], NULL, &attributes, words, environment);
    posix_spawnattr_destroy(&attributes);
    if (error)
        fail("cannot start valgrind: %s", g_strerror(error));
    return child;
}

/* A child does the storing, so that a failure there leaves the run alone. */
static void store_dumps(const Watch *watch)
{
    g_autoptr(GDir) entries = g_dir_open(watch->dumps, 0, NULL);
    g_autoptr(GPtrArray) links = g_ptr_array_new_with_free_func(g_free);
    for (const char *name; entries && (name = g_dir_read_name(entries));)
        g_ptr_array_add(links, g_build_filename(watch->dumps, name, NULL));
    pid_t child = links->len ? fork() : -1;
    if (!child) {
        scratch_keep_all();
        live_run_take_turn(watch->run);
        live_run_store(watch->run);
        _exit(STATUS_OK);
    }
    if (child < 0)
        return;
    waitpid(child, NULL, 0);
    for (size_t i = 0; i < links->len; i++)
        remove(links->pdata[i]);
}

static void show_progress(Watch *watch)
{
    int seconds = (int)seconds_since(watch->began);
    if (seconds == watch->seconds_shown)
        return;
    watch->seconds_shown = seconds;
    clearerr(watch->progress);
    for (uint64_t more; fread(&more, sizeof more, 1, watch->progress);)
        watch->cost += more;
    g_autofree char *cost = text_count((double)watch->cost);
    g_autofree char *line = g_strdup_printf("aprof: %d:%02d elapsed, %s %s so far", seconds / 60,
                                            seconds % 60, cost, watch->rules->cost_unit);
    status_line_show(line);
}

/* The shell gets its terminal back whole. */
static void suspend(const sigset_t *awaited)
{
    status_line_hide();
    sigset_t suspension;
    sigemptyset(&suspension);
    sigaddset(&suspension, SIGTSTP);
    raise(SIGTSTP);
    sigprocmask(SIG_UNBLOCK, &suspension, NULL);
    sigprocmask(SIG_BLOCK, awaited, NULL);
}

/* Parents come first. Those that were orphaned before we became their reaper are on the roll. */
static Processes processes_left(const LiveRun *run)
{
    Processes tree = process_tree(getpid()), on_roll = collect_living(run->folder), left = {0};
    LIST_EACH (process, tree)
        if (*process != getpid())
            LIST_PUSH(left, *process);
    LIST_EACH (process, on_roll)
        if (!processes_contain(&left, *process))
            LIST_PUSH(left, *process);
    LIST_FREE(tree);
    LIST_FREE(on_roll);
    return left;
}

static void ask_to_end(const LiveRun *run, GPid process)
{
    (void)run;
    kill(process, SIGTERM);
    kill(process, SIGCONT);
}

static void force_to_end(const LiveRun *run, GPid process)
{
    g_autofree char *said = NULL;
    if (monitor_is_under_tool(process) && monitor_send(process, "write", &said))
        collect_excuse(run->folder, process);
    kill(process, SIGKILL);
}

/* Returns how many there were. */
static size_t for_each_left(const LiveRun *run, void (*act)(const LiveRun *, GPid))
{
    Processes left = processes_left(run);
    size_t count = left.count;
    for (size_t i = 0; act && i < count; i++)
        act(run, left.at[i]);
    LIST_FREE(left);
    return count;
}

/* A process that dies of SIGTERM writes its profile; one that holds out is made to dump it. */
static void stop_all(const LiveRun *run)
{
    enum { MOST_ROUNDS = 8 }; /* a process may start another just before it is killed */
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    gint64 asked = g_get_monotonic_time();
    for_each_left(run, ask_to_end);
    while (for_each_left(run, NULL) && seconds_since(asked) < GRACE_SECONDS)
        g_usleep(TICK_MICROSECONDS);
    for (int round = 0; round < MOST_ROUNDS && for_each_left(run, force_to_end); round++)
        g_usleep(TICK_MICROSECONDS);
}

/* A signal that asks us to stop is passed on to the program, which then still leaves a profile.
 * One from the terminal has reached it already. */
static void await_signal(const LiveRun *run, const sigset_t *awaited, Ending *ending)
{
    siginfo_t info;
    int number =
        sigtimedwait(awaited, &info, &(struct timespec){.tv_nsec = TICK_MICROSECONDS * 1000L});
    if (number == SIGTSTP)
        suspend(awaited);
    else if (number > 0 && number != SIGCHLD && info.si_code != SI_KERNEL)
        kill(run->first, number);
    if (number == SIGINT || number == SIGTERM || number == SIGQUIT)
        ending->signal = number;
}

Ending supervise(LiveRun *run, char *const *tool_options, const Supervision *rules)
{
    Watch watch = {run, rules, .began = g_get_monotonic_time()};
    g_auto(GStrv) options = open_channels(&watch, tool_options);
    g_auto(GStrv) words = launch_words(options, run->program, run->folder, true);
    sigset_t awaited, before;
    launch_block_signals(&awaited, &before);
    run->first = start(words, &before);
    live_run_publish(run);
    if (watch.progress)
        sigaddset(&awaited, SIGTSTP);
    sigprocmask(SIG_BLOCK, &awaited, NULL);

    Ending ending = {0};
    while (waitpid(run->first, &ending.status, WNOHANG) == 0) {
        if (rules->time_limit && seconds_since(watch.began) >= rules->time_limit &&
            !ending.timed_out) {
            ending.timed_out = true;
            stop_all(run);
            continue;
        }
        await_signal(run, &awaited, &ending);
        if (watch.dumps)
            store_dumps(&watch);
        if (watch.progress)
            show_progress(&watch);
    }
    status_line_hide();
    if (watch.progress)
        fclose(watch.progress);
    g_free(watch.dumps);
    return ending;
}
