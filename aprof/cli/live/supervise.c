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
    g_autoptr(GDir) entries = watch->dumps ? g_dir_open(watch->dumps, 0, NULL) : NULL;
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

/* Keeps those that are alive, and adds their descendants and any others on the roll. Returns
 * whether there are any. */
static bool find_left(const LiveRun *run, Processes *left)
{
    Processes on_roll = collect_living(run->folder), known = *left;
    LIST_EACH (process, on_roll)
        LIST_PUSH(known, *process);
    *left = processes_with_descendants(&known);
    LIST_FREE(known);
    LIST_FREE(on_roll);
    return left->count;
}

/* One that vgdb cannot reach gets a fatal signal that few programs have a use for. */
static void force_to_end(const LiveRun *run, GPid process)
{
    g_autofree char *said = NULL;
    if (monitor_is_under_tool(process) && monitor_send(process, "write", &said))
        collect_excuse(run->folder, process);
    else if (said && kill(process, SIGVTALRM) == 0)
        for (gint64 sent = g_get_monotonic_time();
             process_is_alive(process) && seconds_since(sent) < GRACE_SECONDS;)
            g_usleep(TICK_MICROSECONDS);
    kill(process, SIGKILL);
}

/* A process that dies of SIGTERM writes its profile; one that holds out is made to dump it. */
static void stop_all(const Watch *watch)
{
    enum { MOST_ROUNDS = 8 }; /* a process may start another just before it is killed */
    const LiveRun *run = watch->run;
    Processes left = process_tree(run->first);
    find_left(run, &left);
    LIST_EACH (process, left) {
        kill(*process, SIGTERM);
        kill(*process, SIGCONT);
    }
    for (gint64 asked = g_get_monotonic_time();
         find_left(run, &left) && seconds_since(asked) < GRACE_SECONDS;) {
        store_dumps(watch);
        g_usleep(TICK_MICROSECONDS);
    }
    for (int round = 0; round < MOST_ROUNDS && find_left(run, &left); round++) {
        LIST_EACH (process, left)
            force_to_end(run, *process);
        g_usleep(TICK_MICROSECONDS);
    }
    LIST_FREE(left);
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
            stop_all(&watch);
            continue;
        }
        await_signal(run, &awaited, &ending);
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
