/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What every run of a sweep or a search does, with placeholders such as {n} and {file}. */
#ifndef APROF_CLI_LAUNCH_RECIPE_H
#define APROF_CLI_LAUNCH_RECIPE_H

#include "cli/launch/jobs.h"
#include "profile/profile.h"

typedef LIST(Parameter) Parameters;

typedef struct {
    char **options, **program; /* for Valgrind */
    const char *prepare, *input;
    const char *out_dir;  /* where to keep the profiles, or NULL */
    char **launcher;      /* the words before each run, or NULL */
    InputShape shape;     /* of the inputs */
    Parameters constants; /* placeholders that have one value in all runs */
} Recipe;

/* What the placeholders stand for in one run. */
typedef struct {
    uint64_t n;                  /* for {n}, unless there are parameters */
    const char *file;            /* or NULL */
    const Parameter *parameters; /* MOST_PARAMETERS of them, or NULL */
} Filling;

/* Fails on anything that is sure to spoil every run. */
void recipe_check(const Recipe *recipe, Filling one);

/* One native run, with no launcher, no label and no log. */
Job recipe_job(const Recipe *recipe, Filling filling);

GStrv recipe_fill(const Recipe *recipe, char *const *words, Filling filling);

#endif
