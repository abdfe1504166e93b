/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "render/text/routine.h"

#include "analysis/growth/measures.h"
#include "analysis/names/names.h"
#include "render/verdicts/growth.h"
#include "render/verdicts/surface.h"

static void set(json_t *object, const char *key, json_t *value)
{
    json_object_set_new_nocheck(object, key, value);
}

GPtrArray *routine_parts(const Profile *profile, const Routine *routine, Grouping by)
{
    g_autoptr(GPtrArray) only = g_ptr_array_new();
    g_ptr_array_add(only, (void *)routine);
    return breakdown(profile, only, by);
}

static json_t *inlined_json(const Profile *profile, const Routine *routine)
{
    bool has_inlined = false;
    LIST_EACH (line, routine->lines)
        has_inlined |= (*line)->place->function != NULL;
    g_autoptr(GPtrArray) parts = has_inlined ? routine_parts(profile, routine, BY_INLINED) : NULL;
    json_t *rows = json_array();
    for (size_t i = 0; parts && i < parts->len; i++) {
        const Portion *part = parts->pdata[i];
        if (part->inlined)
            json_array_append_new(rows,
                                  json_pack("{so so so}", "name", json_text(part->name), "location",
                                            json_text_take(text_place(part->place)), "self_cost",
                                            json_count(part->cost)));
    }
    return rows;
}

static void forget_the_unknown(json_t *row, const Profile *profile)
{
    const Run *run = &profile->run;
    static const char *const of_sizes[] = {"min_size", "max_size", "sizes", "kernel_input",
                                           "thread_input"};
    for (size_t i = 0; !run_has_sizes(run) && i < COUNT_OF(of_sizes); i++)
        set(row, of_sizes[i], json_null());
    if (!run_has_sizes(run) && json_object_get(row, "fit"))
        set(row, "fit", fit_json(&(Growth){.reason = "there are no input sizes"}));
    if (!profile_has_calls(profile))
        set(row, "calls", json_null());
}

static void add_surfaces(json_t *row, const Sweep *sweep, const Routine *routine, bool with_fits)
{
    const Run *names = &sweep->grid.at->profile->run;
    Surface surface = surface_of(sweep, routine, COST_CUMULATIVE);
    set(row, "workload_growth", surface_growth_json(&surface, names));
    if (!with_fits)
        return;
    set(row, "workload_fit", surface_fit_json(&surface, names));
    surface = surface_of(sweep, routine, COST_SELF);
    set(row, "workload_self_growth", surface_growth_json(&surface, names));
}

json_t *routine_json(const Profile *profile, const Sweep *sweep, const Routine *routine,
                     bool with_fits)
{
    const Tuple *total = &routine->total;
    Growth growth = growth_of_tuples(&routine->tuples, COST_CUMULATIVE);
    json_t *row = json_object();
    set(row, "name", json_text(routine->name));
    set(row, "object", json_text(routine->object));
    set(row, "location", json_text_take(text_place(routine->place)));
    set(row, "calls", json_count(total->calls));
    set(row, "cost", json_count(total->real_sum));
    set(row, "self_cost", json_count(total->self_sum));
    set(row, "share", json_share(total->real_sum, profile->total_cost));
    set(row, "min_size", json_count(routine->tuples.count ? routine->tuples.at[0].size : 0));
    set(row, "max_size", json_count(total->size));
    set(row, "sizes", json_count(routine->tuples.count));
    set(row, "kernel_input", json_count(total->input.kernel));
    set(row, "thread_input", json_count(total->input.thread));
    set(row, "growth", growth_json(&growth));
    if (with_fits)
        set(row, "fit", fit_json(&growth));
    forget_the_unknown(row, profile);
    if (sweep && sweep->grid.count) {
        add_surfaces(row, sweep, routine, with_fits);
    } else if (sweep) {
        Growth swept = sweep_growth(sweep, routine, COST_CUMULATIVE);
        set(row, "workload_growth", growth_json(&swept));
        if (with_fits) {
            Growth own = sweep_growth(sweep, routine, COST_SELF);
            set(row, "workload_fit", fit_json(&swept));
            set(row, "workload_self_growth", growth_json(&own));
        }
    }
    set(row, "inlined", inlined_json(profile, routine));
    return row;
}
