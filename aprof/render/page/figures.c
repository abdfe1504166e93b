/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "render/page/figures.h"

#include "analysis/names/users_code.h"
#include "analysis/tables/breakdown.h"
#include "render/page/calls.h"
#include "render/page/changes.h"
#include "render/text/caveats.h"
#include "render/text/runs.h"
#include "render/verdicts/surface.h"

enum { COSTLIEST_LINES = 400 }; /* each brings its text along */

static json_t *routine_figures(PageMaker *maker, const Version *version, const Routine *routine)
{
    const Tuple *total = &routine->total;
    json_t *figures =
        json_pack("{so so so so so so}", "calls", json_count(total->calls), "cost",
                  json_count(total->real_sum), "self", json_count(total->self_sum), "size",
                  json_count(total->size), "lines",
                  page_lines(maker->source, routine, version->profile->run.cost_unit), "sheets",
                  page_datasets_of_routine(&maker->datasets, version, routine));
    if (version->sweep->grid.count) {
        Surface surface = surface_of(version->sweep, routine, COST_CUMULATIVE);
        json_object_set_new(
            figures, "surface",
            json_text_take(surface_text(&surface, &version->sweep->grid.at->profile->run)));
    }
    return figures;
}

/* They are made costliest first, so that the budgets go to those. */
static json_t *routines_json(PageMaker *maker, const Version *version)
{
    json_t *entries = json_array();
    for (size_t id = 0; id < maker->profile->routines.count; id++)
        json_array_append_new(entries, json_null());
    g_autoptr(GPtrArray) ranked = g_ptr_array_new();
    LIST_EACH (routine, version->profile->routines)
        g_ptr_array_add(ranked, *routine);
    g_ptr_array_sort(ranked, routine_costlier_first);
    for (size_t i = 0; i < ranked->len; i++) {
        const Routine *routine = ranked->pdata[i];
        json_array_set_new(entries, routine_in(maker->profile, routine)->id,
                           routine_figures(maker, version, routine));
    }
    return entries;
}

static json_t *lines_json(PageMaker *maker, const Profile *profile)
{
    g_autoptr(GPtrArray) portions = breakdown(profile, NULL, BY_LINE);
    json_t *rows = json_array();
    size_t count = 0;
    for (size_t i = 0; i < portions->len; i++) {
        const Portion *portion = portions->pdata[i];
        if (portion->cost && count++ < COSTLIEST_LINES / maker->thrift)
            json_array_append_new(
                rows, json_pack("[ooo]", page_place(maker->source, portion->place),
                                page_routine(maker, portion->routine), json_count(portion->cost)));
    }
    return json_pack("{so so}", "rows", rows, "all", json_count(count));
}

static json_t *runs_json(const Sweep *sweep)
{
    json_t *runs = json_array();
    SWEEP_EACH (run, sweep)
        json_array_append_new(
            runs,
            json_pack("[oo]",
                      json_text_take(text_workload(&run->profile->run, workload_of(run).values)),
                      json_text_take(run_summary(run->profile))));
    return runs;
}

/* What the figures are of, if that is not simply one run. */
static char *scope_of(const Version *version)
{
    const Profile *profile = version->profile;
    size_t swept = sweep_all(version->sweep)->count;
    if (!swept && profile->runs <= 1)
        return NULL;
    g_autofree char *count = text_count((double)(swept ? swept : profile->runs));
    return g_strdup_printf("%s %s %s",
                           measure_is_a_maximum(profile->run.cost_unit) ? "in the greatest of"
                                                                        : "summed over",
                           count, swept ? "runs" : "profiles");
}

json_t *page_figures(PageMaker *maker, const Versions *versions)
{
    const Version *version = &versions->at[versions->count - 1];
    const Profile *profile = version->profile;
    page_datasets_plan(&maker->datasets, versions, maker->thrift);
    json_t *figures = json_pack(
        "{so so sb so so so* so*}", "measure", json_text(measure_name(&profile->run)), "unit",
        json_text(text_cost_unit(&profile->run)), "hasSizes", run_has_sizes(&profile->run), "total",
        json_count(profile->total_cost), "scope", json_text_take(scope_of(version)), "sweep",
        page_dataset_of_sweep(&maker->datasets, version, 0), "otherSweep",
        page_dataset_of_sweep(&maker->datasets, version, 1));
    json_object_set_new(figures, "legend", json_text_take(legend_of_cost(&profile->run)));
    json_object_set_new(figures, "runs", runs_json(version->sweep));
    json_object_set_new(figures, "runRemarks", page_texts(grid_sentences(version->sweep)));
    json_object_set_new(figures, "lines", lines_json(maker, profile));
    json_object_set_new(figures, "routines", routines_json(maker, version));
    json_object_set_new(figures, "edges", page_edges(maker, profile));
    json_object_set_new(figures, "contexts", page_contexts(maker, profile));
    json_object_set_new(figures, "flame", page_flame(maker, profile));
    if (versions->count > 1) {
        json_t *old = page_changes(maker, versions);
        json_object_set_new(old, "scope", json_text_take(scope_of(&versions->at[0])));
        json_object_set_new(figures, "baseline", old);
    }
    return figures;
}
