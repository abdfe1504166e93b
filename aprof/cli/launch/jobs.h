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
    char *failure; /* set by jobs_run(): how it went wrong, or NULL */
    int status;    /* the exit status of its program, if that is the failure; else 0 */
    bool stopped;  /* the failure is our doing: a timeout, or a signal to us */
    bool ended;
    GPid first; /* the process that its program began as */
    GPid pid;   /* while it runs; it leads a process group */
    bool preparing;
    gint64 deadline;
} Job;

typedef struct {
    size_t at_once;
    double timeout;   /* seconds for a job's program, and again for its preparation; 0 for none */
    bool show_output; /* on our stderr, which keeps stdout for the report */
    bool ok_statuses[256]; /* of a program, besides 0 */
    GStrv environment;     /* of the programs */
} JobRules;

/* Starts the jobs in order and waits for all. Shows progress if stderr is a terminal. On SIGINT,
 * SIGQUIT, SIGTERM or SIGHUP it kills them and returns that signal, which stays blocked; else 0. */
int jobs_run(Job *jobs, size_t count, const JobRules *rules);

/* The end of its stderr, after a colon; or "". The caller frees it. */
char *job_last_words(const Job *job);

void job_clear(Job *job);

#endif
