/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The runs of a sweep: planning them from the command line, and gathering their profiles. */
#ifndef APROF_CLI_LAUNCH_TRIALS_H
#define APROF_CLI_LAUNCH_TRIALS_H

#include "analysis/growth/version.h"
#include "cli/launch/jobs.h"

typedef struct {
    uint64_t workload;
    char *file;    /* for {file}, or NULL */
    char *folder;  /* where its processes write */
    GStrv program; /* with the placeholders filled */
} Trial;

typedef LIST(Trial) Trials;

/* What every run does, with placeholders. */
typedef struct {
    char **options, **program; /* for Valgrind */
    const char *prepare, *input;
    const char *out_dir; /* where to keep the profiles, or NULL */
} Recipe;

/* One for each of --sizes or --inputs, in order of workload. Fails on anything that is sure to
 * spoil the sweep, and makes `out_dir`. */
Trials trials_plan(const char *sizes, const char *inputs, const Recipe *recipe);
void trials_free(Trials *trials);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Trials, trials_free)

Job trial_job(Trial *trial, const Recipe *recipe);

/* Puts the profiles of the jobs that succeeded in the sweep, and in `out_dir`. Each has a warning
 * for every run that is left out. */
void trials_gather(const Trials *trials, Job *jobs, const Recipe *recipe, Sweep *sweep);

#endif
