/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "engine/shadow.h"

#include "base/arch/lanes.h"
#include "base/packed.h"
#include "base/slab.h"

typedef struct Copy Copy;

/* Under DRMS, a page that some thread or the kernel has touched. With one copy it is private, and
 * has no `written`. With none, `written` keeps just the writers for the next thread that comes. */
typedef struct {
    uint64_t number;
    Copy *copies;
    Stamp *written;
    Copy *borrower; /* of a shared page; its writes are not yet in `written` */
} Page;

/* One thread's stamps for one page. */
struct Copy {
    uint64_t number;
    Stamp *stamps; /* NULL while it is packed, which a private page's or a borrower's never is */
    PackedRun *packed;
    Thread *thread;
    Copy *previous, *next; /* of the same page */
    Copy *older, *newer;   /* while it waits to be packed; else NULL */
};

PageCache *empty_cache;

static LIST(Thread *) threads;
static Index pages = {.key_words = 1};
static Slab page_slab = {.block_bytes = sizeof(Page)};
static Slab copy_slab = {.block_bytes = sizeof(Copy)};
static Slab stamp_slab;
static size_t cells_per_page;
static Copy waiting = {.older = &waiting, .newer = &waiting}; /* the two ends of a ring */
static size_t waiting_count;

void shadow_start(void)
{
    cells_per_page = PAGE_BYTES >> settings.cell_shift;
    stamp_slab.block_bytes = cells_per_page * sizeof(Stamp);
    empty_cache = host_map(sizeof *empty_cache);
}

void shadow_stop(void)
{
    REQUIRE(!threads.count);
    LIST_FREE(threads);
    index_free(&pages);
    slab_free(&page_slab);
    slab_free(&copy_slab);
    slab_free(&stamp_slab);
    host_unmap(empty_cache, sizeof *empty_cache);
}

static void fill(Stamp *stamps, size_t count, Stamp value)
{
    for (size_t i = 0; i < count; i++)
        stamps[i] = value;
}

static void copy_writers(Stamp *to, const Stamp *from)
{
    for (size_t i = 0, count = cells_per_page; i < count; i++)
        to[i] = from[i] & WRITER_BITS;
}

static void evict(const Copy *copy)
{
    CacheEntry *entry = &copy->thread->cache->entries[cache_slot(copy->number << PAGE_SHIFT)];
    if (entry->tag >> PAGE_SHIFT == copy->number)
        entry->tag = 0;
}

static void start_waiting(Copy *copy)
{
    copy->older = waiting.older;
    copy->newer = &waiting;
    copy->older->newer = waiting.older = copy;
    waiting_count++;
}

static void stop_waiting(Copy *copy)
{
    if (!copy->older)
        return;
    copy->older->newer = copy->newer;
    copy->newer->older = copy->older;
    copy->older = copy->newer = NULL;
    waiting_count--;
}

static Stamp *stamps_of(Copy *copy)
{
    if (copy->packed) {
        copy->stamps = slab_take(&stamp_slab);
        unpack(copy->packed, copy->stamps, cells_per_page);
        host_free(copy->packed);
        copy->packed = NULL;
        start_waiting(copy);
    }
    return copy->stamps;
}

/* Call it only where no pointer to stamps is held. A copy too varied to pack is in real use, and is
 * not tried again. */
static void pack_the_oldest(void)
{
    while (waiting_count > settings.unpacked_copies) {
        Copy *copy = waiting.newer;
        stop_waiting(copy);
        const Page *page = index_find(&pages, &copy->number);
        if (page && (!page->written || page->borrower == copy))
            continue;
        copy->packed = pack(copy->stamps, cells_per_page);
        if (copy->packed) {
            evict(copy);
            slab_return(&stamp_slab, copy->stamps);
            copy->stamps = NULL;
        }
    }
}

static void copy_free(Copy *copy)
{
    stop_waiting(copy);
    if (copy->stamps)
        slab_return(&stamp_slab, copy->stamps);
    host_free(copy->packed);
    slab_return(&copy_slab, copy);
}

static void take_back(Page *page)
{
    if (!page->borrower)
        return;
    const Lanes *own = (const Lanes *)page->borrower->stamps;
    Lanes *written = (Lanes *)page->written;
    for (size_t i = 0, count = cells_per_page / LANES; i < count; i++)
        written[i] = lanes_choose((own[i] & WRITER_BITS) == WRITER_THREAD, own[i], written[i]);
    evict(page->borrower);
    page->borrower = NULL;
}

/* Finds the page or makes it. If a thread had borrowed it, it is taken back first. */
static Page *page_at(uint64_t number)
{
    Page *page = index_find(&pages, &number);
    if (page)
        take_back(page);
    if (!page) {
        page = slab_take(&page_slab);
        *page = (Page){.number = number, .written = slab_take(&stamp_slab)};
        Writer writer = settings.mapped_by(number << PAGE_SHIFT);
        if (writer != WRITER_UNKNOWN)
            fill(page->written, cells_per_page, writer);
        index_add(&pages, page);
    }
    return page;
}

static void join_page(Copy *copy, Page *page)
{
    if (!page->copies) {
        copy->stamps = page->written;
        page->written = NULL;
    } else {
        copy->stamps = slab_take(&stamp_slab);
        page->copies->previous = copy;
        if (!page->written) {
            page->written = slab_take(&stamp_slab);
            copy_writers(page->written, page->copies->stamps);
            evict(page->copies);
        }
    }
    copy->next = page->copies;
    page->copies = copy;
}

static void cache_page(const Copy *copy, uint64_t tag)
{
    uint64_t start = copy->number << PAGE_SHIFT;
    copy->thread->cache->entries[cache_slot(start)] =
        (CacheEntry){start | tag, (uintptr_t)copy->stamps - start};
}

void shadow_load(uint64_t address)
{
    engine_stats.cache_misses++;
    pack_the_oldest();
    Thread *thread = running.thread;
    uint64_t number = address >> PAGE_SHIFT;
    Copy *copy = index_find(&thread->copies, &number);
    if (!copy) {
        engine_stats.pages_shadowed++;
        copy = slab_take(&copy_slab);
        *copy = (Copy){.number = number, .thread = thread};
        if (settings.drms)
            join_page(copy, page_at(number));
        else
            copy->stamps = slab_take(&stamp_slab);
        index_add(&thread->copies, copy);
        if (settings.drms ? copy->next && copy->next->next : threads.count > 2)
            start_waiting(copy);
    }
    stamps_of(copy);
    const Page *shared = copy->previous || copy->next ? page_at(number) : NULL;
    cache_page(copy, shared ? SHARED_TAG : PRIVATE_TAG);
    if (shared)
        thread->cache->shared[cache_slot(address)] =
            (SharedEntry){shared->written, settings.patience ? settings.patience : UINT64_MAX};
}

/* Earlier writes by threads are marked WRITER_BITS here, so that take_back() can tell them from
 * those that the borrower is about to make, which get WRITER_THREAD. */
void shadow_borrow(uint64_t address)
{
    engine_stats.pages_borrowed++;
    Page *page = page_at(address >> PAGE_SHIFT);
    for (Copy *copy = page->copies; copy; copy = copy->next) {
        evict(copy);
        if (copy->thread == running.thread)
            page->borrower = copy;
    }
    Lanes *own = (Lanes *)stamps_of(page->borrower);
    const Lanes *written = (const Lanes *)page->written;
    for (size_t i = 0, count = cells_per_page / LANES; i < count; i++) {
        Lanes seen = lanes_choose(own[i] < written[i], written[i] & WRITER_BITS, own[i]);
        own[i] = seen | (((seen & WRITER_BITS) == WRITER_THREAD) & WRITER_BITS);
    }
    cache_page(page->borrower, PRIVATE_TAG);
}

/* Folds the page's second set of stamps into a copy: a cell written since becomes new to it. */
static void absorb_writes(Copy *copy, const Stamp *written)
{
    Stamp *stamps = stamps_of(copy);
    for (size_t i = 0, count = cells_per_page; i < count; i++) {
        Stamp time = stamps[i] < written[i] ? 0 : stamps[i] & ~WRITER_BITS;
        stamps[i] = time | (written[i] & WRITER_BITS);
    }
}

static void leave_page(Copy *copy, Page *page)
{
    *(copy->previous ? &copy->previous->next : &page->copies) = copy->next;
    if (copy->next)
        copy->next->previous = copy->previous;
    if (!page->copies) {
        page->written = copy->stamps;
        copy->stamps = NULL;
        copy_writers(page->written, page->written);
    } else if (!page->copies->next) {
        absorb_writes(page->copies, page->written);
        evict(page->copies);
        slab_return(&stamp_slab, page->written);
        page->written = NULL;
    }
}

Thread *thread_new(void)
{
    Thread *thread = host_alloc(sizeof *thread);
    thread->cache = host_map(sizeof *thread->cache);
    thread->copies.key_words = 1;
    thread->position = threads.count;
    LIST_PUSH(threads, thread);
    return thread;
}

void thread_free(Thread *thread)
{
    REQUIRE(thread != running.thread);
    INDEX_EACH (Copy, copy, thread->copies) {
        if (settings.drms)
            leave_page(copy, page_at(copy->number));
        copy_free(copy);
    }
    threads.at[thread->position] = threads.at[--threads.count];
    threads.at[thread->position]->position = thread->position;
    index_free(&thread->copies);
    host_unmap(thread->cache, sizeof *thread->cache);
    host_free(thread);
}

/* Makes the part of the page that lies in [first, last] new to every thread, as of now. */
static void refill(const Page *page, uint64_t first, uint64_t last, Writer writer)
{
    size_t from = first >> PAGE_SHIFT == page->number ? first & PAGE_OFFSET : 0;
    size_t to = last >> PAGE_SHIFT == page->number ? last & PAGE_OFFSET : PAGE_OFFSET;
    from >>= settings.cell_shift;
    to >>= settings.cell_shift;
    Stamp *stamps = page->written ? page->written : page->copies->stamps;
    bool shared = page->written && page->copies;
    fill(stamps + from, to - from + 1, (shared ? running.now : 0) | writer);
}

void shadow_kernel_write(uint64_t address, uint64_t bytes)
{
    uint64_t last = address + bytes - 1;
    for (uint64_t number = address >> PAGE_SHIFT; number <= last >> PAGE_SHIFT; number++)
        refill(page_at(number), address, last, WRITER_KERNEL);
}

static void remap_page(Page *page, uint64_t first, uint64_t last)
{
    take_back(page);
    uint64_t start = page->number << PAGE_SHIFT;
    if (first > start || last < (start | PAGE_OFFSET)) {
        refill(page, first, last, WRITER_UNKNOWN);
        return;
    }
    while (page->copies) {
        Copy *copy = page->copies;
        page->copies = copy->next;
        evict(copy);
        index_remove(&copy->thread->copies, copy);
        copy_free(copy);
    }
    if (page->written)
        slab_return(&stamp_slab, page->written);
    index_remove(&pages, page);
    slab_return(&page_slab, page);
}

void shadow_remap(uint64_t address, uint64_t bytes)
{
    uint64_t last = address + bytes - 1;
    uint64_t low = address >> PAGE_SHIFT;
    uint64_t high = last >> PAGE_SHIFT;
    LIST(Page *) touched = {0};
    if (high - low < pages.count) {
        for (uint64_t number = low; number <= high; number++) {
            Page *page = index_find(&pages, &number);
            if (page)
                LIST_PUSH(touched, page);
        }
    } else {
        INDEX_EACH (Page, page, pages)
            if (low <= page->number && page->number <= high)
                LIST_PUSH(touched, page);
    }
    LIST_EACH (page, touched)
        remap_page(*page, address, last);
    LIST_FREE(touched);
}

static void renumber_copy(Copy *copy, Stamp (*renumbered)(Stamp))
{
    stamps_of(copy);
    Stamp before = 0; /* neighbours mostly have one stamp */
    Stamp after = 0;
    for (size_t i = 0; i < cells_per_page; i++) {
        if (copy->stamps[i] != before) {
            before = copy->stamps[i];
            after = renumbered(before);
        }
        copy->stamps[i] = after;
    }
    pack_the_oldest();
}

void shadow_renumber(Stamp (*renumbered)(Stamp))
{
    /* Once every copy has absorbed them, the times of the writes are no longer needed. */
    INDEX_EACH (Page, page, pages) {
        if (!page->written || !page->copies)
            continue;
        take_back(page);
        for (Copy *copy = page->copies; copy; copy = copy->next)
            absorb_writes(copy, page->written);
        copy_writers(page->written, page->written);
        pack_the_oldest();
    }
    LIST_EACH (thread, threads) {
        (*thread)->switched = running.now;
        INDEX_EACH (Copy, copy, (*thread)->copies)
            renumber_copy(copy, renumbered);
    }
}
