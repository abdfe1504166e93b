/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Linear probing, at most two thirds full. */
#include "base/index.h"

typedef uint64_t __attribute__((may_alias)) KeyWord;

static uint64_t stir(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * 0x9e3779b97f4a7c15U;
    return hash ^ (hash >> 32);
}

static size_t home_slot(const Index *index, const void *key)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < index->key_words; i++)
        hash = stir(hash, ((const KeyWord *)key)[i]);
    for (const unsigned char *text = key; !index->key_words && *text; text++)
        hash = stir(hash, *text);
    return hash & (index->capacity - 1);
}

static size_t next_slot(const Index *index, size_t slot)
{
    return (slot + 1) & (index->capacity - 1);
}

static bool has_key(const Index *index, const void *record, const void *key)
{
    for (size_t i = 0; i < index->key_words; i++)
        if (((const KeyWord *)record)[i] != ((const KeyWord *)key)[i])
            return false;
    return index->key_words || !host_text_compare(record, key);
}

void *index_find(const Index *index, const void *key)
{
    if (!index->count)
        return NULL;
    size_t slot = home_slot(index, key);
    while (index->slots[slot] && !has_key(index, index->slots[slot], key))
        slot = next_slot(index, slot);
    return index->slots[slot];
}

static void place(Index *index, void *record)
{
    size_t slot = home_slot(index, record);
    while (index->slots[slot])
        slot = next_slot(index, slot);
    index->slots[slot] = record;
}

void index_add(Index *index, void *record)
{
    if (3 * (index->count + 1) > 2 * index->capacity) {
        Index old = *index;
        index->capacity = old.capacity ? 2 * old.capacity : 8;
        index->slots = host_alloc(index->capacity * sizeof(void *));
        INDEX_EACH (void, earlier, old)
            place(index, earlier);
        host_free(old.slots);
    }
    place(index, record);
    index->count++;
}

void index_remove(Index *index, const void *record)
{
    size_t slot = home_slot(index, record);
    while (index->slots[slot] != record) {
        REQUIRE(index->slots[slot]);
        slot = next_slot(index, slot);
    }
    index->slots[slot] = NULL;
    index->count--;
    /* The gap would hide the rest of this cluster from a search. */
    for (slot = next_slot(index, slot); index->slots[slot]; slot = next_slot(index, slot)) {
        void *later = index->slots[slot];
        index->slots[slot] = NULL;
        place(index, later);
    }
}

void index_free(Index *index)
{
    host_free(index->slots);
    *index = (Index){.key_words = index->key_words};
}

void *index_intern(Index *index, Arena *arena, const void *key, size_t bytes)
{
    void *record = index_find(index, key);
    if (!record) {
        record = arena_alloc(arena, bytes);
        __builtin_memcpy(record, key, index->key_words * sizeof(KeyWord));
        index_add(index, record);
    }
    return record;
}

const char *index_intern_text(Index *index, Arena *arena, const char *text)
{
    char *copy = index_find(index, text);
    if (!copy) {
        copy = arena_copy(arena, text, host_text_length(text) + 1);
        index_add(index, copy);
    }
    return copy;
}
