/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analysis/growth/envelope.h"

#include <math.h>

enum { INTERVALS = 40 }; /* enough to tell shapes apart; more would only repeat each other */

Envelope envelope_of(const Curve *curve)
{
    Envelope envelope = {0};
    double end = 0, ratio = 0;
    LIST_EACH (point, *curve) {
        if (point->size < 1 || point->cost <= 0)
            continue;
        if (!envelope.count)
            ratio = pow(curve->at[curve->count - 1].size / point->size, 1.0 / INTERVALS);
        if (point->size > end && envelope.count < FIT_MOST_POINTS) {
            envelope.points[envelope.count++] = *point;
            end = point->size * ratio;
        } else if (point->cost > envelope.points[envelope.count - 1].cost) {
            envelope.points[envelope.count - 1] = *point;
        }
    }
    return envelope;
}

Envelope envelope_without(const Envelope *envelope, size_t first, size_t count)
{
    Envelope rest = {0};
    for (size_t i = 0; i < envelope->count; i++)
        if (i < first || i >= first + count)
            rest.points[rest.count++] = envelope->points[i];
    return rest;
}

Envelope envelope_records(const Envelope *envelope)
{
    Envelope records = {0};
    for (size_t i = 0; i < envelope->count; i++)
        if (!i || envelope->points[i].cost > records.points[records.count - 1].cost)
            records.points[records.count++] = envelope->points[i];
    if (!records.count || 2 * records.count < envelope->count ||
        2 * records.points[records.count - 1].size < envelope->points[envelope->count - 1].size)
        records.count = 0;
    return records;
}
