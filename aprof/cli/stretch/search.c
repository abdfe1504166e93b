/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/stretch/search.h"

#include "analysis/search/edits.h"
#include "cli/stretch/confirm.h"
#include "cli/stretch/screen.h"
#include "cli/support/fail.h"

#include <math.h>
#include <stdio.h>
#include <unistd.h>

enum {
    PROGRESS_WIDTH = 78,
    SECONDS_FOR_A_LINE = 10, /* of progress, where stderr is no terminal */
    SHAPES_TO_GIVE_UP = 100, /* that are all refused at once, like the sample */
};

/* A slow shape that waits for its sweep. */
typedef struct {
    Ladder ladder;
    double likeness; /* to the most similar that has had one */
} Candidate;

typedef struct {
    Runner *runner;
    const char *out_dir;
    Screen screen;
    Outcome outcome;
    LIST(Candidate) waiting;
    Shapes judged;
    double fruitless; /* seconds spent on sweeps that showed nothing new */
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

static double likeness_to_judged(const Search *search, const Shape *shape)
{
    double most = 0;
    LIST_EACH (known, search->judged)
        most = fmax(most, shape_likeness(shape, known));
    return most;
}

static void screen_more(Search *search)
{
    Screen *screen = &search->screen;
    show_progress(search, "timing");
    screen_batch(screen, search->runner, &search->outcome);
    LIST_EACH (ladder, screen->slow)
        LIST_PUSH(search->waiting,
                  (Candidate){*ladder, likeness_to_judged(search, &ladder->shape)});
    LIST_EACH (ladder, screen->faulty)
        confirm_fault(search->runner, ladder, search->out_dir, &search->outcome);
    screen->slow.count = screen->faulty.count = 0;
}

/* One cause makes many shapes slow, so the one least like those before has the best chance of a new
 * cause. A steep one is less likely to be noise, and a short one is easier to read. */
static double promise(const Candidate *candidate)
{
    const Ladder *ladder = &candidate->ladder;
    return fmin(ladder_suspicion(ladder), 2) - candidate->likeness -
           log2((double)shape_step(&ladder->shape)) / 16;
}

static Ladder take_best(Search *search)
{
    Candidate *best = search->waiting.at;
    LIST_EACH (candidate, search->waiting)
        best = promise(candidate) > promise(best) ? candidate : best;
    Ladder ladder = best->ladder;
    *best = search->waiting.at[--search->waiting.count];
    return ladder;
}

static void note_judged(Search *search, const Shape *shape)
{
    LIST_PUSH(search->judged, *shape);
    LIST_EACH (candidate, search->waiting)
        candidate->likeness =
            fmax(candidate->likeness, shape_likeness(&candidate->ladder.shape, shape));
}

static bool was_judged(const Search *search, const Shape *shape)
{
    LIST_EACH (known, search->judged) {
        bool is_same = known->count == shape->count;
        for (size_t i = 0; is_same && i < shape->count; i++)
            is_same = known->repeats[i].offset == shape->repeats[i].offset &&
                      known->sample == shape->sample &&
                      g_str_equal(known->repeats[i].text, shape->repeats[i].text);
        if (is_same)
            return true;
    }
    return false;
}

static void judge_one(Search *search)
{
    Outcome *outcome = &search->outcome;
    double began = elapsed(search);
    size_t known = outcome->discoveries.count;
    show_progress(search, "profiling a slow shape");
    Ladder ladder = take_best(search);
    Shape drawn = ladder.shape;
    confirm_shorten(search->runner, &ladder);
    if (!was_judged(search, &ladder.shape))
        outcome->unjudged += !confirm_growth(search->runner, &ladder, search->out_dir, outcome);
    note_judged(search, &drawn);
    note_judged(search, &ladder.shape);
    search->longest = fmax(search->longest, elapsed(search) - began);
    search->fruitless += outcome->discoveries.count > known ? 0 : elapsed(search) - began;
}

/* What the screening finds in the last seconds could not be followed up. */
static bool should_judge(const Search *search)
{
    static const double FRUITLESS_PART = 0.3;
    return search->waiting.count &&
           (search->fruitless <= FRUITLESS_PART * elapsed(search) || search->screen.is_used_up ||
            elapsed(search) + 1.5 * search->longest >= budget(search));
}

/* A linter exits with 1 on any sample, so a refusal alone is no reason to stop. */
static void check_refusals(Search *search, bool is_the_end)
{
    const Runner *runner = search->runner;
    const Outcome *outcome = &search->outcome;
    const Baseline *first = runner->baselines.at;
    if (!first->complaint || outcome->accepted || outcome->discoveries.count ||
        outcome->faults.count ||
        (!is_the_end && (search->screen.has_seen_work || outcome->shapes < SHAPES_TO_GIVE_UP)))
        return;
    show_progress(search, "");
    fail("%s refuses %s itself, and all %zu shapes that were tried: it %s; if that is normal for "
         "it, "
         "add --ok-status=%d",
         runner->recipe.program[0], first->sample.path, outcome->shapes, first->complaint,
         first->status);
}

Outcome search_run(Runner *runner, uint64_t seed, const char *out_dir)
{
    Search search = {runner, out_dir, screen_new(runner, seed), .outcome.seed = seed};
    LIST_EACH (baseline, runner->baselines)
        if (baseline->complaint)
            warn("%s may be a poor sample: on it, %s %s", baseline->sample.path,
                 runner->recipe.program[0], baseline->complaint);
    while (!runner_is_over(runner) && (search.waiting.count || !search.screen.is_used_up)) {
        (should_judge(&search) ? judge_one : screen_more)(&search);
        check_refusals(&search, false);
    }
    check_refusals(&search, !runner->signal);
    show_progress(&search, "");
    Outcome outcome = search.outcome;
    outcome.unjudged += search.waiting.count;
    outcome.runs = runner->runs;
    outcome.seconds = elapsed(&search);
    outcome.ending = runner->signal           ? ENDED_BY_SIGNAL
                     : runner_is_over(runner) ? ENDED_AT_BUDGET
                                              : ENDED_WITH_ALL_TRIED;
    screen_free(&search.screen);
    LIST_FREE(search.waiting);
    LIST_FREE(search.judged);
    return outcome;
}
