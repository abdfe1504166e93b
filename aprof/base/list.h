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

#define LIST_FREE(list) (host_free((list).at), (list).at = NULL, (list).count = (list).capacity = 0)

#endif
