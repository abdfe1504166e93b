#include "engine/access.h"

#include "engine/stack.h"

/* The deepest activation that began at or before `seen`, which is earlier than the top's parent.
 * The search gallops down and then halves: a near ancestor is found at once, and a deep recursion
 * costs only the logarithm of its depth. */
static Activation *distant_ancestor(Stamp seen)
{
    Activation *low = running.stack->floor;
    Activation *high = running.top - 1; /* began after `seen` */
    for (ptrdiff_t step = 1; step < high - low; step *= 2) {
        if ((high - step)->begin <= seen) {
            low = high - step;
            break;
        }
        high -= step;
    }
    while (high - low > 1) {
        Activation *middle = low + (high - low) / 2;
        *(middle->begin <= seen ? &low : &high) = middle;
    }
    return low;
}

/* Counts cells that the thread reads now, and last accessed at `seen`. */
ALWAYS_INLINE void count_input(Stamp seen, int64_t cells)
{
    Activation *top = running.top;
    if (seen >= top->begin)
        return;
    top->size += cells;
    if (seen >= TICK) {
        (seen >= top[-1].begin ? top - 1 : distant_ancestor(seen))->size -= cells;
    } else if (seen != WRITER_UNKNOWN) {
        *(seen == WRITER_KERNEL ? &top->self_input.kernel : &top->self_input.thread) += cells;
        top->unusual = true;
    }
}

ALWAYS_INLINE void touch_private(Stamp *stamp, const Stamp *last, AccessKind kind)
{
    while (stamp <= last) {
        Stamp seen = *stamp;
        Stamp next = running.now | (kind & ACCESS_WRITE ? WRITER_THREAD : seen & WRITER_BITS);
        const Stamp *first = stamp;
        do
            *stamp++ = next;
        while (stamp <= last && *stamp == seen);
        if (kind & ACCESS_READ)
            count_input(seen, stamp - first);
    }
}

void access_read_private(Stamp *first, const Stamp *last)
{
    touch_private(first, last, ACCESS_READ);
}

void access_modify_private(Stamp *first, const Stamp *last)
{
    touch_private(first, last, ACCESS_MODIFY);
}

ALWAYS_INLINE void touch_shared(Stamp *stamps, Stamp *written, size_t first, size_t last,
                                AccessKind kind)
{
    for (size_t i = first; i <= last; i++) {
        if (kind & ACCESS_READ)
            count_input(stamps[i] < written[i] ? written[i] & WRITER_BITS : stamps[i], 1);
        stamps[i] = running.now | WRITER_BITS; /* after every write of this tick */
        if (kind & ACCESS_WRITE)
            written[i] = running.now | WRITER_THREAD;
    }
}

static void access_in_page(uint64_t address, uint64_t end, AccessKind kind)
{
    size_t slot = cache_slot(address);
    const CacheEntry *entry = &running.cache->entries[slot];
    uint64_t tag = address | PAGE_OFFSET;
    if ((entry->tag | 1) != tag)
        shadow_load(address);
    size_t first = (address & PAGE_OFFSET) >> settings.cell_shift;
    size_t last = (end & PAGE_OFFSET) >> settings.cell_shift;
    if (entry->tag == tag)
        touch_private(entry->stamps + first, entry->stamps + last, kind);
    else
        touch_shared(entry->stamps, running.cache->written[slot], first, last, kind);
}

void access_any(uint64_t address, uint64_t bytes, AccessKind kind)
{
    uint64_t end = address + bytes - 1;
    if (running.stack->muted || end < address) /* one that wraps is about to fault */
        return;
    for (; (address | PAGE_OFFSET) < end; address = (address | PAGE_OFFSET) + 1)
        access_in_page(address, address | PAGE_OFFSET, kind);
    access_in_page(address, end, kind);
}

void access_uncached(uint64_t address, uint64_t bytes, AccessKind kind)
{
    size_t slot = cache_slot(address);
    const CacheEntry *entry = &running.cache->entries[slot];
    uint64_t end = address + bytes - 1;
    if (entry->tag + 1 == (end | PAGE_OFFSET))
        touch_shared(entry->stamps, running.cache->written[slot],
                     (address & PAGE_OFFSET) / FAST_CELL_BYTES,
                     (end & PAGE_OFFSET) / FAST_CELL_BYTES, kind);
    else
        access_any(address, bytes, kind);
}
