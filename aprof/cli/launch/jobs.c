/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/launch/jobs.h"

#include "cli/launch/launch.h"
#include "render/formats/text.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    TICK_NANOSECONDS = 100000000, /* how often deadlines and the progress line are looked at */
    QUOTED_BYTES = 200,           /* from the end of a failed program's stderr */
    PROGRESS_WIDTH = 78,
};

void job_clear(Job *job)
{
    g_free(job->label);
    g_free(job->prepare);
    g_strfreev(job->words);
    g_free(job->input);
    g_free(job->log);
    g_free(job->failure);
}

static void set_up_child(void *signal_mask)
{
    setsid();
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    sigprocmask(SIG_SETMASK, signal_mask, NULL);
}

static void start(Job *job, const JobRules *rules, sigset_t *signal_mask)
{
    const char *source = job->input && !job->preparing ? job->input : "/dev/null";
    int input = open(source, O_RDONLY | O_CLOEXEC);
    if (input < 0) {
        job->failure = g_strdup_printf("could not read %s: %s", source, g_strerror(errno));
        job->ended = true;
        return;
    }
    int log = rules->show_output ? fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0)
                                 : open(job->log, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    GSpawnFlags flags = G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD |
                        (rules->show_output ? 0 : G_SPAWN_STDOUT_TO_DEV_NULL);
    char *shell[] = {"sh", "-c", job->prepare, NULL};
    g_autoptr(GError) error = NULL;
    if (!g_spawn_async_with_fds(NULL, job->preparing ? shell : job->words,
                                job->preparing ? NULL : rules->environment, flags, set_up_child,
                                signal_mask, &job->pid, input, rules->show_output ? log : -1, log,
                                &error))
        job->failure = g_strdup_printf("could not start: %s", error->message);
    job->first = job->pid;
    job->ended = job->failure;
    close(input);
    close(log);
    job->deadline = g_get_monotonic_time() + (gint64)(MIN(rules->timeout, 1e9) * G_USEC_PER_SEC);
}

char *job_last_words(const Job *job)
{
    char tail[QUOTED_BYTES + 1] = "";
    FILE *log = fopen(job->log, "re");
    if (log) {
        fseek(log, -QUOTED_BYTES, SEEK_END); /* a shorter file stays at its start */
        tail[fread(tail, 1, QUOTED_BYTES, log)] = '\0';
        fclose(log);
    }
    char *line = strlen(tail) == QUOTED_BYTES ? strchr(g_strchomp(tail), '\n') : NULL;
    line = g_strstrip(g_strdelimit(line ? line : tail, "\n", ' '));
    return g_strconcat(*line ? ": " : "", line, NULL);
}

/* Moves a running job on, if its process has ended or its time is up. */
static void attend(Job *job, const JobRules *rules, sigset_t *signal_mask)
{
    int status = 0;
    const char *stage = job->preparing ? "could not be prepared: the command " : "";
    if (waitpid(job->pid, &status, WNOHANG) == 0) {
        if (!rules->timeout || g_get_monotonic_time() < job->deadline)
            return;
        kill(-job->pid, SIGKILL);
        waitpid(job->pid, NULL, 0);
        job->failure = g_strdup_printf("%spassed the timeout of %g s", stage, rules->timeout);
        job->stopped = true;
    } else if (status &&
               (job->preparing || !WIFEXITED(status) || !rules->ok_statuses[WEXITSTATUS(status)])) {
        job->status = !job->preparing && WIFEXITED(status) ? WEXITSTATUS(status) : 0;
        g_autofree char *end = launch_describe_end(status);
        g_autofree char *words = job_last_words(job);
        job->failure = g_strconcat(stage, end, words, NULL);
    }
    job->pid = 0;
    job->ended = true;
    if (job->preparing && !job->failure) {
        job->preparing = false;
        start(job, rules, signal_mask);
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

int jobs_run(Job *jobs, size_t count, const JobRules *rules)
{
    sigset_t signals, before;
    launch_block_signals(&signals, &before);
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    bool progress = isatty(STDERR_FILENO) && !rules->show_output;
    gint64 began = g_get_monotonic_time();
    int fatal = 0;
    for (size_t started = 0; !fatal;) {
        size_t running = 0;
        for (size_t i = 0; i < started; i++) {
            if (jobs[i].pid)
                attend(&jobs[i], rules, &before);
            running += jobs[i].pid != 0;
        }
        for (; started < count && running < rules->at_once; started++) {
            jobs[started].preparing = jobs[started].prepare != NULL;
            start(&jobs[started], rules, &before);
            running += jobs[started].pid != 0;
        }
        if (!running)
            break;
        if (progress)
            show_progress(jobs, count, started - running, began);
        int number = sigtimedwait(&signals, NULL, &(struct timespec){.tv_nsec = TICK_NANOSECONDS});
        fatal = number > 0 && number != SIGCHLD ? number : 0;
    }
    for (Job *job = jobs; job < jobs + count; job++) {
        if (job->pid && !job->preparing)
            attend(job, rules, &before);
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
    if (!fatal)
        sigprocmask(SIG_SETMASK, &before, NULL);
    return fatal;
}
