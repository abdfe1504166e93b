#include "engine/live_profile.h"

#include "engine/stack.h"

Entry *entry_cache[1 << ENTRY_CACHE_BITS];

static size_t counter_count;

static void empty_entry_cache(void)
{
    static Entry none;
    for (size_t i = 0; i < COUNT_OF(entry_cache); i++)
        entry_cache[i] = &none;
}

void ledgers_start(void)
{
    counter_count = COST_COUNTER + 1;
    empty_entry_cache();
}

Ledger *ledger_new(void)
{
    Ledger *ledger = host_alloc(sizeof *ledger);
    ledger->root = (Node){.ledger = ledger, .flat = &ledger->root};
    ledger->nodes.key_words = offsetof(Node, ledger) / sizeof(uint64_t);
    ledger->links.key_words = offsetof(Link, callee) / sizeof(uint64_t);
    ledger->entries.key_words = offsetof(Entry, tuple.calls) / sizeof(uint64_t);
    return ledger;
}

void ledger_free(Ledger *ledger)
{
    empty_entry_cache();
    index_free(&ledger->nodes);
    index_free(&ledger->links);
    index_free(&ledger->entries);
    arena_free(&ledger->arena);
    host_free(ledger->counters);
    host_free(ledger);
}

void ledger_clear(Ledger *ledger)
{
    empty_entry_cache();
    index_free(&ledger->entries);
    INDEX_EACH (Link, link, ledger->links) {
        link->traffic = (Traffic){0};
        link->last_size = 0;
        link->slice_end = TIMELINE_FIRST_STRIDE;
        link->timeline = NULL;
    }
    for (size_t i = COST_COUNTER + 1; i < ledger->counter_capacity; i++)
        ledger->counters[i] = 0;
}

uint64_t *ledger_counters(Ledger *ledger)
{
    size_t old = ledger->counter_capacity;
    if (old < counter_count) {
        ledger->counter_capacity = counter_count + counter_count / 2;
        ledger->counters =
            host_resize(ledger->counters, ledger->counter_capacity * sizeof(uint64_t));
        __builtin_memset(ledger->counters + old, 0,
                         (ledger->counter_capacity - old) * sizeof(uint64_t));
    }
    return ledger->counters;
}

size_t counter_new(void)
{
    counter_count++;
    if (running.stack)
        running.counters = ledger_counters(running.stack->ledger);
    return counter_count - 1;
}

static Node *node_at(Ledger *ledger, Node *parent, const void *routine, Node *flat)
{
    Node key = {.parent = parent, .routine = routine};
    Node *node = index_intern(&ledger->nodes, &ledger->arena, &key, sizeof key);
    node->ledger = ledger;
    node->flat = flat ? flat : node;
    return node;
}

/* A routine already on the path reuses its context, so that recursion adds none. */
static Node *context_at(Node *caller, Node *flat)
{
    for (Node *node = caller; node; node = node->parent)
        if (node->routine == flat->routine)
            return node;
    return node_at(caller->ledger, caller, flat->routine, flat);
}

static Link *link_at(Node *caller, const void *site, const void *routine)
{
    Link key = {.caller = caller, .site = site, .routine = routine};
    Link *link = index_intern(&caller->ledger->links, &caller->ledger->arena, &key, sizeof key);
    if (!link->slice_end)
        link->slice_end = TIMELINE_FIRST_STRIDE;
    return link;
}

Link *ledger_link(Node *caller, const void *site, const void *routine)
{
    Link *link = link_at(caller, site, routine);
    if (!link->callee) {
        Node *flat = node_at(caller->ledger, NULL, routine, NULL);
        link->callee = settings.contexts ? context_at(caller, flat) : flat;
        link->flat = link_at(caller->flat, site, routine);
        link->flat->flat = link->flat;
    }
    return link;
}

Entry *ledger_entry(Node *node, uint64_t size)
{
    Entry key;
    key.node = node;
    key.tuple.size = size;
    Entry *entry = index_intern(&node->ledger->entries, &node->ledger->arena, &key, sizeof key);
    if (!entry->tuple.calls)
        entry->tuple = tuple_empty(size);
    *entry_slot(node, size) = entry;
    return entry;
}

/* Puts the calls since the last whole slice in a slice of their own. */
static void append_slice(Timeline *timeline, const Traffic *traffic)
{
    size_t length = timeline_length(timeline);
    Slice rest = {traffic->size_sum, traffic->cost};
    for (size_t i = 0; i < length; i++) {
        rest.size_sum -= timeline->slices[i].size_sum;
        rest.cost -= timeline->slices[i].cost;
    }
    timeline->slices[length] = rest;
    timeline->calls = traffic->calls;
}

void link_end_slice(Link *link)
{
    if (!link->timeline) {
        link->timeline = arena_alloc(&link->caller->ledger->arena, sizeof(Timeline));
        link->timeline->stride = TIMELINE_FIRST_STRIDE;
    }
    Timeline *timeline = link->timeline;
    append_slice(timeline, &link->traffic);
    if (timeline_length(timeline) == TIMELINE_SLICES) {
        for (size_t i = 0; i < TIMELINE_SLICES / 2; i++) {
            const Slice *pair = &timeline->slices[2 * i];
            timeline->slices[i] =
                (Slice){pair[0].size_sum + pair[1].size_sum, pair[0].cost + pair[1].cost};
        }
        timeline->stride *= 2;
    }
    link->slice_end = timeline->calls + timeline->stride;
}

bool link_timeline(const Link *link, Timeline *timeline)
{
    enum { FEWEST_SLICES = 4 }; /* fewer show no shape */
    if (!link->timeline)
        return false;
    *timeline = *link->timeline;
    if (timeline->calls < link->traffic.calls)
        append_slice(timeline, &link->traffic);
    return timeline_length(timeline) >= FEWEST_SLICES;
}
