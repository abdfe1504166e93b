/* The few points of a curve that a fit rests on: the worst of each stretch of sizes. The stretches
 * are even on a logarithmic scale, so that a crowd of similar sizes has one vote. */
#ifndef APROF_ANALYSIS_GROWTH_ENVELOPE_H
#define APROF_ANALYSIS_GROWTH_ENVELOPE_H

#include "analysis/growth/growth.h"

typedef struct {
    Point points[FIT_MOST_POINTS]; /* in order of size; sizes and costs are positive */
    size_t count;
} Envelope;

Envelope envelope_of(const Curve *curve);
Envelope envelope_without(const Envelope *envelope, size_t first, size_t count);

/* As growth_of_curve(), and takes the stray points out of `seen`. */
Growth growth_of_envelope(Envelope *seen, Evidence evidence);

/* Only the points that cost more than all before them: the others were lucky calls, not the worst
 * case. Empty unless these are many and reach the large sizes. */
Envelope envelope_records(const Envelope *envelope);

#endif
