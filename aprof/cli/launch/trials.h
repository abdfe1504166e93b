/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The runs of a sweep: list them, check them, run them once, and gather their profiles. */
#ifndef APROF_CLI_LAUNCH_TRIALS_H
#define APROF_CLI_LAUNCH_TRIALS_H

#include "analysis/growth/version.h"
#include "cli/launch/recipe.h"

typedef struct {
    uint64_t workload; /* 0 with two parameters */
    Parameter parameters[MOST_PARAMETERS];
    char *label;       /* for messages; NULL gives the workload */
    char *file;        /* for {file}, or NULL */
    bool keeps_output; /* some programs complain on stdout */

    /* The rest is set by trials_run(). */
    char *folder;  /* where its processes write */
    GStrv program; /* with the placeholders filled */
    Job job;
    NativeRuns native; /* set by trials_time() */
} Trial;

static inline Filling trial_filling(const Trial *trial)
{
    return (Filling){trial->workload, trial->file, trial->parameters};
}

/* Of its profile in the recipe's `out_dir`. The caller frees it. */
char *trial_kept_path(const Trial *trial, const Recipe *recipe);

typedef LIST(Trial) Trials;

Trials trials_listed(const char *sizes, const char *inputs); /* by rising workload */
void trials_free(Trials *trials);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Trials, trials_free)

/* Fails on anything that is sure to spoil the sweep, and makes `out_dir`. */
void trials_check(const Trials *trials, const Recipe *recipe);

int trials_run(Trials *trials, const Recipe *recipe, const JobRules *rules); /* as jobs_run() */

/* Puts the profiles of the jobs that succeeded in the sweep, and in `out_dir`. Each has a warning
 * for every run that is left out. */
void trials_gather(Trials *trials, const Recipe *recipe, Sweep *sweep);
void trials_tell_failures(const Trials *trials); /* on stderr, once they are gathered */

/* Warns of the program's profiles in `out_dir` at other workloads, which a report of the folder
 * would take for runs of this sweep. If they cannot be meant as such, it renames them. */
void trials_tell_earlier(const Trials *trials, const Recipe *recipe, bool may_belong);

#endif
