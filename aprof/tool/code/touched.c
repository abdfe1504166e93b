/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/code/touched.h"

#include "tool/core/options.h"

/* Generated code has the flags' addresses, so they cannot move. Only those in use take memory. */
enum { MOST_FLAGS = 1 << 24 };

typedef uint64_t __attribute__((may_alias)) EightFlags;

static uint8_t *flags;
static LiveProfile *followed;
static uint64_t *start; /* its counters */
static size_t start_count;

uint8_t *touched_flag(size_t counter)
{
    if (!options.per_marks)
        return NULL;
    flags = flags ? flags : host_map(MOST_FLAGS);
    REQUIRE(counter / COUNTERS_PER_FLAG < MOST_FLAGS / 2);
    return &flags[counter / COUNTERS_PER_FLAG];
}

static void follow_growth(void)
{
    live_profile_counters(followed);
    if (start_count < followed->counter_capacity)
        start = host_grow(start, start_count * sizeof *start,
                          followed->counter_capacity * sizeof *start);
    start_count = followed->counter_capacity;
}

void touched_gather(void (*visit)(void *user, size_t first, const uint64_t *rises), void *user)
{
    follow_growth();
    for (size_t flag = 0; flags && flag * COUNTERS_PER_FLAG < start_count; flag++) {
        if (flag % sizeof(EightFlags) == 0 && !*(const EightFlags *)&flags[flag])
            flag += sizeof(EightFlags) - 1;
        if (!flags[flag])
            continue;
        flags[flag] = 0;
        size_t first = flag * COUNTERS_PER_FLAG;
        uint64_t rises[COUNTERS_PER_FLAG] = {0};
        for (size_t i = first; i < VG_MIN(first + COUNTERS_PER_FLAG, start_count); i++) {
            rises[i - first] = followed->counters[i] - start[i];
            start[i] = followed->counters[i];
        }
        if (visit)
            visit(user, first, rises);
    }
}

void touched_reset(LiveProfile *live)
{
    if (live != followed) {
        followed = live;
        start_count = 0;
        follow_growth();
        VG_(memcpy)(start, live->counters, start_count * sizeof *start);
    }
    touched_gather(NULL, NULL);
}

void touched_forget(const LiveProfile *live)
{
    followed = followed == live ? NULL : followed;
}
