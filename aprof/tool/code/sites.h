/* Call sites, and the caches that lead from a site to its edge in the live profile. */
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
} Site;

/* What a transfer from `site` to `target` led to when `caller` made it. */
typedef struct {
    const Site *site;
    const LiveContext *caller;
    uint64_t target;
    LiveEdge *edge;
} Route;

enum { ROUTE_BITS = 14 };
extern Route routes[1 << ROUTE_BITS];

Site *site_at(CodeRange *code, uint64_t address, uint64_t return_to, uint64_t target);

/* Empties the caches, once code or a live profile is gone. */
void sites_forget_edges(void);

ALWAYS_INLINE Route *route_slot(const Site *site, const LiveContext *caller, uint64_t target)
{
    uint64_t key = (uintptr_t)site + ((uintptr_t)caller << 11) + (target << 23);
    return &routes[key * 0x9e3779b97f4a7c15U >> (64 - ROUTE_BITS)];
}

/* The edge from the top activation, if it is cached. */
ALWAYS_INLINE LiveEdge *route_find(const Site *site, uint64_t target)
{
    const LiveContext *caller = running.top->context;
    const Route *route = route_slot(site, caller, target);
    return route->site == site && route->caller == caller && route->target == target ? route->edge
                                                                                     : NULL;
}

/* The edge from the top activation to the routine at `target`, which is in `code`. */
LiveEdge *route_add(const Site *site, CodeRange *code, uint64_t target);

#endif
