/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A growing array of any type. All zeros is an empty list; pushing may move the items. */
#ifndef APROF_BASE_LIST_H
#define APROF_BASE_LIST_H

#include "base/host.h"

#define LIST(Type)                                                                                 \
    struct {                                                                                       \
        Type *at;                                                                                  \
        size_t count, capacity;                                                                    \
    }

/* Grows by a quarter: tuples fill most of a profile's memory, and slack counts against it. */
#define LIST_PUSH(list, ...)                                                                       \
    do {                                                                                           \
        if ((list).count == (list).capacity) {                                                     \
            (list).capacity += (list).capacity / 4 + 1;                                            \
            (list).at = host_resize((list).at, (list).capacity * sizeof *(list).at);               \
        }                                                                                          \
        (list).at[(list).count++] = __VA_ARGS__;                                                   \
    } while (0)

/* Runs the statement that follows with `item` pointing at each item in turn. */
#define LIST_EACH(item, list)                                                                      \
    for (__typeof__(*(list).at) *item = (list).at; (size_t)(item - (list).at) < (list).count;      \
         item++)

#define LIST_SORT(list, compare) host_sort((list).at, (list).count, sizeof *(list).at, compare)

/* In a list that is sorted by this uint64_t member, how many items have it at or below `key`. */
#define LIST_COUNT_UP_TO(list, member, key)                                                        \
    list_count_up_to((list).at, (list).count, sizeof *(list).at,                                   \
                     offsetof(__typeof__(*(list).at), member), key)

static inline size_t list_count_up_to(const void *items, size_t count, size_t size, size_t member,
                                      uint64_t key)
{
    size_t low = 0;
    for (size_t high = count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (*(const uint64_t *)((const char *)items + middle * size + member) <= key)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

#define LIST_FREE(list) (host_free((list).at), (list).at = NULL, (list).count = (list).capacity = 0)

#endif
