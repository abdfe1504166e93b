/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A curve's upper envelope: the few points that a fit rests on. The sizes are cut into intervals
 * that are even on a logarithmic scale, and each gives its costliest point. So a crowd of similar
 * sizes weighs no more than a lone one. */
#ifndef APROF_ANALYSIS_GROWTH_ENVELOPE_H
#define APROF_ANALYSIS_GROWTH_ENVELOPE_H

#include "analysis/growth/curve.h"

typedef struct {
    Point points[FIT_MOST_POINTS]; /* in order of size; sizes and costs are positive */
    size_t count;
} Envelope;

Envelope envelope_of(const Curve *curve);
/* A copy with `count` points removed, from index `first` on. */
Envelope envelope_without(const Envelope *envelope, size_t first, size_t count);

/* Only the points that cost more than all before them: the others were lucky calls, not the worst
 * case. Empty unless they are at least half of the points, and reach half of the largest size. */
Envelope envelope_records(const Envelope *envelope);

#endif
