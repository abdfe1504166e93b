/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Running several programs at once, each with a time limit, and leaving no process behind: not on
 * a timeout, a signal or a failure. */
#ifndef APROF_CLI_LAUNCH_JOBS_H
#define APROF_CLI_LAUNCH_JOBS_H

#include <glib.h>
#include <stdbool.h>

typedef struct {
    char *label;   /* for the progress line */
    char *prepare; /* a shell command that must succeed first, or NULL */
    GStrv words;   /* the program, started with no shell */
    char *input;   /* the file for its stdin; NULL gives it none */
    char *log;     /* a file that takes its stderr while the output is hidden */
    char *output;  /* one that takes its stdout then; NULL throws that away */

    /* The rest is set by jobs_run(). */
    char *failure;     /* how it went wrong, or NULL */
    int status;        /* the exit status of its program; 0 if that did not exit */
    int signal;        /* that killed its program, unless we sent it; else 0 */
    bool stopped;      /* the failure is our doing: a timeout, or a signal to us */
    double seconds;    /* of processor time, with that of the children that it waited for */
    double elapsed;    /* seconds by the clock */
    size_t peak_bytes; /* resident */
    bool ended;
    GPid first; /* the process that its program began as */
    GPid pid;   /* while it runs; it leads a process group */
    bool preparing;
    gint64 began, deadline;
} Job;

typedef struct {
    size_t at_once;
    double timeout;   /* seconds for a job's program, and again for its preparation; 0 for none */
    bool show_output; /* on our stderr, which keeps stdout for the report */
    bool ok_statuses[256]; /* of a program, besides 0 */
    GStrv environment;     /* of the programs */
    gint64 deadline;       /* on GLib's monotonic clock, at which all are stopped; 0 for none */
    size_t memory;         /* bytes of data for each process, which then dumps no core; 0 for any */
    bool hide_progress;
} JobRules;

/* Starts the jobs in order and waits for all. Shows progress if stderr is a terminal. On SIGINT,
 * SIGQUIT, SIGTERM or SIGHUP it kills them and returns that signal, which stays blocked; else 0. */
int jobs_run(Job *jobs, size_t count, const JobRules *rules);

/* From now on those signals wait for the next jobs_run(), and end nothing by themselves. */
void jobs_hold_signals(void);

/* The end of its stderr or else of its kept stdout, after a colon; or "". The caller frees it. */
char *job_last_words(const Job *job);

void job_clear(Job *job);

#endif
