/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analysis/search/backlog.h"

#include <math.h>

/* A steep shape is less likely to be noise, and a short one is easier to read. */
void backlog_add(Backlog *backlog, const Ladder *ladder)
{
    static const double FOR_EACH_DOUBLING = 1. / 16; /* of its length */
    Candidate candidate = {*ladder,
                           .merit = fmin(ladder_suspicion(ladder), 2) -
                                    FOR_EACH_DOUBLING * log2((double)shape_step(&ladder->shape))};
    LIST_EACH (known, backlog->profiled)
        candidate.likeness = fmax(candidate.likeness, shape_likeness(&ladder->shape, known));
    LIST_PUSH(backlog->waiting, candidate);
}

/* One cause makes many shapes slow, and they resemble each other. */
Candidate backlog_take(Backlog *backlog)
{
    Candidate *best = backlog->waiting.at;
    LIST_EACH (each, backlog->waiting)
        best = each->merit - each->likeness > best->merit - best->likeness ? each : best;
    Candidate taken = *best;
    *best = backlog->waiting.at[--backlog->waiting.count];
    return taken;
}

static bool are_equal(const Shape *a, const Shape *b)
{
    bool equal = a->sample == b->sample && a->count == b->count;
    for (size_t i = 0; equal && i < a->count; i++)
        equal = a->repeats[i].offset == b->repeats[i].offset &&
                g_str_equal(a->repeats[i].text, b->repeats[i].text);
    return equal;
}

bool backlog_note(Backlog *backlog, const Shape *shape)
{
    LIST_EACH (known, backlog->profiled)
        if (are_equal(known, shape))
            return false;
    LIST_PUSH(backlog->profiled, *shape);
    LIST_EACH (each, backlog->waiting)
        each->likeness = fmax(each->likeness, shape_likeness(&each->ladder.shape, shape));
    return true;
}

void backlog_free(Backlog *backlog)
{
    LIST_FREE(backlog->waiting);
    LIST_FREE(backlog->profiled);
}
