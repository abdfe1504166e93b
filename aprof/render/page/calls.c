/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "render/page/calls.h"

#include "analysis/names/call_paths.h"
#include "analysis/names/users_code.h"
#include "render/verdicts/growth.h"

/* Each takes some 35 bytes. */
enum { EDGE_BUDGET = 30000, CONTEXT_BUDGET = 20000, FRAME_BUDGET = 8000 };

static int costlier_edge_first(const void *a, const void *b)
{
    return compare_numbers((*(const Edge *const *)b)->totals.cost,
                           (*(const Edge *const *)a)->totals.cost);
}

/* All its calls are inside an outer one of the same routine, which holds their cost. */
static bool only_recurses(const PageMaker *maker, const Edge *edge)
{
    const Edge *own = edge_in(maker->profile, edge);
    return own && !own->totals.cost && (is_recursive(own->callee) || own->caller == own->callee);
}

json_t *page_edges(PageMaker *maker, const Profile *profile)
{
    g_autoptr(GPtrArray) edges = g_ptr_array_new();
    LIST_EACH (routine, profile->routines)
        LIST_EACH (edge, (*routine)->callees)
            g_ptr_array_add(edges, *edge);
    g_ptr_array_sort(edges, costlier_edge_first);
    json_t *rows = json_array();
    for (size_t i = 0; i < MIN(edges->len, EDGE_BUDGET / maker->thrift); i++) {
        const Edge *edge = edges->pdata[i];
        json_array_append_new(
            rows, json_pack("[ooooooo*]", page_routine(maker, edge->caller),
                            page_routine(maker, edge->callee),
                            page_place(maker->source, place_for_user(edge->place)),
                            json_count(edge->totals.calls), json_count(edge->totals.cost),
                            json_count(edge->totals.size_max),
                            only_recurses(maker, edge) ? json_true() : NULL));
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

json_t *page_contexts(const PageMaker *maker, const Profile *profile)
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
    for (size_t i = 0; i < MIN(count, CONTEXT_BUDGET / maker->thrift); i++) {
        const Context *context = ranked[i].context;
        const Tuple *total = &ranked[i].total;
        Growth growth = growth_of_tuples(&context->tuples, COST_CUMULATIVE);
        position[context->id] = (json_int_t)i;
        json_array_append_new(
            rows, json_pack("[Iooooo]", context->parent ? position[context->parent->id] : -1,
                            page_routine(maker, context->routine), json_count(total->calls),
                            json_count(total->real_sum), json_count(total->size),
                            json_text_take(growth_text(&growth))));
    }
    g_free(position);
    g_free(ranked);
    return json_pack("{so so}", "rows", rows, "all", json_count(count));
}

/* A routine at the end of one path. The first two fields are its key. */
typedef struct Frame {
    const struct Frame *parent;
    const Routine *routine;
    uint64_t cost; /* with callees */
    size_t depth, number;
} Frame;

static guint frame_hash(const void *frame)
{
    const Frame *own = frame;
    return (guint)(own->routine->id * 65599 + (own->parent ? own->parent->number + 1 : 0));
}

static gboolean frames_are_equal(const void *a, const void *b)
{
    const Frame *first = a, *second = b;
    return first->parent == second->parent && first->routine == second->routine;
}

static void add_path(void *frames, const GPtrArray *routines, uint64_t cost)
{
    Frame *frame = NULL;
    for (size_t depth = 0; depth < routines->len; depth++) {
        Frame key = {frame, routines->pdata[routines->len - 1 - depth], 0, depth,
                     g_hash_table_size(frames)};
        frame = g_hash_table_lookup(frames, &key);
        if (!frame)
            g_hash_table_add(frames, frame = g_memdup2(&key, sizeof key));
        frame->cost = add_capped(frame->cost, cost);
    }
}

/* So a parent never comes later. */
static int wider_frame_first(const void *a, const void *b)
{
    const Frame *first = *(const Frame *const *)a, *second = *(const Frame *const *)b;
    int order = compare_numbers(second->cost, first->cost);
    order = order ? order : compare_numbers(first->depth, second->depth);
    return order ? order : compare_numbers(first->number, second->number);
}

json_t *page_flame(const PageMaker *maker, const Profile *profile)
{
    g_autoptr(GHashTable) frames =
        g_hash_table_new_full(frame_hash, frames_are_equal, g_free, NULL);
    call_paths_each(profile, add_path, frames);
    guint count;
    g_autofree Frame **ranked = (Frame **)g_hash_table_get_keys_as_array(frames, &count);
    host_sort(ranked, count, sizeof(Frame *), wider_frame_first);
    json_t *rows = json_array();
    for (size_t i = 0; i < MIN(count, FRAME_BUDGET / maker->thrift); i++) {
        Frame *frame = ranked[i];
        frame->number = i;
        json_array_append_new(
            rows, json_pack("[Ioo]", frame->parent ? (json_int_t)frame->parent->number : -1,
                            page_routine(maker, frame->routine), json_count(frame->cost)));
    }
    return json_pack("{so so sb}", "rows", rows, "all", json_count(count), "isExact",
                     call_paths_are_exact(profile));
}
