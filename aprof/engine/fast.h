/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The fast path for accesses, where a cell has four bytes and its stamp thus lies at a fixed
 * distance from it. With constant `bytes` and `kind` each function folds to straight code that
 * calls nothing and saves no register. Each returns false, having done nothing, for an access that
 * it does not cover: try access_usual(), then access_in_cache(), then access_any(). */
#ifndef APROF_ENGINE_FAST_H
#define APROF_ENGINE_FAST_H

#include "engine/access.h"
#include "engine/input.h"

enum {
    FAST_CELL_BYTES = sizeof(Stamp),
    LONGEST_FAST_ACCESS = 64,
    MOST_VECTORS = LONGEST_FAST_ACCESS / sizeof(Lanes) + 1,
    CELL_OFFSET = FAST_CELL_BYTES - 1,
};

#define EACH_VECTOR(v, count) _Pragma("GCC unroll 8") for (size_t v = 0; v < (count); v++)

/* The cells that one access touches. `least` is their number if it is aligned, which is known at
 * compile time. `count` is their real number: `least`, or one more. */
typedef struct {
    size_t count, least, vectors;
} Span;

ALWAYS_INLINE Span span_of(uint64_t address, uint64_t bytes)
{
    size_t most = (bytes + 2 * CELL_OFFSET) / FAST_CELL_BYTES;
    return (Span){.count = ((address & CELL_OFFSET) + bytes + CELL_OFFSET) / FAST_CELL_BYTES,
                  .least = (bytes + CELL_OFFSET) / FAST_CELL_BYTES,
                  .vectors = (most + LANES - 1) / LANES};
}

ALWAYS_INLINE Lanes span_lanes(Span span, size_t vector)
{
    if ((vector + 1) * LANES <= span.least)
        return lanes_of(-1);
    return (Lanes){0, 1, 2, 3} + lanes_of(vector * LANES) < lanes_of(span.count);
}

ALWAYS_INLINE void stamp_span(Stamp *stamps, Span span, Stamp stamp)
{
    EACH_VECTOR (v, span.least / LANES)
        ((Lanes *)stamps)[v] = lanes_of(stamp);
    EACH_VECTOR (i, span.least % LANES)
        stamps[span.least - 1 - i] = stamp;
    stamps[span.count - 1] = stamp;
}

/* Counts as input the cells whose lanes are set in `left`. Each pass takes those that one ancestor
 * has seen, and usually one pass takes them all. */
ALWAYS_INLINE void count_lanes(const Lanes *seen, Lanes *left, size_t vectors)
{
    for (;;) {
        unsigned bits = 0;
        EACH_VECTOR (v, vectors)
            bits |= lanes_bits(left[v]) << v * LANES;
        if (!bits)
            return;
        Stamp first = ((const Stamp *)seen)[__builtin_ctz(bits)];
        size_t distance = LIKELY(first >= TICK) ? ancestor_distance(first) : 0;
        Stamp begin = *(running.begin - distance);
        Lanes from = lanes_of(!distance ? first : begin > TICK ? begin : TICK);
        Lanes until = lanes_of(!distance ? first + 1 : *(running.begin - distance + 1));
        Lanes sum = {0};
        EACH_VECTOR (v, vectors) {
            Lanes alike = left[v] & (seen[v] >= from) & (seen[v] < until);
            left[v] ^= alike;
            sum += alike;
        }
        if (distance)
            count_input_since(distance, lanes_count(sum));
        else
            count_new_input(first, lanes_count(sum));
    }
}

/* `written` is a shared page's second set of stamps, or NULL. A vector may reach past the page's
 * stamps; the slab leaves room for that, and those lanes are stored as they were. */
ALWAYS_INLINE void read_span(Stamp *stamps, const Stamp *written, Span span)
{
    Lanes *own = (Lanes *)stamps;
    Lanes seen[MOST_VECTORS] = {0};
    Lanes old_sum = {0};
    unsigned old_bits = 0;
    EACH_VECTOR (v, span.vectors) {
        seen[v] = own[v];
        if (written) {
            Lanes write = ((const Lanes *)written)[v];
            seen[v] = lanes_choose(own[v] < write, write & WRITER_BITS, own[v]);
        }
        Lanes old = span_lanes(span, v) & (seen[v] < lanes_of(running.current));
        old_sum += old;
        old_bits |= lanes_bits(old) << v * LANES;
    }
    if (!old_bits)
        return;
    Stamp first = stamps[0];
    unsigned unlike = 0;
    EACH_VECTOR (v, span.vectors)
        unlike |= lanes_bits(span_lanes(span, v) & (seen[v] != lanes_of(first)));
    if (!written && !unlike) {
        stamp_span(stamps, span, running.now | (first & WRITER_BITS));
        note_read(first, span.count);
        count_input(first, (int64_t)span.count);
        return;
    }
    /* Loads often overlap the one before, so no fixed cell can stand for the others. */
    unsigned skipped = (uint64_t)(running.cells_read * 0x9e3779b1U) * span.least >> 32;
    unsigned later = old_bits >> skipped << skipped;
    note_read(((const Stamp *)seen)[__builtin_ctz(later ? later : old_bits)], lanes_count(old_sum));
    Lanes input[MOST_VECTORS] = {0};
    Lanes now = lanes_of(running.now);
    Lanes begin = lanes_of(*running.begin);
    EACH_VECTOR (v, span.vectors) {
        Lanes writer = (own[v] | lanes_of(written ? WRITER_BITS : 0)) & WRITER_BITS;
        own[v] = lanes_choose(span_lanes(span, v), now | writer, own[v]);
        input[v] = span_lanes(span, v) & (seen[v] < begin);
    }
    count_lanes(seen, input, span.vectors);
}

ALWAYS_INLINE void touch_span(Stamp *stamps, Stamp *written, Span span, AccessKind kind)
{
    if (kind & ACCESS_READ)
        read_span(stamps, written, span);
    if (kind & ACCESS_WRITE) {
        stamp_span(stamps, span, running.now | (written ? WRITER_BITS : WRITER_THREAD));
        if (written)
            stamp_span(written, span, running.now | WRITER_THREAD);
    }
}

/* One cell, or two that have the same stamp, as the halves of a pointer do. */
ALWAYS_INLINE bool touch_word(Stamp *stamps, size_t count, AccessKind kind)
{
    Stamp seen = stamps[0];
    bool old = (kind & ACCESS_READ) && seen < running.current;
    if ((kind & ACCESS_READ) && UNLIKELY(seen != stamps[count - 1]) &&
        (old || stamps[count - 1] < running.current))
        return false;
    if (old || (kind & ACCESS_WRITE))
        stamps[0] = stamps[count - 1] =
            running.now | (kind & ACCESS_WRITE ? WRITER_THREAD : seen & WRITER_BITS);
    if (old) {
        note_read(seen, count);
        count_input(seen, (int64_t)count);
    }
    return true;
}

/* Covers a private page in the cache, unless a small access straddles more cells than it must. */
ALWAYS_INLINE bool access_usual(uint64_t address, uint64_t bytes, AccessKind kind)
{
    const CacheEntry *entry = &running.cache->entries[cache_slot(address)];
    uint64_t cell = address & ~(uint64_t)CELL_OFFSET;
    if (bytes == FAST_CELL_BYTES || bytes == 2 * FAST_CELL_BYTES) {
        /* One comparison checks that the page is cached and private, and that the access is aligned
         * and stays within it. */
        return LIKELY(entry->tag == ((address + bytes - FAST_CELL_BYTES) | PRIVATE_TAG)) &&
               touch_word((Stamp *)(address + entry->distance), bytes / FAST_CELL_BYTES, kind);
    }
    uint64_t last_cell = (address + bytes - 1) & ~(uint64_t)CELL_OFFSET;
    if (UNLIKELY(entry->tag != (last_cell | PRIVATE_TAG)))
        return false;
    if (bytes < FAST_CELL_BYTES)
        return LIKELY(cell == last_cell) && touch_word((Stamp *)(cell + entry->distance), 1, kind);
    touch_span((Stamp *)(cell + entry->distance), NULL, span_of(address, bytes), kind);
    return true;
}

/* Covers any access within one page that is in the cache. */
ALWAYS_INLINE bool access_in_cache(uint64_t address, uint64_t bytes, AccessKind kind)
{
    size_t slot = cache_slot(address);
    const CacheEntry *entry = &running.cache->entries[slot];
    uint64_t page = (address + bytes - 1) & ~(uint64_t)PAGE_OFFSET;
    uint64_t cell = address & ~(uint64_t)CELL_OFFSET;
    Stamp *stamps = (Stamp *)(cell + entry->distance);
    SharedEntry *shared = &running.cache->shared[slot];
    if (entry->tag == (page | SHARED_TAG) && shared->patience) {
        shared->patience--;
        Stamp *written = shared->written + (cell & PAGE_OFFSET) / FAST_CELL_BYTES;
        if (!written)
            __builtin_unreachable();
        touch_span(stamps, written, span_of(address, bytes), kind);
    } else if (entry->tag == (page | PRIVATE_TAG)) {
        touch_span(stamps, NULL, span_of(address, bytes), kind);
    } else {
        return false;
    }
    return true;
}

#endif
