/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Small records that are all freed at once. All zeros is an empty arena. */
#ifndef APROF_BASE_ARENA_H
#define APROF_BASE_ARENA_H

#include "base/list.h"

typedef struct {
    LIST(void *) blocks;
    char *next;  /* the unused end of the newest block */
    size_t left; /* its length */
} Arena;

void *arena_alloc(Arena *arena, size_t bytes); /* zeroed, aligned to 8 bytes */
void *arena_copy(Arena *arena, const void *source, size_t bytes);
void arena_free(Arena *arena);

#endif
