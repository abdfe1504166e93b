/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/code/sites.h"

#include "tool/code/places.h"
#include "tool/code/standard.h"

CachedEdge edge_cache[1 << EDGE_CACHE_BITS];

static Arena arena;
static bool program_has_lines;
static Index sites = {.key_words = offsetof(Site, caller) / sizeof(uint64_t)};

/* What the caches hold, so that emptying them takes no longer than filling them did. */
static LIST(Site *) remembering;
static LIST(CachedEdge *) filled;

Site *site_at(CodeRange *code, uint64_t address, uint64_t return_to, uint64_t target)
{
    size_t known = sites.count;
    Site key = {.code = code, .address = address, .return_to = return_to, .target = target};
    Site *site = index_intern(&sites, &arena, &key, sizeof key);
    if (known < sites.count) {
        site->place = place_at(address);
        site->is_standard =
            code->is_standard || (code->owner && routine_is_standard(code->owner, code->is_of_go));
        site->lacks_lines = code->is_of_program && !code_has_line(code, address);
        program_has_lines |= code->is_of_program && !site->lacks_lines && !site->is_standard;
    }
    return site;
}

bool site_is_in_library(const Site *site)
{
    return site->is_standard || (site->lacks_lines && program_has_lines);
}

void site_remember(Site *site, uint64_t target, LiveEdge *edge)
{
    if (!site->caller)
        LIST_PUSH(remembering, site);
    site->caller = running.top->context;
    site->reached = target;
    site->edge = edge;
}

void sites_forget_edges(void)
{
    LIST_EACH (site, remembering)
        (*site)->caller = NULL;
    LIST_EACH (slot, filled)
        (*slot)->site = NULL;
    remembering.count = filled.count = 0;
}

LiveEdge *edge_to(const Site *site, CodeRange *code, uint64_t target)
{
    LiveContext *caller = running.top->context;
    LiveEdge *edge = live_edge(caller, site, code_routine(code, target));
    if (!site)
        return edge;
    CachedEdge *slot = edge_slot(site, caller, target);
    if (!slot->site)
        LIST_PUSH(filled, slot);
    *slot = (CachedEdge){site, caller, target, edge};
    return edge;
}
