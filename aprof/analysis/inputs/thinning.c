/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analysis/inputs/thinning.h"

#include <math.h>

enum {
    MOST_FIELDS = 64, /* a longer group is a collection; a shorter may be a record's fields */
    FIELDS_FOR_A_RECORD = 10, /* in weight, so that the fewest records outweigh the most fields */
};

static uint32_t largest_count(const Records *records, bool only_thinned)
{
    uint32_t largest = 0;
    LIST_EACH (group, records->groups)
        largest = group->is_thinned || !only_thinned ? MAX(largest, group->count) : largest;
    return largest;
}

/* Thinning a group and those inside it would shrink the file by the square, and so hide a quadratic
 * in either. The choice goes to where going over all the records for each would cost the most. */
uint32_t thinning_choose(Records *records)
{
    size_t count = records->groups.count;
    g_assert(count > 0); /* the first is the file itself */
    uint32_t large = CLAMP(largest_count(records, false) / 2, FEWEST_RECORDS, MOST_FIELDS + 1);
    double *inside = g_new0(double, count);
    for (size_t i = count - 1; i > 0; i--) {
        Group *group = &records->groups.at[i];
        double own = (double)group->count * (group->bytes - group->longest);
        group->is_thinned =
            group->count >= (inside[i] ? FEWEST_RECORDS : large) && own >= inside[i];
        double weight = group->count > MOST_FIELDS ? own : own / FIELDS_FOR_A_RECORD;
        inside[group->parent] += group->is_thinned ? fmax(weight, inside[i]) : inside[i];
    }
    bool *is_inside = g_new0(bool, count);
    for (size_t i = 1; i < count; i++) {
        Group *group = &records->groups.at[i];
        is_inside[i] = is_inside[group->parent] || records->groups.at[group->parent].is_thinned;
        group->is_thinned &= !is_inside[i];
    }
    g_free(inside);
    g_free(is_inside);
    return largest_count(records, true);
}

/* From 0 up to 1, and the lowest are kept. Steps of the golden ratio spread evenly, without falling
 * in step with records that come in turns. */
static double rank_of(uint32_t index, uint32_t count, Keeping keeping)
{
    return keeping == KEEP_FIRST ? (double)index / count : fmod(index * (sqrt(5) - 1) / 2, 1);
}

GBytes *thinning_cut(const Records *records, unsigned part, Keeping keeping)
{
    uint32_t *seen = g_new0(uint32_t, records->groups.count);
    GString *piece = g_string_new(NULL);
    size_t done = 0;
    LIST_EACH (record, records->records) {
        const Group *group = &records->groups.at[record->group];
        if (!group->is_thinned || rank_of(seen[record->group]++, group->count, keeping) * part < 1)
            continue;
        g_string_append_len(piece, records->text + done, (gssize)(record->start - done));
        done = record->end;
    }
    g_string_append_len(piece, records->text + done, (gssize)(records->bytes - done));
    g_free(seen);
    return g_string_free_to_bytes(piece);
}
