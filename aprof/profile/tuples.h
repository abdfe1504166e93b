/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The tuples of one routine or context, one for each input size. All zeros is an empty set. */
#ifndef APROF_PROFILE_TUPLES_H
#define APROF_PROFILE_TUPLES_H

#include "totals/tuple.h"

typedef struct {
    Tuple *at;
    size_t count, capacity; /* as in a LIST; a view has no capacity */
    size_t sorted;          /* this many at the front are in order of size, with no size twice */
} Tuples;

/* Takes logarithmic time on average, and memory that follows the number of distinct sizes. */
void tuples_add(Tuples *tuples, const Tuple *tuple);
void tuples_add_all(Tuples *tuples, const Tuples *more);

/* Leaves them all in order of size, with no size twice. */
void tuples_sort(Tuples *tuples);

/* Gives back the room that was kept for more. */
void tuples_trim(Tuples *tuples);

/* A read-only view of normalized tuples, which lasts until they change. Freeing it frees nothing.
 */
Tuples tuples_view(const Tuples *tuples);

/* Normalized tuples merged into one, whose size is the largest. All zeros if there are none. */
Tuple tuples_total(const Tuples *tuples);

void tuples_free(Tuples *tuples);

#endif
