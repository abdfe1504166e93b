/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A hash table of records that begin with their own key. It owns none of them.
 *
 * A key is `key_words` 64-bit words, or a C string where `key_words` is 0. Finding, adding and
 * removing take constant time on average. The order of INDEX_EACH is arbitrary, and the index must
 * not change during it. */
#ifndef APROF_BASE_INDEX_H
#define APROF_BASE_INDEX_H

#include "base/arena.h"

typedef struct {
    size_t key_words;
    void **slots;
    size_t count, capacity; /* the capacity is 0 or a power of two */
} Index;

void *index_find(const Index *index, const void *key);
void index_add(Index *index, void *record); /* its key must be new */
void index_remove(Index *index, const void *record);
void index_free(Index *index);

/* The record with this key; a new one is `bytes` long, and zero after its key. */
void *index_intern(Index *index, Arena *arena, const void *key, size_t bytes);

/* The one copy of this text, so that equal texts are equal pointers. */
const char *index_intern_text(Index *index, Arena *arena, const char *text);

#define INDEX_EACH(Type, record, index)                                                            \
    for (size_t slot_ = 0; slot_ < (index).capacity; slot_++)                                      \
        for (Type *record = (index).slots[slot_]; record; record = NULL)

#endif
