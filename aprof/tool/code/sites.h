/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Call sites, and two caches that find a call's edge without a search: each site remembers its
 * latest call, and a table shared by all sites holds the others. */
#ifndef APROF_TOOL_CODE_SITES_H
#define APROF_TOOL_CODE_SITES_H

#include "engine/stack.h"
#include "tool/code/map.h"

/* An instruction that calls, or that jumps out of its code range. The first four fields are its
 * key. */
typedef struct Site {
    CodeRange *code;
    uint64_t address;
    uint64_t return_to; /* 0 for a jump */
    uint64_t target;    /* 0 if it is computed */

    /* The latest call from here: the context that made it, where it went, and its edge. */
    const LiveContext *caller;
    uint64_t reached;
    LiveEdge *edge;

    const Place *place;
    bool is_standard; /* its routine belongs to the loader or a standard library */
    bool lacks_lines; /* it is in the program, which has no debug information for it */
    size_t arrivals;  /* of a script's line: the counters of how often it began, going on and going
                         back */
} Site;

/* A slot of the shared cache: the edge for this site, calling context and target. */
typedef struct {
    const Site *site;
    const LiveContext *caller;
    uint64_t target;
    LiveEdge *edge;
} CachedEdge;

enum { EDGE_CACHE_BITS = 14 };
extern CachedEdge edge_cache[1 << EDGE_CACHE_BITS];

Site *site_at(CodeRange *code, uint64_t address, uint64_t return_to, uint64_t target);

/* Whether it is in a standard library. If the program has lines, its code without any came from a
 * static one. */
bool site_is_in_library(const Site *site);

/* Notes the top activation's call of `target` as the site's latest. */
void site_remember(Site *site, uint64_t target, LiveEdge *edge);

/* Empties both caches. Call it when code is unmapped or a live profile is freed. */
void sites_forget_edges(void);

ALWAYS_INLINE CachedEdge *edge_slot(const Site *site, const LiveContext *caller, uint64_t target)
{
    uint64_t key = (uintptr_t)site + ((uintptr_t)caller << 11) + (target << 23);
    return &edge_cache[key * 0x9e3779b97f4a7c15U >> (64 - EDGE_CACHE_BITS)];
}

/* The edge from the top activation, if it is cached. */
ALWAYS_INLINE LiveEdge *cached_edge(const Site *site, uint64_t target)
{
    const LiveContext *caller = running.top->context;
    const CachedEdge *slot = edge_slot(site, caller, target);
    return slot->site == site && slot->caller == caller && slot->target == target ? slot->edge
                                                                                  : NULL;
}

/* Finds or makes the edge from the top activation to the routine at `target`, which lies in `code`,
 * and caches it. `site` may be NULL. */
LiveEdge *edge_to(const Site *site, CodeRange *code, uint64_t target);

#endif
