/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "render/page/calls.h"

#include "analysis/names/users_code.h"
#include "render/verdicts/growth.h"

/* Each takes some 35 bytes. */
enum { EDGE_BUDGET = 30000, CONTEXT_BUDGET = 20000 };

static int costlier_edge_first(const void *a, const void *b)
{
    return compare_numbers((*(const Edge *const *)b)->totals.cost,
                           (*(const Edge *const *)a)->totals.cost);
}

json_t *page_edges(PageSource *source, const Profile *profile)
{
    g_autoptr(GPtrArray) edges = g_ptr_array_new();
    LIST_EACH (routine, profile->routines)
        LIST_EACH (edge, (*routine)->callees)
            g_ptr_array_add(edges, *edge);
    g_ptr_array_sort(edges, costlier_edge_first);
    json_t *rows = json_array();
    for (size_t i = 0; i < MIN(edges->len, EDGE_BUDGET); i++) {
        const Edge *edge = edges->pdata[i];
        json_array_append_new(
            rows, json_pack("[oooooo]", json_count(edge->caller->id), json_count(edge->callee->id),
                            page_place(source, place_for_user(edge->place)),
                            json_count(edge->totals.calls), json_count(edge->totals.cost),
                            json_count(edge->totals.size_max)));
    }
    return json_pack("{so so}", "rows", rows, "all", json_count(edges->len));
}

typedef struct {
    const Context *context;
    Tuple total;
    uint64_t rank; /* the greatest cost in it or below it, so that a parent never comes later */
} Ranked;

static int higher_rank_first(const void *a, const void *b)
{
    const Ranked *first = a, *second = b;
    int order = compare_numbers(second->rank, first->rank);
    return order ? order : compare_numbers(first->context->id, second->context->id);
}

json_t *page_contexts(const Profile *profile)
{
    size_t count = profile->contexts.count;
    Ranked *ranked = g_new0(Ranked, count + 1);
    for (size_t id = count; id-- > 0;) {
        Ranked *own = &ranked[id];
        own->context = profile->contexts.at[id];
        own->total = tuples_total(&own->context->tuples);
        own->rank = MAX(own->rank, own->total.real_sum);
        const Context *parent = own->context->parent;
        if (parent)
            ranked[parent->id].rank = MAX(ranked[parent->id].rank, own->rank);
    }
    host_sort(ranked, count, sizeof *ranked, higher_rank_first);

    json_int_t *position = g_new0(json_int_t, count + 1);
    json_t *rows = json_array();
    for (size_t i = 0; i < MIN(count, CONTEXT_BUDGET); i++) {
        const Context *context = ranked[i].context;
        const Tuple *total = &ranked[i].total;
        Growth growth = growth_of_tuples(&context->tuples, COST_CUMULATIVE);
        position[context->id] = (json_int_t)i;
        json_array_append_new(
            rows, json_pack("[Iooooo]", context->parent ? position[context->parent->id] : -1,
                            json_count(context->routine->id), json_count(total->calls),
                            json_count(total->real_sum), json_count(total->size),
                            json_text_take(growth_text(&growth))));
    }
    g_free(position);
    g_free(ranked);
    return json_pack("{so so}", "rows", rows, "all", json_count(count));
}
