/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "engine/live_profile.h"

LiveTuple *tuple_cache[1 << TUPLE_CACHE_BITS];

static size_t counter_count;

static void empty_tuple_cache(void)
{
    static LiveTuple none;
    for (size_t i = 0; i < COUNT_OF(tuple_cache); i++)
        tuple_cache[i] = &none;
}

void live_profiles_start(void)
{
    counter_count = COST_COUNTER + 1;
    empty_tuple_cache();
}

LiveProfile *live_profile_new(void)
{
    LiveProfile *live = host_alloc(sizeof *live);
    live->root = (LiveContext){.live = live, .flat = &live->root};
    live->has_contexts = settings.contexts;
    live->contexts.key_words = offsetof(LiveContext, live) / sizeof(uint64_t);
    live->edges.key_words = offsetof(LiveEdge, callee) / sizeof(uint64_t);
    live->tuples.key_words = offsetof(LiveTuple, tuple.calls) / sizeof(uint64_t);
    return live;
}

static void free_measurements(LiveProfile *live)
{
    INDEX_EACH (LiveEdge, edge, live->edges) {
        host_free(edge->repetition);
        edge->repetition = NULL;
    }
    LIST_EACH (loop, live->loops)
        host_free(*loop);
    LIST_FREE(live->loops);
    if (live->is_cached)
        empty_tuple_cache();
    live->is_cached = false;
    index_free(&live->tuples);
    arena_free(&live->measurements);
}

void live_profile_free(LiveProfile *live)
{
    free_measurements(live);
    index_free(&live->contexts);
    index_free(&live->edges);
    arena_free(&live->arena);
    host_free(live->counters);
    host_free(live);
}

void live_profile_clear(LiveProfile *live)
{
    free_measurements(live);
    INDEX_EACH (LiveEdge, edge, live->edges) {
        edge->totals = (CallTotals){0};
        edge->last_size = 0;
        edge->slice_end = TIMELINE_FIRST_STRIDE;
        edge->timeline = NULL;
        edge->usage = NULL;
        edge->holder = NULL;
    }
    INDEX_EACH (LiveContext, context, live->contexts)
        context->latest = NULL;
    for (size_t i = COST_COUNTER + 1; i < live->counter_capacity; i++)
        live->counters[i] = 0;
}

uint64_t *live_profile_counters(LiveProfile *live)
{
    size_t old = live->counter_capacity;
    if (old < counter_count) {
        live->counter_capacity = counter_count + counter_count / 2;
        live->counters = host_grow(live->counters, old * sizeof(uint64_t),
                                   live->counter_capacity * sizeof(uint64_t));
    }
    return live->counters;
}

size_t counter_new(void)
{
    counter_count++;
    if (running.live)
        running.counters = live_profile_counters(running.live);
    return counter_count - 1;
}

static LiveContext *intern_context(LiveProfile *live, LiveContext *parent, const void *routine,
                                   LiveContext *flat)
{
    LiveContext key = {.parent = parent, .routine = routine};
    LiveContext *context = index_intern(&live->contexts, &live->arena, &key, sizeof key);
    if (!context->live && !flat && settings.watcher)
        context->marks = settings.watcher->marks_of(routine);
    context->live = live;
    context->flat = flat ? flat : context;
    return context;
}

/* A routine already on the path reuses its context, so that recursion adds none. */
static LiveContext *context_at(LiveContext *caller, LiveContext *flat)
{
    for (LiveContext *context = caller; context; context = context->parent)
        if (context->routine == flat->routine)
            return context;
    return intern_context(caller->live, caller, flat->routine, flat);
}

static LiveEdge *live_edge_at(LiveContext *caller, const void *site, const void *routine)
{
    LiveEdge key = {.caller = caller, .site = site, .routine = routine};
    LiveEdge *edge = index_intern(&caller->live->edges, &caller->live->arena, &key, sizeof key);
    if (!edge->slice_end)
        edge->slice_end = TIMELINE_FIRST_STRIDE;
    return edge;
}

LiveEdge *live_edge(LiveContext *caller, const void *site, const void *routine)
{
    LiveEdge *edge = live_edge_at(caller, site, routine);
    if (!edge->callee) {
        LiveContext *flat = intern_context(caller->live, NULL, routine, NULL);
        edge->callee = caller->live->has_contexts ? context_at(caller, flat) : flat;
        edge->flat = live_edge_at(caller->flat, site, routine);
        edge->flat->flat = edge->flat;
    }
    return edge;
}

LiveTuple *live_tuple_find(LiveContext *context, uint64_t size)
{
    LiveTuple key;
    key.context = context;
    key.tuple.size = size;
    LiveTuple *kept =
        index_intern(&context->live->tuples, &context->live->measurements, &key, sizeof key);
    if (!kept->tuple.calls)
        kept->tuple = tuple_empty(size);
    return kept;
}

LiveTuple *live_tuple_uncached(LiveContext *context, uint64_t size)
{
    context->live->is_cached = true;
    return *tuple_slot(context, size) = live_tuple_find(context, size);
}

/* Puts the calls since the last whole slice in a slice of their own. */
static void append_slice(Timeline *timeline, const CallTotals *totals)
{
    size_t length = timeline_length(timeline);
    Slice rest = {totals->size_sum, totals->cost};
    for (size_t i = 0; i < length; i++) {
        rest.size_sum -= timeline->slices[i].size_sum;
        rest.cost -= timeline->slices[i].cost;
    }
    timeline->slices[length] = rest;
    timeline->calls = totals->calls;
}

void live_edge_end_slice(LiveEdge *edge)
{
    if (!edge->timeline) {
        edge->timeline = arena_alloc(&edge->caller->live->measurements, sizeof(Timeline));
        edge->timeline->stride = TIMELINE_FIRST_STRIDE;
    }
    Timeline *timeline = edge->timeline;
    append_slice(timeline, &edge->totals);
    if (timeline_length(timeline) == TIMELINE_SLICES) {
        for (size_t i = 0; i < TIMELINE_SLICES / 2; i++) {
            const Slice *pair = &timeline->slices[2 * i];
            timeline->slices[i] =
                (Slice){pair[0].size_sum + pair[1].size_sum, pair[0].cost + pair[1].cost};
        }
        timeline->stride *= 2;
    }
    edge->slice_end = timeline->calls + timeline->stride;
}

bool live_edge_timeline(const LiveEdge *edge, Timeline *timeline)
{
    enum { FEWEST_SLICES = 4 }; /* fewer show no shape */
    if (!edge->timeline)
        return false;
    *timeline = *edge->timeline;
    if (timeline->calls < edge->totals.calls)
        append_slice(timeline, &edge->totals);
    return timeline_length(timeline) >= FEWEST_SLICES;
}
