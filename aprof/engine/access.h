/* Reads and writes by the running thread, on behalf of its top activation. */
#ifndef APROF_ENGINE_ACCESS_H
#define APROF_ENGINE_ACCESS_H

#include "engine/shadow.h"

/* A modification is a read, then a write of the same bytes. */
typedef enum { ACCESS_READ = 1, ACCESS_WRITE = 2, ACCESS_MODIFY = 3 } AccessKind;

/* Any access of one byte or more, at any resolution. */
void access_any(uint64_t address, uint64_t bytes, AccessKind kind);

/* The fast path below is for cells of this size, whose stamps lie at the cells' own offsets. */
enum { FAST_CELL_BYTES = sizeof(Stamp) };

void access_read_private(Stamp *first, const Stamp *last);
void access_modify_private(Stamp *first, const Stamp *last);
void access_uncached(uint64_t address, uint64_t bytes, AccessKind kind);

typedef uint64_t __attribute__((may_alias, aligned(4))) StampPair;

ALWAYS_INLINE uint64_t stamp_pair(Stamp stamp)
{
    return (uint64_t)stamp << 32 | stamp;
}

/* Whether any of `count` stamps from `first`, or the one at `last`, is earlier than `time`. */
ALWAYS_INLINE bool any_earlier(const Stamp *first, size_t count, const Stamp *last, Stamp time)
{
    Stamp age = (*last - time) | (count % 2 ? first[count - 1] - time : 0);
    uint64_t ages = 0;
    for (size_t i = 0; i < count / 2; i++)
        ages |= ((const StampPair *)first)[i] - stamp_pair(time);
    return count < 2 ? age >> 31 : ((ages | age) & stamp_pair(1U << 31)) != 0;
}

ALWAYS_INLINE void stamp_all(Stamp *first, size_t count, Stamp *last, Stamp stamp)
{
    for (size_t i = 0; i < count / 2; i++)
        ((StampPair *)first)[i] = stamp_pair(stamp);
    if (count % 2)
        first[count - 1] = stamp;
    *last = stamp;
}

/* An access of less than a page. With constant `bytes` and `kind` it has no loop, and costs the
 * same aligned or not: the last byte's cell is handled by itself, even where that repeats one. */
ALWAYS_INLINE void access_fast(uint64_t address, uint64_t bytes, AccessKind kind)
{
    const CacheEntry *entry = &running.cache->entries[cache_slot(address)];
    uint64_t end = address + bytes - 1;
    if (UNLIKELY(entry->tag != (end | PAGE_OFFSET))) { /* also where it crosses a page */
        access_uncached(address, bytes, kind);
        return;
    }
    Stamp *first = entry->stamps + (address & PAGE_OFFSET) / FAST_CELL_BYTES;
    Stamp *last = entry->stamps + (end & PAGE_OFFSET) / FAST_CELL_BYTES;
    size_t count = (bytes + FAST_CELL_BYTES - 2) / FAST_CELL_BYTES;
    if ((kind & ACCESS_READ) && any_earlier(first, count, last, running.current))
        (kind == ACCESS_READ ? access_read_private : access_modify_private)(first, last);
    else if (kind & ACCESS_WRITE)
        stamp_all(first, count, last, running.now | WRITER_THREAD);
}

#endif
