/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/measures/holders.h"

/* About 100 MB. Only a large compiler has so many. */
enum { MOST_PATHS = 1 << 20 };

Holders holders;
static Arena arena;
static Index paths = {.key_words = offsetof(Holder, caller) / sizeof(uint64_t)};
static uint64_t live, peak, peaks;

static Holder *find_holder(Holder *parent, const LiveEdge *edge)
{
    Holder *holder =
        index_find(&paths, &(Holder){parent, .site = edge->site, .routine = edge->routine});
    if (holder)
        return holder;
    Holder key = {holders_are_cut() ? NULL : parent, .site = edge->site, .routine = edge->routine};
    holder = index_intern(&paths, &arena, &key, sizeof key);
    if (holders.count < paths.count) {
        holder->caller = edge->caller->routine;
        holder->number = holders.count;
        LIST_PUSH(holders, holder);
    }
    return holder;
}

static Holder *holder_below(Holder *parent, LiveEdge *edge)
{
    Holder *latest = edge->holder;
    return latest && latest->parent == parent ? latest : (edge->holder = find_holder(parent, edge));
}

uint32_t holder_of(Activation *activation, Payer payer)
{
    Activation *known = activation;
    while (known > running.stack->floor && !usage_of(known)->holder)
        known--;
    Holder *holder = usage_of(known)->holder;
    while (known++ < activation) {
        holder = known->outermost || !holder ? holder_below(holder, known->edge) : holder;
        usage_of(known)->holder = holder;
    }
    REQUIRE(holder);
    if (!holder->owner) {
        holder->owner = payer.owner->context->routine;
        holder->charged_at = payer.from->site;
    }
    return holder->number;
}

uint64_t holder_bytes_at_peak(const Holder *holder)
{
    return holder->peaks == peaks ? holder->at_peak : holder->live;
}

static void change(Holder *holder, uint64_t bytes)
{
    holder->at_peak = holder_bytes_at_peak(holder);
    holder->peaks = peaks;
    holder->live += bytes;
    live += bytes;
}

void holder_gain(uint32_t number, uint64_t bytes)
{
    change(holders.at[number], bytes);
    if (live > peak)
        peak = live, peaks++;
}

void holder_lose(uint32_t number, uint64_t bytes)
{
    change(holders.at[number], -bytes);
}

bool holders_are_cut(void)
{
    return holders.count >= MOST_PATHS;
}

void holders_clear(void)
{
    LIST_FREE(holders);
    index_free(&paths);
    arena_free(&arena);
    live = peak = 0;
}
