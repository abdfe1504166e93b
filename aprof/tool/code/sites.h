/* Call sites, and the caches that lead from a site to its link in the ledger. */
#ifndef APROF_TOOL_SITES_H
#define APROF_TOOL_SITES_H

#include "engine/stack.h"
#include "tool/code/map.h"

/* An instruction that calls, or that jumps out of its piece. The first four fields are its key. */
typedef struct Site {
    Piece *piece;
    uint64_t address;
    uint64_t return_to; /* 0 for a jump */
    uint64_t target;    /* 0 if it is computed */

    /* The latest call from here: the node that made it, where it went, and its link. */
    const Node *caller;
    uint64_t reached;
    Link *link;

    const Place *place;
} Site;

/* What a transfer from `site` to `target` led to when `caller` made it. */
typedef struct {
    const Site *site;
    const Node *caller;
    uint64_t target;
    Link *link;
} Route;

enum { ROUTE_BITS = 14 };
extern Route routes[1 << ROUTE_BITS];

Site *site_at(Piece *piece, uint64_t address, uint64_t return_to, uint64_t target);

/* Empties the caches, once code or a ledger is gone. */
void sites_forget_links(void);

ALWAYS_INLINE Route *route_slot(const Site *site, const Node *caller, uint64_t target)
{
    uint64_t key = (uintptr_t)site + ((uintptr_t)caller << 11) + (target << 23);
    return &routes[key * 0x9e3779b97f4a7c15U >> (64 - ROUTE_BITS)];
}

/* The link from the top activation, if it is cached. */
ALWAYS_INLINE Link *route_find(const Site *site, uint64_t target)
{
    const Node *caller = running.top->node;
    const Route *route = route_slot(site, caller, target);
    return route->site == site && route->caller == caller && route->target == target ? route->link
                                                                                     : NULL;
}

/* The link from the top activation to the routine at `target`, which is in `piece`. */
Link *route_add(const Site *site, Piece *piece, uint64_t target);

#endif
