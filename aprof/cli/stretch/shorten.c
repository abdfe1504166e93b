/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/stretch/shorten.h"

#include "analysis/search/edits.h"

#include <math.h>

/* A shorter text mostly costs less, and gets more copies to make up for it. */
static uint64_t size_for_cut(const Ladder *ladder, const Shape *cut)
{
    double shorter = (double)shape_step(&ladder->shape) / (double)shape_step(cut);
    double n = (double)ladder_top(ladder)->n;
    return (uint64_t)(ladder_is_explosive(ladder) ? n : n * cbrt(shorter));
}

/* Takes the cut if it is about as slow, and its time still grows as fast. One that is far slower
 * has hit on another cause, which gets its own turn. */
static bool take_cut(Runner *runner, Ladder *ladder, const Probe *first)
{
    static const double ALIKE = 2.5, SCATTER = 0.25; /* a factor of time; and of its power of n */
    const Timing *before = ladder_top(ladder), *now = &first->timing;
    if (!first->is_done || now->ending > before->ending || now->seconds * ALIKE < before->seconds ||
        now->seconds > ALIKE * before->seconds)
        return false;
    Ladder cut = {*first->shape, true, ladder->visible, 1, {*now}};
    for (uint64_t n; (n = ladder_next(&cut));) {
        Probe probe = {&cut.shape, .timing.n = n};
        runner_time(runner, &probe, 1, 0);
        if (!probe.is_done)
            return false;
        cut.timings[cut.count++] = probe.timing;
    }
    if (ladder_suspicion(&cut) < fmin(ladder_suspicion(ladder), 2) - SCATTER)
        return false;
    *ladder = cut;
    return true;
}

/* It goes once through the cuts. One that is taken changes the list, but those that failed before
 * it would mostly fail again. */
void shorten(Runner *runner, Ladder *ladder)
{
    static const double SECONDS = 1;
    double allowed = SECONDS + 10 * runner_baseline(runner, &ladder->shape)->elapsed;
    gint64 until = g_get_monotonic_time() + (gint64)(allowed * G_USEC_PER_SEC);
    Probe *probes = g_new(Probe, runner->rules.at_once);
    Shapes cuts = shape_cuts(&ladder->shape);
    for (size_t left = cuts.count; left && g_get_monotonic_time() < until;) {
        size_t count = MIN(runner->rules.at_once, left), tried = 0;
        for (size_t i = 0; i < count; i++) {
            const Shape *cut = &cuts.at[cuts.count - left + i];
            probes[i] = (Probe){cut, .timing.n = size_for_cut(ladder, cut)};
        }
        runner_time(runner, probes, count, 0);
        while (tried < count && !take_cut(runner, ladder, &probes[tried]))
            tried++;
        left -= tried;
        if (tried < count) {
            LIST_FREE(cuts);
            cuts = shape_cuts(&ladder->shape);
            left = MIN(left, cuts.count);
        }
    }
    LIST_FREE(cuts);
    g_free(probes);
}
