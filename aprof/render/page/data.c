/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "render/page/data.h"

#include "analysis/compare/diff.h"
#include "analysis/names/users_code.h"
#include "render/page/calls.h"
#include "render/page/datasets.h"
#include "render/text/warnings.h"
#include "render/verdicts/findings.h"
#include "render/verdicts/growth.h"

typedef struct {
    const Version *version;
    PageDatasets datasets;
    PageSource *source;
} Page;

/* A sweep's findings point into its largest run, and the page shows the runs pooled. */
static json_t *id_json(const Page *page, const Routine *routine)
{
    const Routine *own = routine ? routine_in(page->version->profile, routine) : NULL;
    return own ? json_count(own->id) : json_null();
}

static json_t *sentences_json(const Findings *findings, const Finding *finding)
{
    g_auto(GStrv) lines = finding_lines(findings, finding);
    json_t *sentences = json_array();
    for (char **line = lines; *line; line++)
        json_array_append_new(sentences, json_text(*line));
    return sentences;
}

static json_t *site_json(Page *page, const Routine *routine, const Place *place)
{
    return json_pack("{so so}", "routine", id_json(page, routine), "place",
                     page_place(page->source, place));
}

static json_t *finding_json(Page *page, const Findings *findings, const Finding *finding)
{
    g_auto(Chart) chart = chart_of_finding(findings, finding);
    chart_thin(&chart, PAGE_MOST_ROWS);
    json_t *dataset = page_dataset(&page->datasets, &chart.tracks.at[0].dataset);
    if (chart.kind == CHART_TIMELINE)
        json_object_set_new(dataset, "verdict", json_text(chart.note));
    if (chart.kind == CHART_WORKLOAD && chart.note)
        json_object_set_new(
            dataset, "verdict",
            json_text_take(g_strjoin("; ", json_string_value(json_object_get(dataset, "verdict")),
                                     chart.note, NULL)));
    json_t *sites = json_pack("[o]", site_json(page, finding_owner(finding), finding->place));
    const Edge *entry = finding->entry_edge;
    if (entry && entry->place)
        json_array_append_new(sites, site_json(page, entry->caller, place_for_user(entry->place)));
    return json_pack("{so so so so ss sb so}", "unit", json_text(text_cost_unit(&chart.run)),
                     "sentences", sentences_json(findings, finding), "sites", sites, "charted",
                     id_json(page, finding_charted(finding)), "kind", chart_kinds[chart.kind].name,
                     "self", chart.cost == COST_SELF, "sheet", dataset);
}

static json_t *routine_entry(Page *page, const Routine *routine)
{
    const Tuple *total = &routine->total;
    g_autofree char *brief = name_short(routine->name);
    json_t *place = page_place(page->source, place_for_user(routine->place));
    return json_pack("{so so* so so so so so so so so}", "name", json_text(routine->name), "brief",
                     g_str_equal(brief, routine->name) ? NULL : json_text(brief), "object",
                     json_text(routine->object), "place", place, "calls", json_count(total->calls),
                     "cost", json_count(total->real_sum), "self", json_count(total->self_sum),
                     "size", json_count(total->size), "lines", page_lines(page->source, routine),
                     "sheets", page_datasets_of_routine(&page->datasets, page->version, routine));
}

/* In the order of their ids, but made costliest first. */
static json_t *routines_json(Page *page)
{
    g_autoptr(GPtrArray) ranked = g_ptr_array_new();
    json_t *entries = json_array();
    LIST_EACH (routine, page->version->profile->routines) {
        g_ptr_array_add(ranked, *routine);
        json_array_append_new(entries, json_null());
    }
    g_ptr_array_sort(ranked, routine_costlier_first);
    g_autoptr(GHashTable) start_up = start_up_routines(page->version->profile);
    for (size_t i = 0; i < ranked->len; i++) {
        const Routine *routine = ranked->pdata[i];
        json_t *entry = routine_entry(page, routine);
        if (g_hash_table_contains(start_up, routine))
            json_object_set_new(entry, "startUp", json_true());
        json_array_set_new(entries, routine->id, entry);
    }
    return entries;
}

static json_t *amounts_json(const DiffRow *row, Quantity quantity)
{
    return json_pack("[oo]", json_count(row->old->amounts[quantity]),
                     json_count(row->new->amounts[quantity]));
}

static json_t *change_json(Page *page, const Diff *diff, const DiffRow *row)
{
    static const char *const changes[] = {[CHANGE_BETTER] = "better", [CHANGE_WORSE] = "worse"};
    const Routine *old = row->old->routine, *new = row->new->routine;
    return json_pack(
        "{so so sb s[oo] ss* so*}", "name", json_text_take(name_short(row->name)), "routine",
        id_json(page, new), "isNew", !old, "growth", json_text_take(growth_text(&row->old_growth)),
        json_text_take(growth_text(&row->new_growth)), "shift",
        diff_growth_change_matters(diff, row) ? changes[row->growth_change] : NULL, "sheets",
        old && new ? page_datasets_of_routine(&page->datasets, diff->old, old) : NULL);
}

static json_t *changes_json(Page *page, const Versions *versions)
{
    static const Quantity quantities[] = {QUANTITY_SELF, QUANTITY_COST, QUANTITY_CALLS};
    g_auto(Diff) diff = diff_of(versions, &(DiffOptions){.quantity = QUANTITY_SELF});
    json_t *changes = json_array();
    for (size_t i = 0; i < diff.rows->len; i++) {
        const DiffRow *row = diff.rows->pdata[i];
        if (diff_is_within_error(&diff, row))
            continue;
        json_t *change = change_json(page, &diff, row);
        for (size_t m = 0; m < COUNT_OF(quantities); m++)
            json_object_set_new(change, quantity_names[quantities[m]],
                                amounts_json(row, quantities[m]));
        json_array_append_new(changes, change);
    }
    return changes;
}

static json_t *baseline_json(Page *page, const Versions *versions)
{
    const Version *old = &versions->at[0];
    g_auto(Findings) findings = findings_of(old->profile, old->sweep);
    json_t *headlines = json_array();
    LIST_EACH (finding, findings.list) {
        g_auto(GStrv) lines = finding_lines(&findings, finding);
        json_array_append_new(headlines, json_text(lines[0]));
    }
    return json_pack("{so so so so* so}", "command", json_text(findings.profile->run.command),
                     "total", json_count(old->profile->total_cost), "findings", headlines, "sweep",
                     page_dataset_of_sweep(&page->datasets, old), "changes",
                     changes_json(page, versions));
}

json_t *page_data(const Versions *versions, ReadSource read_source)
{
    Page page = {&versions->at[versions->count - 1], page_datasets_new(versions),
                 page_source_new()};
    const Profile *profile = page.version->profile;
    const Run *run = &profile->run;
    g_auto(Findings) findings = findings_of(profile, page.version->sweep);
    json_t *data = json_pack(
        "{so sb sb so si so so s[] so* so}", "command", json_text(findings.profile->run.command),
        "hasSizes", run_has_sizes(run), "hasCalls", profile_has_calls(profile), "unit",
        json_text(text_cost_unit(run)), "cell", (int)run->resolution, "total",
        json_count(profile->total_cost), "allClear", json_text_take(findings_all_clear(&findings)),
        "findings", "sweep", page_dataset_of_sweep(&page.datasets, page.version), "forms",
        page.datasets.forms);
    LIST_EACH (finding, findings.list)
        json_array_append_new(json_object_get(data, "findings"),
                              finding_json(&page, &findings, finding));
    json_object_set_new(data, "warnings", warnings_json(profile));
    json_object_set_new(data, "kinds", page_chart_kinds());
    json_object_set_new(data, "bounds", page_bounds());
    json_object_set_new(data, "routines", routines_json(&page));
    json_object_set_new(data, "edges", page_edges(page.source, profile));
    json_object_set_new(data, "contexts", page_contexts(profile));
    if (versions->count > 1)
        json_object_set_new(data, "baseline", baseline_json(&page, versions));
    json_object_set_new(data, "files", page_files(page.source, read_source, run));
    return data;
}
