/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/measures/heap.h"

enum { FIRST_BUCKETS = 1 << 10 };

/* Blocks are numbered from 1, and chained by those numbers. */
typedef struct {
    uint64_t address, bytes;
    uint32_t holder, next;
} HeapBlock;

static LIST(HeapBlock) blocks;
static uint32_t spare; /* the chain of unused ones */
static uint32_t *buckets;
static size_t bucket_count;

typedef struct {
    Range range;
    uint32_t holder;
} Mapping;

static WordFM *mappings; /* by their start */

/* Neighbours in the heap are neighbours here, so the table is in the cache whenever the heap is. */
static uint32_t *bucket_of(uint64_t address)
{
    enum { ALIGNMENT_BITS = 4, NEIGHBOURHOOD_BITS = 16 };
    uint64_t far = (address >> NEIGHBOURHOOD_BITS) * 0x9e3779b97f4a7c15U >> 32;
    return &buckets[(far + (address >> ALIGNMENT_BITS)) & (bucket_count - 1)];
}

static void chain(uint32_t number)
{
    uint32_t *bucket = bucket_of(blocks.at[number - 1].address);
    blocks.at[number - 1].next = *bucket;
    *bucket = number;
}

/* No block is spare. */
static void grow(void)
{
    host_free(buckets);
    bucket_count = bucket_count ? 2 * bucket_count : FIRST_BUCKETS;
    buckets = host_alloc(bucket_count * sizeof *buckets);
    for (size_t i = 0; i < blocks.count; i++)
        chain(i + 1);
}

void heap_add_block(uint64_t address, uint64_t bytes, uint32_t holder)
{
    heap_remove_block(address);
    if (!spare) {
        if (blocks.count == bucket_count)
            grow();
        LIST_PUSH(blocks, (HeapBlock){0});
        spare = blocks.count;
    }
    uint32_t number = spare;
    spare = blocks.at[number - 1].next;
    blocks.at[number - 1] = (HeapBlock){address, bytes, .holder = holder};
    chain(number);
    holder_gain(holder, bytes);
}

uint64_t heap_remove_block(uint64_t address)
{
    uint32_t *link = buckets ? bucket_of(address) : NULL;
    while (link && *link && blocks.at[*link - 1].address != address)
        link = &blocks.at[*link - 1].next;
    if (!link || !*link)
        return 0;
    uint32_t number = *link;
    HeapBlock block = blocks.at[number - 1];
    *link = block.next;
    blocks.at[number - 1] = (HeapBlock){.next = spare};
    spare = number;
    holder_lose(block.holder, block.bytes);
    return block.bytes;
}

static void keep(Range range, uint32_t holder)
{
    if (range.start >= range.end)
        return;
    Mapping *mapping = host_alloc(sizeof *mapping);
    *mapping = (Mapping){range, holder};
    if (!mappings)
        mappings = VG_(newFM)(VG_(malloc), "aprof", VG_(free), NULL);
    VG_(addToFM)(mappings, range.start, (UWord)mapping);
}

void heap_add_mapping(uint64_t address, uint64_t bytes, uint32_t holder)
{
    keep((Range){address, address + bytes}, holder);
    holder_gain(holder, bytes);
}

bool heap_remove_mapped(uint64_t address, uint64_t bytes)
{
    uint64_t end = address + bytes;
    bool any = false;
    for (Mapping *last; mappings && bytes && (last = map_at_or_below(mappings, end - 1)) &&
                        last->range.end > address;
         any = true) {
        VG_(delFromFM)(mappings, NULL, NULL, last->range.start);
        holder_lose(last->holder,
                    VG_MIN(end, last->range.end) - VG_MAX(address, last->range.start));
        keep((Range){last->range.start, address}, last->holder);
        keep((Range){end, last->range.end}, last->holder);
        host_free(last);
    }
    return any;
}

static void drop_all(void)
{
    heap_remove_mapped(0, UINT64_MAX);
    LIST_FREE(blocks);
    host_free(buckets);
    buckets = NULL;
    bucket_count = spare = 0;
}

void heap_release_all(void)
{
    LIST_EACH (block, blocks)
        holder_lose(block->holder, block->bytes);
    drop_all();
}

void heap_forget(void)
{
    drop_all();
    holders_clear();
}
