/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Shadow memory: for each thread, a stamp for every cell of each page that it has touched.
 *
 * Most pages are private to one thread. Their stamps alone give DRMS, since a kernel write can put
 * a cell back to time 0. Only a page that two live threads have touched is shared: it has a second
 * set of stamps, for the latest write by anyone. A thread that keeps using a shared page borrows
 * it, and treats it as private until another wants it. Under RMS no page is ever shared.
 *
 * From the third thread on, a page's further copies are packed once they are no longer recent. So
 * threads that each touch a little of every page of a large table take little memory. */
#ifndef APROF_ENGINE_SHADOW_H
#define APROF_ENGINE_SHADOW_H

#include "base/index.h"
#include "engine/state.h"

enum {
    PAGE_SHIFT = 12,
    PAGE_BYTES = 1 << PAGE_SHIFT,
    PAGE_OFFSET = PAGE_BYTES - 1,
    CACHE_PAGES = 1 << 16, /* 256 MiB of neighbouring addresses never evict each other */
};

/* A cache entry's tag is its page's address plus one of these, or 0 if it is empty. The private tag
 * is the offset of the page's last cell, which lets fast.h test page and alignment at once. */
enum { PRIVATE_TAG = PAGE_BYTES - sizeof(Stamp), SHARED_TAG = PRIVATE_TAG - sizeof(Stamp) };

typedef struct {
    uint64_t tag;
    uintptr_t distance; /* from the page to its stamps */
} CacheEntry;

typedef struct {
    Stamp *written;    /* the page's second set of stamps */
    uint64_t patience; /* accesses left before the thread borrows the page */
} SharedEntry;

/* A direct-mapped cache in front of a thread's pages. It takes memory only where it is used. */
struct PageCache {
    CacheEntry entries[CACHE_PAGES];
    SharedEntry shared[CACHE_PAGES];
};

struct Thread {
    PageCache *cache;
    Index copies;          /* its pages, by number */
    uint64_t stack_serial; /* of the stack it ran on last */
    Stamp switched;        /* when it came to that stack */
    size_t position;       /* in the list of threads */
};

extern PageCache *empty_cache;

Thread *thread_new(void);
/* What it wrote still counts as input from a thread when others read it. It must not be running. */
void thread_free(Thread *thread);

/* For the rest of the engine. */

ALWAYS_INLINE size_t cache_slot(uint64_t address)
{
    return (address >> PAGE_SHIFT) & (CACHE_PAGES - 1);
}

/* Puts the running thread's stamps for this address in its cache, making them if need be. */
void shadow_load(uint64_t address);

/* Tick the clock just before each of these three, so that every existing stamp is older than now.
 */
void shadow_borrow(uint64_t address); /* lets the running thread treat a shared page as private */
void shadow_kernel_write(uint64_t address, uint64_t bytes);
void shadow_remap(uint64_t address, uint64_t bytes);

void shadow_renumber(Stamp (*renumbered)(Stamp));
void shadow_start(void);
void shadow_stop(void);

#endif
