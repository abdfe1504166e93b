/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "base/slab.h"

/* Most slabs, and all of a small program's, need only the first. */
static size_t chunk_bytes(size_t position)
{
    return position ? HOST_LARGE_MAP : HOST_LARGE_MAP / 8;
}

void *slab_take(Slab *slab)
{
    if (slab->returned) {
        void *block = slab->returned;
        slab->returned = *(void **)block;
        return __builtin_memset(block, 0, slab->block_bytes);
    }
    if (slab->left < slab->block_bytes + SLAB_SLACK) {
        slab->left = chunk_bytes(slab->chunks.count);
        LIST_PUSH(slab->chunks, host_map(slab->left));
    }
    size_t newest = slab->chunks.count - 1;
    char *block = slab->chunks.at[newest] + chunk_bytes(newest) - slab->left;
    slab->left -= slab->block_bytes;
    return block;
}

void slab_return(Slab *slab, void *block)
{
    *(void **)block = slab->returned;
    slab->returned = block;
}

void slab_free(Slab *slab)
{
    LIST_EACH (chunk, slab->chunks)
        host_unmap(*chunk, chunk_bytes(chunk - slab->chunks.at));
    LIST_FREE(slab->chunks);
    *slab = (Slab){.block_bytes = slab->block_bytes};
}
