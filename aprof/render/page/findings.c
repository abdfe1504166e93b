/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "render/page/findings.h"

#include "analysis/findings/blame.h"
#include "analysis/names/users_code.h"
#include "render/verdicts/findings.h"
#include "render/verdicts/whereabouts.h"

/* Its lines are of the run, part and measure that the finding is about. */
static json_t *site_json(PageMaker *maker, const Finding *finding, const char *role,
                         const Routine *routine, const Place *place)
{
    return json_pack(
        "{ss so so so}", "role", role, "routine", page_routine(maker, routine), "place",
        page_place(maker->source, place), "lines",
        place ? page_lines_near(maker->source, routine, finding->profile->run.cost_unit, place)
              : json_array());
}

static json_t *sites_json(PageMaker *maker, const Finding *finding)
{
    const Routine *owner = finding_owner(finding);
    json_t *sites = json_pack("[o]", site_json(maker, finding, "loop", owner, finding->place));
    const Edge *entry = finding->entry_edge;
    if (entry && entry->place)
        json_array_append_new(sites, site_json(maker, finding,
                                               is_told_at_entry(finding) ? "blamed" : "entry",
                                               entry->caller, place_for_user(entry->place)));
    if (finding->routine != owner && finding->scan_place && !is_standard(finding->routine))
        json_array_append_new(sites, site_json(maker, finding, "scan", finding->routine,
                                               place_for_user(finding->scan_place)));
    return sites;
}

static json_t *ways_json(PageMaker *maker, const Findings *around, const Finding *finding)
{
    json_t *ways = json_array();
    for (WayKind kind = 0; kind < WAY_KINDS; kind++) {
        Way way = finding_way(around, finding, kind);
        g_autoptr(json_t) steps = json_array();
        LIST_EACH (step, way.steps)
            json_array_append_new(steps,
                                  json_pack("[ooo]", json_text_take(name_bare(step_function(step))),
                                            page_routine(maker, step->routine),
                                            page_place(maker->source, step->place)));
        if (way.steps.count)
            json_array_append_new(ways, json_pack("{ss sO}", "title", way.title, "steps", steps));
        LIST_FREE(way.steps);
    }
    return ways;
}

/* For the flame graph of each measure that shows it. */
static json_t *views_json(const PageMaker *maker, const Finding *finding)
{
    json_t *views = json_array();
    for (const Finding *view = finding; view; view = view->next_view)
        json_array_append_new(
            views,
            json_pack("{so so so so so}", "other",
                      page_routine(maker, view->other_edge ? view->other_edge->callee : NULL),
                      "measure", json_text(measure_name(&view->profile->run)), "loop",
                      page_routine(maker, finding_owner(view)), "callee",
                      page_routine(maker, view->edge ? view->edge->callee : NULL), "landing",
                      page_routine(maker, view->landing)));
    return views;
}

/* The one that it is told in, and then the others. */
static json_t *its_parts_json(const Findings *findings, const Finding *finding)
{
    const Part *first = findings->profile->parts.at;
    json_t *numbers = json_array();
    if (finding->part)
        json_array_append_new(numbers, json_count(finding->part - first));
    for (size_t i = 0; i < COUNT_OF(finding->echoes) && finding->echoes[i].part; i++)
        json_array_append_new(numbers, json_count(finding->echoes[i].part - first));
    return numbers;
}

static json_t *chart_json(PageMaker *maker, const Findings *findings, const Finding *finding)
{
    g_auto(Chart) chart = chart_of_finding(findings, finding);
    chart_thin(&chart, PAGE_MOST_ROWS);
    json_t *dataset = page_dataset(&maker->datasets, &chart.tracks.at[0].dataset);
    if (chart.kind == CHART_TIMELINE)
        json_object_set_new(dataset, "verdict", json_text(chart.note));
    return json_pack("{so so ss sb so so}", "unit", json_text(text_cost_unit(&chart.run)),
                     "charted", page_routine(maker, finding_charted(finding)), "kind",
                     chart_kinds[chart.kind].name, "self", chart.cost == COST_SELF, "axis",
                     json_count(finding->sweep ? finding->sweep->axis : 0), "sheet", dataset);
}

static json_t *finding_json(PageMaker *maker, const Findings *findings, const Finding *finding)
{
    const Findings around = findings_around(findings, finding);
    const InputShape *shape = &finding->profile->run.shape;
    json_t *entry = chart_json(maker, findings, finding);
    json_object_set_new(entry, "sentences", page_texts(finding_lines(findings, finding)));
    json_object_set_new(entry, "scope", json_text_take(whole_of_finding(&around, finding)));
    json_object_set_new(entry, "sites", sites_json(maker, finding));
    json_object_set_new(entry, "ways", ways_json(maker, &around, finding));
    json_object_set_new(entry, "views", views_json(maker, finding));
    json_object_set_new(entry, "parts", its_parts_json(findings, finding));
    json_object_set_new(entry, "onShape", json_count(!shape->text ? 0 : shape->timing ? 2 : 1));
    if (shape->command)
        json_object_set_new(entry, "command", json_text(shape->command));
    return entry;
}

void page_add_findings(PageMaker *maker, json_t *data, const Findings *findings)
{
    LIST_EACH (finding, findings->list)
        json_array_append_new(json_object_get(data, "findings"),
                              finding_json(maker, findings, finding));
    LIST_EACH (lead, findings->leads)
        json_array_append_new(json_object_get(data, "leads"), finding_json(maker, findings, lead));
}

json_t *page_parts(const Findings *findings)
{
    json_t *parts = json_array();
    LIST_EACH (part, findings->profile->parts)
        json_array_append_new(parts,
                              json_pack("{so so so so}", "name", json_text_take(part_name(part)),
                                        "call", json_count(part->call), "command",
                                        json_text(part->profile->run.command), "cost",
                                        json_count(part->profile->total_cost)));
    return parts;
}
