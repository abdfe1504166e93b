/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "profile/tuples.h"

#include "base/list.h"

/* New sizes gather unsorted until they outnumber the sorted ones by this many. */
enum { UNSORTED_ALLOWANCE = 64 };

static int by_size(const void *a, const void *b)
{
    return compare_numbers(((const Tuple *)a)->size, ((const Tuple *)b)->size);
}

static Tuple *find_sorted(const Tuples *tuples, uint64_t size)
{
    size_t low = 0;
    size_t high = tuples->sorted;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (tuples->at[middle].size < size)
            low = middle + 1;
        else
            high = middle;
    }
    return low < tuples->sorted && tuples->at[low].size == size ? &tuples->at[low] : NULL;
}

void tuples_add(Tuples *tuples, const Tuple *tuple)
{
    bool in_order = tuples->sorted == tuples->count &&
                    (!tuples->count || tuples->at[tuples->count - 1].size < tuple->size);
    Tuple *same = in_order ? NULL : find_sorted(tuples, tuple->size);
    if (same) {
        tuple_merge(same, tuple);
        return;
    }
    LIST_PUSH(*tuples, *tuple);
    tuples->sorted += in_order;
    if (tuples->count > 2 * tuples->sorted + UNSORTED_ALLOWANCE)
        tuples_sort(tuples);
}

void tuples_add_all(Tuples *tuples, const Tuples *more)
{
    LIST_EACH (tuple, *more)
        tuples_add(tuples, tuple);
}

void tuples_sort(Tuples *tuples)
{
    if (tuples->sorted == tuples->count)
        return;
    LIST_SORT(*tuples, by_size);
    size_t last = 0;
    for (size_t i = 1; i < tuples->count; i++) {
        if (tuples->at[i].size == tuples->at[last].size)
            tuple_merge(&tuples->at[last], &tuples->at[i]);
        else
            tuples->at[++last] = tuples->at[i];
    }
    tuples->count = tuples->sorted = last + 1;
}

void tuples_trim(Tuples *tuples)
{
    if (tuples->count == tuples->capacity)
        return;
    tuples->capacity = tuples->count;
    tuples->at = host_resize(tuples->at, tuples->count * sizeof(Tuple));
}

Tuples tuples_view(const Tuples *tuples)
{
    return (Tuples){.at = tuples->at, .count = tuples->count, .sorted = tuples->sorted};
}

Tuple tuples_total(const Tuples *tuples)
{
    Tuple total = tuples->count ? tuple_empty(0) : (Tuple){0};
    LIST_EACH (tuple, *tuples) {
        tuple_merge(&total, tuple);
        total.size = tuple->size;
    }
    return total;
}

void tuples_free(Tuples *tuples)
{
    if (tuples->capacity)
        host_free(tuples->at);
    *tuples = (Tuples){0};
}
