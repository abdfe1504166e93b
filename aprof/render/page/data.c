/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "render/page/data.h"

#include "analysis/names/users_code.h"
#include "render/page/changes.h"
#include "render/page/figures.h"
#include "render/page/findings.h"
#include "render/text/caveats.h"
#include "render/text/warnings.h"
#include "render/verdicts/findings.h"

enum { THRIFT_IN_MEASURES = 5 }; /* so that they all add less than the instructions take */

/* What holds in every measure. Routines that lack lines share a few sentences on why. */
static void describe_routines(PageMaker *maker, json_t *data)
{
    const Profile *profile = maker->profile;
    g_autoptr(GHashTable) start_up = start_up_routines(profile);
    json_t *advice = json_array();
    LIST_EACH (each, profile->routines) {
        const Routine *routine = *each;
        g_autofree char *brief = name_short(routine->name);
        g_autoptr(json_t) way =
            json_text_take(routine->place ? NULL : way_to_lines(&profile->run, routine));
        json_object_update_new(
            json_array_get(json_object_get(data, "routines"), routine->id),
            json_pack("{so so* so so so* so* so*}", "name", json_text(routine->name), "brief",
                      g_str_equal(brief, routine->name) ? NULL : json_text(brief), "object",
                      json_text(routine->object), "place",
                      page_place(maker->source, place_for_user(routine->place)), "startUp",
                      g_hash_table_contains(start_up, routine) ? json_true() : NULL, "recursive",
                      is_recursive(routine) ? json_true() : NULL, "advice",
                      json_is_null(way) ? NULL : json_count(page_number_in(advice, way))));
    }
    json_object_set_new(data, "advice", advice);
}

static bool is_within(const Profile *measure, const Profile *whole)
{
    LIST_EACH (routine, measure->routines)
        if (!routine_in(whole, *routine))
            return false;
    return true;
}

/* NULL if the version that is shown has none of it. A baseline that lacks it is left out. */
static json_t *figures_in(PageMaker *maker, const Versions *versions, CostUnit unit)
{
    const Profile *shown = profile_measure(maker->profile, unit);
    if (!shown || !shown->total_cost || !is_within(shown, maker->profile))
        return NULL;
    Versions views = {0};
    LIST_EACH (version, *versions) {
        Profile *profile = (Profile *)profile_measure(version->profile, unit);
        if (!profile)
            continue;
        Sweep sweep = sweep_in_measure(version->sweep, unit);
        LIST_PUSH(views, (Version){version->path, profile, g_memdup2(&sweep, sizeof sweep),
                                   version->weight});
    }
    json_t *figures = page_figures(maker, &views);
    LIST_EACH (view, views) {
        sweep_view_free(view->sweep);
        g_free(view->sweep);
    }
    LIST_FREE(views);
    return figures;
}

static json_t *measures_json(PageMaker *maker, const Versions *versions)
{
    maker->thrift = THRIFT_IN_MEASURES;
    json_t *measures = json_array();
    for (CostUnit unit = (CostUnit)FIRST_MEASURE; unit < COST_UNITS; unit++) {
        json_t *figures = figures_in(maker, versions, unit);
        if (figures)
            json_array_append_new(measures, figures);
    }
    return measures;
}

/* For each axis of the charts against the workload: its name, and the other's value along it. */
static json_t *parameters_json(const Sweep *sweep)
{
    json_t *parameters = json_array();
    for (size_t axis = 0; axis < MOST_PARAMETERS; axis++) {
        Sweep line = sweep_line(sweep, axis);
        const Parameter *both = line.runs.count ? line.runs.at->profile->run.parameters : NULL;
        if (both && both[axis].name)
            json_array_append_new(
                parameters, json_pack("{so so*}", "name", json_text(both[axis].name), "otherIs",
                                      both[!axis].name ? json_count(both[!axis].value) : NULL));
        sweep_view_free(&line);
    }
    return parameters;
}

static json_t *findings_members(PageMaker *maker, const Findings *findings, const Outcome *search)
{
    json_t *members =
        json_pack("{s[] s[] so so}", "findings", "leads", "parts", page_parts(findings), "allClear",
                  json_text_take(findings_all_clear(findings)));
    if (search) {
        LIST_EACH (discovery, search->discoveries)
            page_add_findings(maker, members, &discovery->findings);
        return members;
    }
    page_add_findings(maker, members, findings);
    if (findings->leads.count)
        json_object_set_new(members, "toSettle", json_text_take(how_to_settle(findings)));
    return members;
}

static json_t *caveats_json(const Profile *profile, bool is_a_sweep, bool is_a_search)
{
    return json_pack(
        "{so so so}", "sizes",
        is_a_search
            ? json_text("A search records no input sizes, so growth is against the workload.")
            : json_text_take(caveat_on_sizes("This profile", &profile->run, is_a_sweep)),
        "interpreter", json_text_take(caveat_on_interpreter(profile)), "tracing",
        json_text_take(caveat_on_tracing(profile)));
}

json_t *page_data(const Versions *versions, const Outcome *search, ReadSource read_source)
{
    const Version *version = &versions->at[versions->count - 1];
    const Version *judged = search ? &search->discoveries.at->version : version;
    const Profile *profile = version->profile;
    PageMaker maker = {profile, {.forms = json_array()}, page_source_new(), .thrift = 1};
    g_auto(Findings) findings = findings_of(judged->profile, judged->sweep);
    json_t *data = json_pack(
        "{so so sb sb si so so so so so so}", "name", json_text(version->path), "command",
        json_text(findings.profile->run.command), "hasCalls", profile_has_calls(profile),
        "hasScript", profile_has_script(profile), "cell", (int)profile->run.resolution,
        "parameters", parameters_json(version->sweep), "warnings", warnings_json(profile),
        "caveats", caveats_json(profile, sweep_all(judged->sweep)->count, search), "kinds",
        page_chart_kinds(), "bounds", page_bounds(), "forms", maker.datasets.forms);
    json_object_update_new(data, findings_members(&maker, &findings, search));
    json_object_update_new(data, page_figures(&maker, versions));
    describe_routines(&maker, data);
    if (versions->count > 1)
        json_object_update_new(json_object_get(data, "baseline"),
                               page_baseline(&versions->at[0], &findings));
    json_object_set_new(data, "measures", measures_json(&maker, versions));
    json_object_set_new(data, "files", page_files(maker.source, read_source, &profile->run));
    return data;
}
