/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analysis/names/call_order.h"

/* Routines are numbered as a depth-first walk leaves them, so callers have the greater numbers. */
struct CallOrder {
    size_t count;
    size_t numbers[]; /* by id; 0 until the walk gets there */
};

typedef struct {
    const Routine *routine;
    GPtrArray *edges; /* still to follow, the costliest last */
} Visit;

uint64_t cost_as_root(const Routine *routine)
{
    uint64_t cost = routine->total.real_sum;
    LIST_EACH (edge, routine->callers)
        cost -= MIN(cost, (*edge)->totals.cost);
    return cost;
}

static int cheaper_first(const void *a, const void *b)
{
    return compare_numbers((*(const Edge *const *)a)->totals.cost,
                           (*(const Edge *const *)b)->totals.cost);
}

static Visit visit(CallOrder *order, const Routine *routine)
{
    order->numbers[routine->id] = SIZE_MAX;
    GPtrArray *edges = g_ptr_array_new();
    LIST_EACH (edge, routine->callees)
        if ((*edge)->totals.cost)
            g_ptr_array_add(edges, *edge);
    g_ptr_array_sort(edges, cheaper_first);
    return (Visit){routine, edges};
}

static void walk_from(CallOrder *order, const Routine *root)
{
    LIST(Visit) path = {0};
    LIST_PUSH(path, visit(order, root));
    while (path.count) {
        Visit last = path.at[path.count - 1];
        const Edge *edge =
            last.edges->len ? g_ptr_array_steal_index(last.edges, last.edges->len - 1) : NULL;
        if (edge && !order->numbers[edge->callee->id]) {
            LIST_PUSH(path, visit(order, edge->callee));
        } else if (!edge) {
            order->numbers[last.routine->id] = ++order->count;
            g_ptr_array_unref(last.edges);
            path.count--;
        }
    }
    LIST_FREE(path);
}

CallOrder *call_order_new(const Profile *profile)
{
    CallOrder *order = g_malloc0(sizeof *order + profile->routines.count * sizeof(size_t));
    g_autoptr(GPtrArray) routines = g_ptr_array_new();
    LIST_EACH (routine, profile->routines)
        g_ptr_array_add(routines, *routine);
    g_ptr_array_sort(routines, routine_costlier_first);
    for (int takes_any = 0; takes_any <= 1; takes_any++) {
        for (size_t i = 0; i < routines->len; i++) {
            const Routine *routine = routines->pdata[i];
            if (!order->numbers[routine->id] && (takes_any || cost_as_root(routine)))
                walk_from(order, routine);
        }
    }
    return order;
}

void call_order_free(CallOrder *order)
{
    g_free(order);
}

bool leads_down(const CallOrder *order, const Edge *edge)
{
    return edge->totals.cost && order->numbers[edge->caller->id] > order->numbers[edge->callee->id];
}
