/* SPDX-License-Identifier: GPL-2.0-or-later */
#define _GNU_SOURCE /* fallocate() */
#include "cli/launch/jobs.h"

#include "cli/launch/launch.h"
#include "render/formats/text.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    TICK_MICROSECONDS = 100000, /* how often the progress line is drawn */
    QUOTED_BYTES = 200,         /* from the end of a failed program's stderr */
    KEPT_BYTES = 1 << 16,       /* of the output of a running job; only its end is read */
    PROGRESS_WIDTH = 78,
};

void job_clear(Job *job)
{
    g_free(job->label);
    g_free(job->prepare);
    g_strfreev(job->words);
    g_free(job->input);
    g_free(job->log);
    g_free(job->output);
    g_free(job->failure);
}

static struct {
    sigset_t awaited, before;
    bool are_held;
} signals;

void jobs_hold_signals(void)
{
    if (!signals.are_held)
        launch_block_signals(&signals.awaited, &signals.before);
    signals.are_held = true;
}

/* A limit on addresses would stop the runtimes that reserve far more than they use. */
static void set_up_child(void *rules)
{
    size_t memory = ((const JobRules *)rules)->memory;
    setsid();
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    sigprocmask(SIG_SETMASK, &signals.before, NULL);
    if (memory) {
        setrlimit(RLIMIT_DATA, &(struct rlimit){memory, memory});
        setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    }
}

static int open_sink(const char *file, const JobRules *rules)
{
    return rules->show_output
               ? fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0)
               : open(file ? file : "/dev/null", O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
}

static void start(Job *job, const JobRules *rules)
{
    const char *source = job->input && !job->preparing ? job->input : "/dev/null";
    int input = open(source, O_RDONLY | O_CLOEXEC);
    if (input < 0) {
        job->failure = g_strdup_printf("could not read %s: %s", source, g_strerror(errno));
        job->ended = true;
        return;
    }
    int output = open_sink(job->output, rules), log = open_sink(job->log, rules);
    GSpawnFlags flags = G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD;
    char *shell[] = {"sh", "-c", job->prepare, NULL};
    g_autoptr(GError) error = NULL;
    job->began = g_get_monotonic_time();
    if (!g_spawn_async_with_fds(NULL, job->preparing ? shell : job->words,
                                job->preparing ? NULL : rules->environment, flags, set_up_child,
                                (void *)rules, &job->pid, input, output, log, &error))
        job->failure = g_strdup_printf("could not start: %s", error->message);
    job->first = job->pid;
    job->ended = job->failure;
    close(input);
    close(output);
    close(log);
    job->deadline = g_get_monotonic_time() + (gint64)(MIN(rules->timeout, 1e9) * G_USEC_PER_SEC);
}

static char *last_words_in(const char *file)
{
    char tail[QUOTED_BYTES + 1] = "";
    FILE *log = file ? fopen(file, "re") : NULL;
    if (log) {
        fseek(log, -QUOTED_BYTES, SEEK_END); /* a shorter file stays at its start */
        tail[fread(tail, 1, QUOTED_BYTES, log)] = '\0';
        fclose(log);
    }
    char *line = strlen(tail) == QUOTED_BYTES ? strchr(g_strchomp(tail), '\n') : NULL;
    line = g_strstrip(g_strdelimit(line ? line : tail, "\n", ' '));
    return g_strconcat(*line ? ": " : "", line, NULL);
}

char *job_last_words(const Job *job)
{
    g_autofree char *words = last_words_in(job->log);
    return *words ? g_steal_pointer(&words) : last_words_in(job->output);
}

/* A program that prints without end must not fill the disk. */
static void free_all_but_the_end(const char *file)
{
    int output = file ? open(file, O_WRONLY | O_CLOEXEC) : -1;
    if (output < 0)
        return;
    off_t bytes = lseek(output, 0, SEEK_END);
    if (bytes > KEPT_BYTES)
        fallocate(output, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, 0, bytes - KEPT_BYTES);
    close(output);
}

static bool reap(Job *job, int flags, int *status)
{
    struct rusage used = {0};
    if (wait4(job->pid, status, flags, &used) == 0)
        return false;
    job->elapsed = (double)(g_get_monotonic_time() - job->began) / G_USEC_PER_SEC;
    timeradd(&used.ru_utime, &used.ru_stime, &used.ru_utime);
    job->seconds = (double)used.ru_utime.tv_sec + (double)used.ru_utime.tv_usec / G_USEC_PER_SEC;
    job->peak_bytes = (size_t)used.ru_maxrss * 1024;
    return true;
}

/* Moves a running job on, if its process has ended or its time is up. */
static void attend(Job *job, const JobRules *rules)
{
    int status = 0;
    const char *stage = job->preparing ? "could not be prepared: the command " : "";
    if (!reap(job, WNOHANG, &status)) {
        free_all_but_the_end(job->log);
        free_all_but_the_end(job->output);
        if (!rules->timeout || g_get_monotonic_time() < job->deadline)
            return;
        kill(-job->pid, SIGKILL);
        reap(job, 0, NULL);
        job->failure = g_strdup_printf("%spassed the timeout of %g s", stage, rules->timeout);
        job->stopped = true;
    } else if (!job->preparing) {
        job->status = WIFEXITED(status) ? WEXITSTATUS(status) : 0;
        job->signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    }
    if (status && (job->preparing || job->signal || !rules->ok_statuses[job->status])) {
        g_autofree char *end = launch_describe_end(status);
        g_autofree char *words = job_last_words(job);
        job->failure = g_strconcat(stage, end, words, NULL);
    }
    job->pid = 0;
    job->ended = true;
    if (job->preparing && !job->failure) {
        job->preparing = false;
        start(job, rules);
    }
}

/* As a subreaper we inherit every orphan, so this reaches even those that left their group. */
static void kill_descendants(void)
{
    g_autofree char *list = g_strdup_printf("/proc/self/task/%d/children", getpid());
    for (bool found = true; found;) {
        g_autofree char *children = NULL;
        found = g_file_get_contents(list, &children, NULL, NULL) && *children;
        for (char *at = children; found && g_ascii_isdigit(*at); at += *at == ' ') {
            pid_t child = (pid_t)strtol(at, &at, 10);
            kill(child, SIGKILL);
            waitpid(child, NULL, 0);
        }
    }
}

static void show_progress(const Job *jobs, size_t count, size_t done, gint64 began)
{
    g_autoptr(GString) line = g_string_new(NULL);
    g_string_printf(line, "aprof: %zu of %zu runs done after %d s; running", done, count,
                    (int)((g_get_monotonic_time() - began) / G_USEC_PER_SEC));
    for (size_t i = 0; i < count; i++)
        if (jobs[i].pid)
            g_string_append_printf(line, " %s", jobs[i].label);
    g_autofree char *shown = text_for_terminal(g_string_truncate(line, PROGRESS_WIDTH)->str);
    fprintf(stderr, "\r%-*s\r", PROGRESS_WIDTH, done < count ? shown : "");
}

/* Until a child ends, a limit passes or a tick is over. Returns a signal that ends us, or 0. */
static int await(const Job *jobs, size_t count, const JobRules *rules)
{
    gint64 now = g_get_monotonic_time(), until = now + TICK_MICROSECONDS;
    for (const Job *job = jobs; rules->timeout && job < jobs + count; job++)
        until = job->pid ? MIN(until, job->deadline) : until;
    struct timespec delay = {.tv_nsec = MAX(0, until - now) * 1000};
    int number = sigtimedwait(&signals.awaited, NULL, &delay);
    return number > 0 && number != SIGCHLD ? number : 0;
}

static bool has_time(const JobRules *rules)
{
    return !rules->deadline || g_get_monotonic_time() < rules->deadline;
}

int jobs_run(Job *jobs, size_t count, const JobRules *rules)
{
    bool were_held = signals.are_held;
    jobs_hold_signals();
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    bool progress = isatty(STDERR_FILENO) && !rules->show_output && !rules->hide_progress;
    gint64 began = g_get_monotonic_time();
    int fatal = 0;
    for (size_t started = 0; !fatal && has_time(rules);) {
        size_t running = 0;
        for (size_t i = 0; i < started; i++) {
            if (jobs[i].pid)
                attend(&jobs[i], rules);
            running += jobs[i].pid != 0;
        }
        for (; started < count && running < rules->at_once; started++) {
            jobs[started].preparing = jobs[started].prepare != NULL;
            start(&jobs[started], rules);
            running += jobs[started].pid != 0;
        }
        if (!running)
            break;
        if (progress)
            show_progress(jobs, count, started - running, began);
        fatal = await(jobs, started, rules);
    }
    for (Job *job = jobs; job < jobs + count; job++) {
        if (job->pid && !job->preparing)
            attend(job, rules);
        if (job->pid)
            kill(-job->pid, SIGKILL);
        if (!job->ended) {
            job->failure = g_strdup("was interrupted");
            job->stopped = true;
        }
    }
    kill_descendants();
    if (progress)
        show_progress(jobs, count, count, began);
    signals.are_held = were_held || fatal;
    if (!signals.are_held)
        sigprocmask(SIG_SETMASK, &signals.before, NULL);
    return fatal;
}
