/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "base/packed.h"

enum { LEAST_SAVING = 8 };

PackedRun *pack(const uint32_t *values, size_t count)
{
    size_t needed = 1;
    for (size_t i = 1; i < count; i++)
        needed += values[i] != values[i - 1];
    if (needed * sizeof(PackedRun) * LEAST_SAVING > count * sizeof(uint32_t))
        return NULL;
    PackedRun *runs = host_alloc(needed * sizeof *runs);
    size_t start = 0;
    for (PackedRun *run = runs; start < count; start = run++->end) {
        size_t end = start + 1;
        while (end < count && values[end] == values[start])
            end++;
        *run = (PackedRun){values[start], end};
    }
    return runs;
}

void unpack(const PackedRun *runs, uint32_t *values, size_t count)
{
    for (size_t i = 0; i < count; runs++)
        for (PackedRun run = *runs; i < run.end; i++)
            values[i] = run.value;
}
