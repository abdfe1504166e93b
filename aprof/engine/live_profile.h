/* A ledger gathers what one profile will hold: tuples, call edges, and counters that the engine's
 * user hands out and increments. Routines and call sites are the user's pointers, never followed.
 */
#ifndef APROF_ENGINE_LEDGER_H
#define APROF_ENGINE_LEDGER_H

#include "base/index.h"
#include "engine/engine.h"
#include "totals/call_totals.h"

typedef struct Ledger Ledger;

/* What tuples belong to: a routine, or with contexts, a routine on one path of calls. */
typedef struct Node {
    struct Node *parent; /* NULL without contexts */
    const void *routine; /* NULL for the ledger's root */
    Ledger *ledger;
    struct Node *flat; /* the routine's node without a context; may be this one */

    /* In a flat node: whether the routine is pending on the stack that asked last. */
    uint64_t stack_serial;
    bool pending;
} Node;

/* The calls from one node, at one site, to one routine. */
typedef struct Link {
    Node *caller;
    const void *site, *routine;
    Node *callee;
    struct Link *flat; /* the same between flat nodes, which counts the traffic; may be this one */

    Traffic traffic;
    uint64_t last_size;
    uint64_t slice_end; /* the number of calls at which the timeline is next brought up to date */
    Timeline *timeline;
} Link;

typedef struct {
    Node *node;
    Tuple tuple;
} Entry;

struct Ledger {
    Node root; /* the node of every stack's floor */
    Index nodes, links, entries;
    Arena arena;
    uint64_t *counters;
    size_t counter_capacity;
};

enum { COST_COUNTER = 0 };

Ledger *ledger_new(void);
void ledger_free(Ledger *ledger); /* no stack may still use it */

/* Forgets all calls and counts. Nodes and links stay valid. */
void ledger_clear(Ledger *ledger);

/* The index of a new counter, which starts at 0 in every ledger. */
size_t counter_new(void);
uint64_t *ledger_counters(Ledger *ledger); /* valid until the next counter_new() */

Link *ledger_link(Node *caller, const void *site, const void *routine);

/* A flat link's timeline as of now. False if it has too few calls for one. */
bool link_timeline(const Link *link, Timeline *timeline);

/* For the rest of the engine. */

enum { ENTRY_CACHE_BITS = 14 };
extern Entry *entry_cache[1 << ENTRY_CACHE_BITS]; /* never NULL */

void ledgers_start(void);
Entry *ledger_entry(Node *node, uint64_t size);
void link_end_slice(Link *link);

ALWAYS_INLINE Entry **entry_slot(const Node *node, uint64_t size)
{
    return &entry_cache[(uint32_t)((uintptr_t)node + (size << 13)) * 0x9e3779b1U >>
                        (32 - ENTRY_CACHE_BITS)];
}

ALWAYS_INLINE Tuple *ledger_tuple(Node *node, uint64_t size)
{
    Entry *entry = *entry_slot(node, size);
    if (UNLIKELY(entry->node != node || entry->tuple.size != size))
        entry = ledger_entry(node, size);
    return &entry->tuple;
}

/* The caller ends the slice when `calls` has reached `slice_end`. */
ALWAYS_INLINE void traffic_count(Link *link, uint64_t size, uint64_t cost)
{
    Traffic *traffic = &link->traffic;
    traffic->cost += cost;
    traffic->size_sum = add_capped(traffic->size_sum, size);
    if (UNLIKELY(size > traffic->size_max))
        traffic->size_max = size;
    traffic->rises += size > link->last_size;
    traffic->falls += size < link->last_size;
    link->last_size = size;
    traffic->calls++;
}

#endif
