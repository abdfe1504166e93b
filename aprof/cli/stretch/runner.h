/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Times the program natively on shapes, several at once, within the search's budget and limits. */
#ifndef APROF_CLI_STRETCH_RUNNER_H
#define APROF_CLI_STRETCH_RUNNER_H

#include "analysis/search/ladder.h"
#include "base/list.h"
#include "cli/launch/recipe.h"

enum { BASELINE_RUNS = 5 };

/* What the program does with a sample as it is. */
typedef struct {
    Sample sample;
    int status;
    char *complaint;              /* how it refuses the sample, or NULL */
    double recent[BASELINE_RUNS]; /* processor times, which drift with the machine's load */
    size_t runs;
    double seconds, elapsed; /* their median, and the time by the clock */
} Baseline;

typedef struct {
    Recipe recipe;
    JobRules rules;
    LIST(Baseline) baselines; /* a shape's sample is in one of them */
    gint64 began;             /* the budget, which ends at the rules' deadline */
    size_t runs, refusals;
    double refusal; /* the least seconds that one of those has taken */
    int signal;     /* that ended the search, or 0 */
} Runner;

typedef struct {
    const Shape *shape;
    Timing timing; /* give its n */
    bool is_done;  /* false if the search ended first */
    bool wants_words;
    char *failure; /* then: how it failed, with its own message; the caller frees it */
} Probe;

/* Reads the samples and tries the program on each. Fails if it ignores one, crashes or hangs. */
void runner_start(Runner *runner, char *const *paths);
void runner_free(Runner *runner);

bool runner_is_over(const Runner *runner); /* by the budget or a signal */

/* Each run has the time limit of the screening, or `seconds` more than the sample takes if that is
 * longer. */
void runner_time(Runner *runner, Probe *probes, size_t count, double seconds);
void runner_refresh(Runner *runner); /* times one of the samples again */

Baseline *runner_baseline(const Runner *runner, const Shape *shape);
double runner_visible(const Runner *runner, const Shape *shape); /* for a Ladder */

#endif
