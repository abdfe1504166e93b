/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/stretch/search.h"

#include "analysis/search/backlog.h"
#include "cli/launch/inputs.h"
#include "cli/stretch/confirm.h"
#include "cli/stretch/profiling.h"
#include "cli/stretch/screen.h"
#include "cli/stretch/shorten.h"
#include "cli/support/fail.h"

#include <math.h>
#include <stdio.h>
#include <unistd.h>

enum {
    PROGRESS_WIDTH = 78,
    SECONDS_FOR_A_LINE = 10,     /* of progress, where stderr is no terminal */
    SHAPES_TO_GIVE_UP = 100,     /* that are all refused at once, like the sample */
    SHAPES_FOR_AN_ACCIDENT = 25, /* of so many, one may seem to take time by noise */
};

typedef struct {
    Runner *runner;
    const char *out_dir;
    Screen screen;
    Outcome outcome;
    Backlog backlog;
    size_t sweeps;
    double fruitless; /* seconds spent on profiles that showed nothing new */
    double longest;   /* that following up one shape has taken */
    double next_line;
} Search;

static double elapsed(const Search *search)
{
    return (double)(g_get_monotonic_time() - search->runner->began) / G_USEC_PER_SEC;
}

static double budget(const Search *search)
{
    return (double)(search->runner->rules.deadline - search->runner->began) / G_USEC_PER_SEC;
}

static void show_progress(Search *search, const char *doing)
{
    const Outcome *outcome = &search->outcome;
    g_autofree char *line = g_strdup_printf(
        "%.0f of %.0f s; shapes: %zu, findings: %zu, crashes: %zu; %s", elapsed(search),
        budget(search), outcome->shapes, outcome_findings(outcome), outcome->faults.count, doing);
    if (isatty(STDERR_FILENO)) {
        fprintf(stderr, "\r%-*.*s\r", PROGRESS_WIDTH, PROGRESS_WIDTH, *doing ? line : "");
    } else if (*doing && elapsed(search) >= search->next_line) {
        warn("%s", line);
        search->next_line = elapsed(search) + SECONDS_FOR_A_LINE;
    }
}

static void screen_more(Search *search)
{
    Screen *screen = &search->screen;
    show_progress(search, "timing");
    screen_batch(screen, search->runner, &search->outcome);
    LIST_EACH (ladder, screen->slow)
        backlog_add(&search->backlog, ladder);
    LIST_EACH (ladder, screen->faulty)
        confirm_fault(search->runner, ladder, search->out_dir, &search->outcome);
    screen->slow.count = screen->faulty.count = 0;
}

/* Drops those of the best candidates that show no growth, or only that of known causes. */
static void sift(Search *search, const Candidate *first)
{
    Backlog *backlog = &search->backlog;
    HotSpots *spots = search->outcome.hot_spots;
    size_t count = CLAMP(search->runner->rules.at_once / BRIEF_RUNS, 1, backlog->waiting.count + 1);
    g_autofree Candidate *taken = g_new(Candidate, count);
    g_autofree const Ladder **ladders = g_new(const Ladder *, count);
    g_autofree bool *are_explained = g_new0(bool, count);
    for (size_t i = 0; i < count; i++) {
        taken[i] = i ? backlog_take(backlog) : *first;
        taken[i].sifted = search->sweeps;
        ladders[i] = &taken[i].ladder;
    }
    profile_briefly(search->runner, ladders, count, spots, are_explained);
    for (size_t i = 0; i < count; i++)
        if (are_explained[i])
            backlog_note(backlog, &taken[i].ladder.shape);
        else
            LIST_PUSH(backlog->waiting, taken[i]);
}

static void sweep_one(Search *search, Ladder *ladder)
{
    Shape drawn = ladder->shape;
    search->sweeps++;
    shorten(search->runner, ladder);
    if (backlog_note(&search->backlog, &ladder->shape))
        search->outcome.unprofiled +=
            !confirm_growth(search->runner, ladder, search->out_dir, &search->outcome);
    backlog_note(&search->backlog, &drawn);
}

static void follow_up(Search *search)
{
    const Outcome *outcome = &search->outcome;
    double began = elapsed(search);
    size_t known = outcome->discoveries.count;
    show_progress(search, "profiling");
    Candidate best = backlog_take(&search->backlog);
    if (!best.is_retimed) {
        best.is_retimed = true;
        if (confirm_time(search->runner, &best.ladder))
            LIST_PUSH(search->backlog.waiting, best);
    } else if (best.sifted < search->sweeps) {
        sift(search, &best);
    } else {
        sweep_one(search, &best.ladder);
    }
    search->longest = fmax(search->longest, elapsed(search) - began);
    search->fruitless += outcome->discoveries.count > known ? 0 : elapsed(search) - began;
}

/* What the screening finds in the last seconds could not be followed up. */
static bool should_follow_up(const Search *search)
{
    static const double FRUITLESS_PART = 0.3;
    return search->backlog.waiting.count &&
           (search->fruitless <= FRUITLESS_PART * elapsed(search) || search->screen.is_used_up ||
            elapsed(search) + 1.5 * search->longest >= budget(search));
}

/* A linter exits with 1 on any sample, so a refusal alone is no reason to stop. */
static void check_refusals(Search *search, bool is_the_end)
{
    const Runner *runner = search->runner;
    const Outcome *outcome = &search->outcome;
    const Baseline *first = runner->baselines.at;
    bool has_hope = outcome->shapes < SHAPES_TO_GIVE_UP || search->backlog.waiting.count ||
                    search->screen.worked_on * SHAPES_FOR_AN_ACCIDENT > outcome->shapes;
    if (!first->complaint || outcome->accepted || outcome->discoveries.count ||
        outcome->faults.count || (has_hope && !is_the_end))
        return;
    show_progress(search, "");
    fail("%s refuses %s itself, and all %zu shapes that were tried: it %s; if that is normal for "
         "it, add --ok-status=%d. %s",
         runner->recipe.program[0], first->sample.path, outcome->shapes, first->complaint,
         first->status, INPUT_IS_A_COPY);
}

Outcome search_run(Runner *runner, uint64_t seed, const char *out_dir)
{
    Search search = {runner, out_dir, screen_new(runner, seed), outcome_new(seed), .next_line = 0};
    LIST_EACH (baseline, runner->baselines)
        if (baseline->complaint)
            warn("%s may be a poor sample: on it, %s %s", baseline->sample.path,
                 runner->recipe.program[0], baseline->complaint);
    while (!runner_is_over(runner) && (search.backlog.waiting.count || !search.screen.is_used_up)) {
        (should_follow_up(&search) ? follow_up : screen_more)(&search);
        check_refusals(&search, false);
    }
    check_refusals(&search, !runner->signal);
    show_progress(&search, "");
    Outcome outcome = search.outcome;
    outcome.unprofiled += search.backlog.waiting.count;
    LIST_EACH (ladder, search.screen.climbing)
        outcome.unprofiled += ladder_fault(ladder) || ladder_suspicion(ladder);
    outcome.runs = runner->runs;
    outcome.seconds = elapsed(&search);
    outcome.ending = runner->signal           ? ENDED_BY_SIGNAL
                     : runner_is_over(runner) ? ENDED_AT_BUDGET
                                              : ENDED_WITH_ALL_TRIED;
    screen_free(&search.screen);
    backlog_free(&search.backlog);
    return outcome;
}
