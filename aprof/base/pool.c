/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "base/pool.h"

/* Most pools, and all of a small program's, need only the first. */
static size_t chunk_bytes(size_t position)
{
    return position ? HOST_LARGE_MAP : HOST_LARGE_MAP / 8;
}

void *pool_take(Pool *pool)
{
    if (pool->returned) {
        void *block = pool->returned;
        pool->returned = *(void **)block;
        return __builtin_memset(block, 0, pool->block_bytes);
    }
    if (pool->left < pool->block_bytes + POOL_SLACK) {
        pool->left = chunk_bytes(pool->chunks.count);
        LIST_PUSH(pool->chunks, host_map(pool->left));
    }
    size_t newest = pool->chunks.count - 1;
    char *block = pool->chunks.at[newest] + chunk_bytes(newest) - pool->left;
    pool->left -= pool->block_bytes;
    return block;
}

void pool_return(Pool *pool, void *block)
{
    *(void **)block = pool->returned;
    pool->returned = block;
}

void pool_free(Pool *pool)
{
    LIST_EACH (chunk, pool->chunks)
        host_unmap(*chunk, chunk_bytes(chunk - pool->chunks.at));
    LIST_FREE(pool->chunks);
    *pool = (Pool){.block_bytes = pool->block_bytes};
}
