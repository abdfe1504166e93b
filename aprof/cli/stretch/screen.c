/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/stretch/screen.h"

#include <math.h>

enum {
    FEWEST_BYTES = 1 << 10,
    FIRST_BYTES = 32 << 10,
    MOST_BYTES = 192 << 10, /* a plain quadratic shows by then, and most runs are still quick */
    BYTES_FOR_A_COPY = 3,   /* added to its length: short copies cost more for each byte */
    BATCHES_FOR_A_BASELINE = 3,
};

Screen screen_new(const Runner *runner, uint64_t seed)
{
    Screen screen = {proposals_new(seed), .first_bytes = FIRST_BYTES};
    LIST_EACH (baseline, runner->baselines)
        proposals_add(&screen.proposals, &baseline->sample);
    return screen;
}

void screen_free(Screen *screen)
{
    proposals_free(&screen->proposals);
    LIST_FREE(screen->climbing);
    LIST_FREE(screen->slow);
    LIST_FREE(screen->faulty);
}

/* Cores wait for the last run of a batch, and a ladder climbs one run in each. */
static size_t batch_size(const Runner *runner)
{
    static const double SECONDS = 0.1;
    return runner->rules.at_once * (size_t)CLAMP(SECONDS / runner->baselines.at->elapsed, 4, 24);
}

static void fill_batch(Screen *screen, const Runner *runner)
{
    Proposal proposal;
    while (screen->climbing.count < batch_size(runner) &&
           proposals_next(&screen->proposals, &proposal))
        LIST_PUSH(screen->climbing, (Ladder){proposal.shape, proposal.is_thorough,
                                             .visible = runner_visible(runner, &proposal.shape)});
    screen->is_used_up = !screen->climbing.count;
}

/* A square goes by the copies, so a long text gets more bytes. */
static uint64_t size_for(const Screen *screen, const Ladder *ladder)
{
    enum { ENOUGH_COPIES = 4000, MOST_EXTRA = 3 };
    double n = screen->first_bytes / (double)(shape_step(&ladder->shape) + BYTES_FOR_A_COPY);
    return ladder->count ? ladder_next(ladder)
                         : (uint64_t)ceil(CLAMP(ENOUGH_COPIES, n, MOST_EXTRA * n));
}

/* An ordinary shape should take nearly a visible time at its first size. */
static void follow_speed(Screen *screen, const Ladder *ladder, const Timing *first)
{
    static const double AIM = 0.6, GAIN = 0.1;
    if (first->ending != RUN_ACCEPTED && first->ending != RUN_OUT_OF_TIME)
        return;
    double part =
        screen->first_bytes / (double)(first->n * (shape_step(&ladder->shape) + BYTES_FOR_A_COPY));
    double excess =
        first->ending == RUN_ACCEPTED ? part * first->seconds / (AIM * ladder->visible) : INFINITY;
    screen->first_bytes /= pow(CLAMP(excess, 0.25, 4), GAIN);
    screen->first_bytes = CLAMP(screen->first_bytes, FEWEST_BYTES, MOST_BYTES);
}

static bool was_accepted(const Ladder *ladder, const Baseline *baseline)
{
    bool any = false;
    for (const Timing *each = ladder->timings; each < ladder->timings + ladder->count; each++)
        any |= each->ending == RUN_ACCEPTED &&
               !(baseline->complaint && each->code == baseline->status);
    return any;
}

static bool was_worked_on(const Ladder *ladder)
{
    static const double TO_READ_A_BYTE = 3e-9; /* seconds, at most */
    const Timing *top = ladder_top(ladder);
    return top && top->seconds >= fmax(ladder->visible, TO_READ_A_BYTE * (double)top->n *
                                                            (double)shape_step(&ladder->shape));
}

/* Returns whether it goes on. */
static bool climb(Screen *screen, Ladder *ladder, const Timing *timing, const Runner *runner,
                  Outcome *outcome)
{
    if (!ladder->count && timing->ending == RUN_REFUSED && runner->refusals >= BASELINE_RUNS)
        ladder->visible = fmax(ladder->visible, runner->refusal);
    if (!ladder->count)
        follow_speed(screen, ladder, timing);
    ladder->timings[ladder->count++] = *timing;
    /* The first crash of its kind is worth a small input. */
    ladder->is_thorough |= timing->ending == RUN_CRASHED && !outcome_fault_like(outcome, timing);
    if (ladder_next(ladder))
        return true;
    outcome->shapes++;
    screen->worked_on += was_worked_on(ladder);
    outcome->accepted += was_accepted(ladder, runner_baseline(runner, &ladder->shape));
    if (ladder_suspicion(ladder))
        LIST_PUSH(screen->slow, *ladder);
    if (ladder_has_fault(ladder))
        LIST_PUSH(screen->faulty, *ladder);
    return false;
}

void screen_batch(Screen *screen, Runner *runner, Outcome *outcome)
{
    if (++screen->batches % BATCHES_FOR_A_BASELINE == 0)
        runner_refresh(runner);
    fill_batch(screen, runner);
    size_t count = screen->climbing.count;
    g_autofree Probe *probes = g_new0(Probe, count);
    for (size_t i = 0; i < count; i++) {
        const Ladder *ladder = &screen->climbing.at[i];
        probes[i] = (Probe){&ladder->shape, .timing.n = size_for(screen, ladder)};
    }
    runner_time(runner, probes, count, 0);
    screen->climbing.count = 0;
    for (size_t i = 0; i < count; i++) {
        Ladder *ladder = &screen->climbing.at[i];
        if (!probes[i].is_done || climb(screen, ladder, &probes[i].timing, runner, outcome))
            screen->climbing.at[screen->climbing.count++] = *ladder;
    }
}
