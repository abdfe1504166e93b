/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analysis/inputs/records.h"

Records records_new(const char *text, size_t bytes, const char *format, const char *noun)
{
    REQUIRE(bytes <= LARGEST_FILE);
    Records records = {text, bytes, format, noun, .steps = g_string_chunk_new(0)};
    records_add_group(&records, 0, "");
    return records;
}

void records_free(Records *records)
{
    LIST_FREE(records->records);
    LIST_FREE(records->groups);
    g_clear_pointer(&records->steps, g_string_chunk_free);
}

uint32_t records_add_group(Records *records, uint32_t parent, const char *step)
{
    LIST_PUSH(records->groups,
              (Group){.step = g_string_chunk_insert_const(records->steps, step), .parent = parent});
    return (uint32_t)records->groups.count - 1;
}

uint32_t records_begin(Records *records, uint32_t group, size_t start)
{
    LIST_PUSH(records->records, (Record){.start = (uint32_t)start, .group = group});
    return (uint32_t)records->records.count - 1;
}

void records_end(Records *records, uint32_t record, size_t end)
{
    Record *ended = &records->records.at[record];
    Group *group = &records->groups.at[ended->group];
    ended->end = (uint32_t)end;
    group->count++;
    group->bytes += ended->end - ended->start;
    group->longest = MAX(group->longest, ended->end - ended->start);
}

char *records_path(const Records *records, uint32_t group)
{
    enum { LONGEST_PATH = 60 };
    GString *path = g_string_new(NULL);
    for (; group && path->len < LONGEST_PATH; group = records->groups.at[group].parent)
        g_string_prepend(path, records->groups.at[group].step);
    return g_string_free(g_string_prepend(path, group ? "..." : ""), FALSE);
}
