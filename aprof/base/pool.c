#include "base/pool.h"

enum { CHUNK_BYTES = 4 << 20 };

void *pool_take(Pool *pool)
{
    if (pool->returned) {
        void *block = pool->returned;
        pool->returned = *(void **)block;
        return __builtin_memset(block, 0, pool->block_bytes);
    }
    if (pool->left < pool->block_bytes + POOL_SLACK) {
        LIST_PUSH(pool->chunks, host_map(CHUNK_BYTES));
        pool->left = CHUNK_BYTES;
    }
    char *block = pool->chunks.at[pool->chunks.count - 1] + CHUNK_BYTES - pool->left;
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
        host_unmap(*chunk, CHUNK_BYTES);
    LIST_FREE(pool->chunks);
    *pool = (Pool){.block_bytes = pool->block_bytes};
}
