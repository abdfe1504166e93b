/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/code/sites.h"

#include "tool/code/places.h"

CachedEdge edge_cache[1 << EDGE_CACHE_BITS];

static Arena arena;
static Index sites = {.key_words = offsetof(Site, caller) / sizeof(uint64_t)};

Site *site_at(CodeRange *code, uint64_t address, uint64_t return_to, uint64_t target)
{
    size_t known = sites.count;
    Site key = {.code = code, .address = address, .return_to = return_to, .target = target};
    Site *site = index_intern(&sites, &arena, &key, sizeof key);
    if (known < sites.count)
        site->place = place_at(address);
    return site;
}

void sites_forget_edges(void)
{
    VG_(memset)(edge_cache, 0, sizeof edge_cache);
    INDEX_EACH (Site, site, sites)
        site->caller = NULL;
}

LiveEdge *edge_to(const Site *site, CodeRange *code, uint64_t target)
{
    LiveContext *caller = running.top->context;
    LiveEdge *edge = live_edge(caller, site, code_routine(code, target));
    if (site)
        *edge_slot(site, caller, target) = (CachedEdge){site, caller, target, edge};
    return edge;
}
