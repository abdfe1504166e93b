/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "engine/access.h"

#include "engine/clock.h"
#include "engine/input.h"

ALWAYS_INLINE void read_cells(Stamp seen, ptrdiff_t cells)
{
    for (ptrdiff_t left = cells; seen < running.current && left > 0; left -= CELLS_PER_SAMPLE)
        note_read(seen, left < CELLS_PER_SAMPLE ? left : CELLS_PER_SAMPLE);
    count_input(seen, cells);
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
            read_cells(seen, stamp - first);
    }
}

ALWAYS_INLINE void touch_shared(Stamp *stamps, Stamp *written, size_t first, size_t last,
                                AccessKind kind)
{
    for (size_t i = first; i <= last; i++) {
        if (kind & ACCESS_READ)
            read_cells(stamps[i] < written[i] ? written[i] & WRITER_BITS : stamps[i], 1);
        stamps[i] = running.now | WRITER_BITS; /* after every write of this tick */
        if (kind & ACCESS_WRITE)
            written[i] = running.now | WRITER_THREAD;
    }
}

static void access_in_page(uint64_t address, uint64_t end, AccessKind kind)
{
    size_t slot = cache_slot(address);
    const CacheEntry *entry = &running.cache->entries[slot];
    uint64_t page = address & ~(uint64_t)PAGE_OFFSET;
    if (entry->tag != (page | PRIVATE_TAG) && entry->tag != (page | SHARED_TAG))
        shadow_load(address);
    SharedEntry *shared = &running.cache->shared[slot];
    if (entry->tag == (page | SHARED_TAG) && !shared->patience--) {
        clock_tick();
        shadow_borrow(address);
    }
    Stamp *stamps = (Stamp *)(page + entry->distance);
    size_t first = (address & PAGE_OFFSET) >> settings.cell_shift;
    size_t last = (end & PAGE_OFFSET) >> settings.cell_shift;
    if (entry->tag == (page | PRIVATE_TAG))
        touch_private(stamps + first, stamps + last, kind);
    else
        touch_shared(stamps, shared->written, first, last, kind);
}

void access_any(uint64_t address, uint64_t bytes, AccessKind kind)
{
    if (settings.without_sizes)
        return;
    engine_stats.plain_accesses++;
    uint64_t end = address + bytes - 1;
    if (running.stack->muted || end < address) /* one that wraps is about to fault */
        return;
    for (; (address | PAGE_OFFSET) < end; address = (address | PAGE_OFFSET) + 1)
        access_in_page(address, address | PAGE_OFFSET, kind);
    access_in_page(address, end, kind);
}

void access_kernel_write(uint64_t address, uint64_t bytes)
{
    if (!settings.drms || !bytes)
        return;
    clock_tick();
    shadow_kernel_write(address, bytes);
}

void access_remap(uint64_t address, uint64_t bytes)
{
    if (!settings.drms || !bytes)
        return;
    clock_tick();
    shadow_remap(address, bytes);
}
