/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A live profile is a profile while the program still runs: its tuples, contexts and edges, in the
 * form that is quickest to update, and counters that the tool hands out and increments.
 * tool/output/snapshot.h copies one into a Profile. Routines and call sites are the tool's
 * pointers, which the engine compares and never follows. */
#ifndef APROF_ENGINE_LIVE_PROFILE_H
#define APROF_ENGINE_LIVE_PROFILE_H

#include "base/index.h"
#include "engine/repetition.h"
#include "totals/call_totals.h"

/* What tuples belong to: a routine as reached along one path of calls. Each routine also has a
 * *flat* context, which stands for all paths; without --collect-cct=yes there are no others. */
typedef struct LiveContext {
    struct LiveContext *parent; /* NULL in a flat context */
    const void *routine;        /* NULL for the live profile's root */
    LiveProfile *live;
    struct LiveContext *flat; /* the routine's flat context; may be this one */

    /* In a flat context: whether the routine is pending on the stack with this serial. */
    uint64_t stack_serial;
    bool pending;
    uint64_t marks;        /* in a flat context: the watcher's */
    uint64_t quick_serial; /* `stack_serial`; or 0 if it has marks, to keep it off the hot path */
    struct LiveTuple *latest; /* some tuple of its own, or NULL; without sizes it has only one */
} LiveContext;

enum { USAGES = 4 }; /* the kinds that usage.h counts */

typedef struct {
    uint64_t inside;           /* the edge's calls, with a recursion counted once */
    uint64_t charged, charges; /* to the caller at this site: the amount, and in how many parts */
} EdgeUsage;

/* The calls from one context, at one site, to one routine. */
typedef struct LiveEdge {
    LiveContext *caller;
    const void *site, *routine;
    LiveContext *callee;
    struct LiveEdge *flat; /* the same edge between flat contexts; may be this one */

    /* Only flat edges count these. */
    CallTotals totals;
    uint64_t last_size;
    uint64_t slice_end; /* the number of calls at which the timeline is next brought up to date */
    Timeline *timeline;
    LiveRepetition *repetition; /* NULL until a call is long */
    uint64_t nested_cost; /* of the long calls that were recursive, each without those inside it */
    EdgeUsage *usage;     /* one for each kind, or NULL */
    void *holder;         /* the tool's, until the live profile is cleared */
} LiveEdge;

typedef struct LiveTuple {
    LiveContext *context;
    Tuple tuple;
    Tuple **usage; /* for each kind, the calls that used some, or NULL; NULL if none did */
} LiveTuple;

struct LiveProfile {
    LiveContext root; /* the context of every stack's floor */
    Index contexts, edges, tuples;
    LIST(LiveRepetition *) loops; /* see rounds.h */
    Arena arena;                  /* of contexts and edges */
    Arena measurements;           /* of tuples, timelines and usage */
    bool has_contexts; /* other than flat ones; a new live profile goes by the settings */
    bool is_cached;    /* `tuple_cache` may point into it */
    uint64_t *counters;
    size_t counter_capacity;
};

enum { COST_COUNTER = 0 };

LiveProfile *live_profile_new(void);
void live_profile_free(LiveProfile *live); /* no stack may still use it */

/* Forgets all calls and counts. Contexts and edges stay valid. */
void live_profile_clear(LiveProfile *live);

/* Adds a counter to every live profile, present and future, and returns its index. It starts at 0.
 */
size_t counter_new(void);
uint64_t *live_profile_counters(LiveProfile *live); /* valid until the next counter_new() */

/* Finds the edge, or makes it and its callee's context. */
LiveEdge *live_edge(LiveContext *caller, const void *site, const void *routine);

/* A flat edge's timeline as of now. False if it has too few calls for one. */
bool live_edge_timeline(const LiveEdge *edge, Timeline *timeline);

/* Finds the tuple, or makes an empty one. live_tuple() is the same through a cache. */
LiveTuple *live_tuple_find(LiveContext *context, uint64_t size);

/* For the rest of the engine, and for a watcher that keeps a live profile of its own. */

enum { TUPLE_CACHE_BITS = 14 };
extern LiveTuple *tuple_cache[1 << TUPLE_CACHE_BITS]; /* no slot is ever NULL */

void live_profiles_start(void);
LiveTuple *live_tuple_uncached(LiveContext *context, uint64_t size);
void live_edge_end_slice(LiveEdge *edge);

ALWAYS_INLINE LiveTuple **tuple_slot(const LiveContext *context, uint64_t size)
{
    return &tuple_cache[(uint32_t)((uintptr_t)context + (size << 13)) * 0x9e3779b1U >>
                        (32 - TUPLE_CACHE_BITS)];
}

ALWAYS_INLINE LiveTuple *live_tuple(LiveContext *context, uint64_t size)
{
    LiveTuple *kept = *tuple_slot(context, size);
    if (UNLIKELY(kept->context != context || kept->tuple.size != size))
        kept = live_tuple_uncached(context, size);
    return kept;
}

/* Counts one call. If `calls` then equals `slice_end`, follow this with live_edge_end_slice(). */
ALWAYS_INLINE void live_edge_count(LiveEdge *edge, uint64_t size, uint64_t cost, Sizing sizing)
{
    CallTotals *totals = &edge->totals;
    totals->cost += cost;
    totals->calls++;
    if (!sizing)
        return;
    totals->size_sum = add_capped(totals->size_sum, size);
    if (UNLIKELY(size > totals->size_max))
        totals->size_max = size;
    totals->rises += size > edge->last_size;
    totals->falls += size < edge->last_size;
    edge->last_size = size;
}

/* Counts a long call in the edge's bins; `begin` and `cells` are as for repetition_count(). A
 * recursive call counts without the calls from the same site inside it, so a recursion that does a
 * loop's work looks like that loop. `nested_before` is the edge's `nested_cost` when it began. */
ALWAYS_INLINE void live_edge_count_long(LiveEdge *edge, uint64_t cost, uint64_t nested_before,
                                        bool outermost, Stamp begin, uint32_t cells, Sizing sizing)
{
    uint64_t nested = edge->nested_cost - nested_before;
    uint64_t own = nested < cost ? cost - nested : 0;
    if (!outermost)
        edge->nested_cost += own;
    if (own >= LONG_COST)
        repetition_count(&edge->repetition, own, begin, nested ? 0 : cells, sizing);
}

#endif
