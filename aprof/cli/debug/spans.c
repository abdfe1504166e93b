/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/debug/spans.h"

bool spans_add(Spans *spans, Dwarf_Die *entry, size_t number)
{
    size_t before = spans->count;
    Dwarf_Addr base, start, end;
    for (ptrdiff_t at = 0; (at = dwarf_ranges(entry, at, &base, &start, &end)) > 0;)
        if (start > 1 && start < end)
            LIST_PUSH(*spans, (Span){start, end, .number = number});
    return spans->count > before;
}

static int outer_first(const void *first, const void *second)
{
    const Span *a = first, *b = second;
    int order = compare_numbers(a->start, b->start);
    order = order ? order : compare_numbers(b->end, a->end);
    return order ? order : compare_numbers(a->number, b->number);
}

static size_t outwards_to(const Spans *spans, size_t position, uint64_t address)
{
    while (position && spans->at[position - 1].end <= address)
        position = spans->at[position - 1].outer;
    return position;
}

void spans_finish(Spans *spans)
{
    LIST_SORT(*spans, outer_first);
    for (size_t i = 0; i < spans->count; i++)
        spans->at[i].outer = outwards_to(spans, i, spans->at[i].start);
}

size_t spans_find(const Spans *spans, uint64_t address)
{
    size_t position = outwards_to(spans, LIST_COUNT_UP_TO(*spans, start, address), address);
    return position ? spans->at[position - 1].number : 0;
}
