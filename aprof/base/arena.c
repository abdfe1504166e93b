/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "base/arena.h"

/* Blocks double between these sizes, so that thousands of small arenas stay small. */
enum { FIRST_BLOCK = 4096, DOUBLINGS = 6 };

void *arena_alloc(Arena *arena, size_t bytes)
{
    bytes = (bytes + 7) & ~(size_t)7;
    if (bytes > arena->left) {
        size_t doublings = arena->blocks.count < DOUBLINGS ? arena->blocks.count : DOUBLINGS;
        arena->left = (size_t)FIRST_BLOCK << doublings;
        if (arena->left < bytes)
            arena->left = bytes;
        arena->next = host_alloc(arena->left);
        LIST_PUSH(arena->blocks, arena->next);
    }
    void *record = arena->next;
    arena->next += bytes;
    arena->left -= bytes;
    return record;
}

void *arena_copy(Arena *arena, const void *source, size_t bytes)
{
    return __builtin_memcpy(arena_alloc(arena, bytes), source, bytes);
}

void arena_free(Arena *arena)
{
    LIST_EACH (block, arena->blocks)
        host_free(*block);
    LIST_FREE(arena->blocks);
    *arena = (Arena){0};
}
