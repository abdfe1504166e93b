/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "render/verdicts/findings.h"

#include "analysis/findings/blame.h"
#include "analysis/names/users_code.h"
#include "render/verdicts/growth.h"
#include "render/verdicts/script_story.h"
#include "render/verdicts/whereabouts.h"

#include <math.h>
#include <string.h>

enum { LEADS_SHOWN = 3 };
enum { LONGEST_SOURCE_LINE = 160 }; /* characters; generated code has far longer ones */

char *findings_all_clear(const Findings *findings)
{
    enum { MOST_NAMED = 3 };
    if (!findings->profile->total_cost && run_counts_code(&findings->profile->run))
        return g_strdup("No findings, since nothing was measured.");
    if (!findings->sweep && !run_shows_growth_alone(&findings->profile->run))
        return g_strdup_printf("No findings: growth in %s shows only over four workloads or more.",
                               text_cost_unit(&findings->profile->run));
    GString *line = g_string_new(NULL);
    g_string_printf(line,
                    "No findings: nothing that matters to this run %s to grow faster than n log n.",
                    findings->leads.count ? "is sure" : "was seen");
    size_t count = findings->unjudged.count;
    for (size_t i = 0; i < MIN(count, MOST_NAMED); i++) {
        g_autofree char *name = name_bare(findings->unjudged.at[i]->name);
        g_string_append_printf(line, "%s%s", i ? ", " : " Too little was seen to judge ", name);
    }
    if (count > MOST_NAMED)
        g_string_append_printf(line, " and %zu more", count - MOST_NAMED);
    if (count)
        g_string_append(line,
                        findings->sweep ? "; try larger sizes." : "; aprof sweep can tell more.");
    return g_string_free(line, FALSE);
}

static json_t *name_json(const Routine *routine)
{
    return json_text(routine ? routine->name : NULL);
}

static const char *parameter_of(const Finding *finding)
{
    return finding->sweep ? finding->profile->run.parameters[finding->sweep->axis].name : NULL;
}

static json_t *view_json(const Finding *view)
{
    return json_pack("{so so so so}", "measure", json_text(measure_name(&view->profile->run)),
                     "parameter", json_text(parameter_of(view)), "growth",
                     growth_json(&view->growth), "share", json_figure(view->share));
}

static json_t *measure_json(const Finding *finding)
{
    json_t *members = view_json(finding), *others = json_array();
    for (const Finding *view = finding->next_view; view; view = view->next_view)
        json_array_append_new(others, view_json(view));
    json_object_set_new(members, "also_as", others);
    json_object_set_new(members, "seconds",
                        finding->seconds ? json_figure(finding->seconds) : json_null());
    return members;
}

static json_t *finding_json(const Findings *findings, const Finding *finding)
{
    static const char *const kinds[] = {"ramp", "rescan", "loop", "curve", "workload"};
    const Edge *edge = finding->edge;
    const Place *place = blamed_place(finding);
    g_auto(GStrv) lines = finding_lines(findings, finding);
    json_t *row =
        json_pack("{ss so so so so so so}", "kind", kinds[finding->kind], "routine",
                  name_json(finding->routine), "caller", name_json(finding->caller), "location",
                  json_text_take(text_place(place)), "entry", name_json(finding->entry), "growth",
                  growth_json(&finding->growth), "share", json_figure(finding->share));
    json_object_update_new(
        row, json_pack("{so so so so so so}", "file", json_text(place ? place->file : NULL),
                       "inlined", json_text(place ? place->function : NULL), "callee",
                       name_json(edge ? edge->callee : NULL), "calls",
                       edge && !finding->profile->run.samples ? json_count(finding_repeats(finding))
                                                              : json_null(),
                       "entry_location", json_text_take(text_place(entry_place(finding))), "text",
                       json_text_take(g_strjoinv("\n", lines))));
    json_object_update_new(
        row,
        json_pack("{so so so so}", "scan_location", json_text_take(text_place(finding->scan_place)),
                  "lands_in", name_json(finding->landing), "takeover",
                  finding->takeover ? json_figure(finding->takeover) : json_null(), "doubt",
                  json_text(doubt_name(finding->doubt))));
    json_object_set_new(row, "loop_location", json_text_take(text_place(finding->place)));
    const Edge *other = finding->other_edge;
    json_object_update_new(
        row, json_pack("{so so}", "other_callee", name_json(other ? other->callee : NULL),
                       "other_location",
                       json_text_take(text_place(other ? place_for_user(other->place) : NULL))));
    Findings around = findings_around(findings, finding);
    json_object_update_new(row, measure_json(finding));
    json_object_update_new(row, whereabouts_json(&around, finding));
    return row;
}

json_t *findings_json(const Findings *findings, const FindingList *list)
{
    json_t *all = json_array();
    LIST_EACH (finding, *list)
        json_array_append_new(all, finding_json(findings, finding));
    return all;
}

/* "39 | the code", or NULL. */
static char *source_line(const Finding *finding, const Routine *routine, const Place *place,
                         ReadSource read)
{
    uint64_t modified = 0, built = finding->profile->run.modified;
    g_autofree char *text = place && place->line ? read(place->file, &modified) : NULL;
    char *line = text;
    for (uint64_t number = 1; line && number < place->line; number++)
        line = strchr(line, '\n') ? strchr(line, '\n') + 1 : NULL;
    if (!line)
        return NULL;
    g_autofree char *code = g_utf8_make_valid(line, (gssize)strcspn(line, "\n"));
    if (!*g_strstrip(g_strdelimit(code, "\t", ' ')))
        return NULL;
    /* The profile has the time of the user's scripts only. */
    bool is_of_library = routine->form && routine->kind == ROUTINE_LIBRARY;
    bool is_long = g_utf8_strlen(code, -1) > LONGEST_SOURCE_LINE;
    if (is_long)
        *g_utf8_offset_to_pointer(code, LONGEST_SOURCE_LINE) = '\0';
    return g_strdup_printf(
        "%" G_GUINT64_FORMAT " | %s%s%s", place->line, code, is_long ? "..." : "",
        built && modified > built && !is_of_library ? "  (the file is newer than the program)"
                                                    : "");
}

void finding_print(FILE *out, Format format, const Findings *findings, const Finding *finding,
                   ReadSource read)
{
    g_auto(GStrv) lines = finding_lines(findings, finding);
    g_autofree char *source =
        source_line(finding, blamed_routine(finding), blamed_place(finding), read);
    g_autofree char *of_library =
        tells_library_loop(finding)
            ? source_line(finding, finding_owner(finding), finding->place, read)
            : NULL;
    g_autoptr(GPtrArray) shown = g_ptr_array_new();
    g_autofree char *of_scan =
        tells_scan_line(finding) ? source_line(finding, finding->routine, finding->scan_place, read)
                                 : NULL;
    for (char **line = lines; *line; line++) {
        g_ptr_array_add(shown, *line);
        if (of_scan && line > lines && g_str_has_prefix(*line, LANDING_OPENS))
            g_ptr_array_add(shown, of_scan);
    }
    if (of_library)
        g_ptr_array_insert(shown, 2, of_library);
    if (source)
        g_ptr_array_insert(shown, 1, source);
    g_ptr_array_add(shown, NULL);
    paragraph_print(out, format, (char **)shown->pdata);
    fputc('\n', out);
}

void all_clear_print(FILE *out, Format format, const Findings *findings)
{
    g_autofree char *line = findings_all_clear(findings);
    line_print(out, format, "%s", line);
    if (format == AS_TEXT)
        fputc('\n', out);
}

/* The sizes are an example where the profile does not know its own. */
static char *sweep_to_settle(const Findings *findings)
{
    const Sweep *sweep = findings->leads.at[0].sweep;
    double workload = (double)(sweep ? sweep->runs.at[sweep->runs.count - 1].workload
                                     : findings->profile->run.workload);
    bool is_explosive = findings->leads.at[0].growth.fits[0].class == GROWTH_EXPONENTIAL;
    GString *sizes = g_string_new(NULL);
    for (int step = 0; step <= SWEEP_FEWEST_RUNS; step++)
        g_string_append_printf(sizes, step ? ",%.0f" : "%.0f",
                               is_explosive ? (workload ? workload : 4) + step
                                            : ldexp(workload ? workload : 1000, step));
    return g_string_free(sizes, FALSE);
}

char *how_to_settle(const Findings *findings)
{
    g_autofree char *sizes = sweep_to_settle(findings);
    const char *them = findings->leads.count > 1 ? "them" : "it";
    if (findings->sweep)
        return g_strdup_printf("To settle %s, sweep on to larger workloads, such as %s.", them,
                               sizes);
    return g_strdup_printf(
        "To settle %s, make the input grow with {n}: aprof sweep --sizes=%s -- PROGRAM "
        "{n}; or, if it is a file: aprof sweep --shrink FILE -- PROGRAM {file}",
        them, sizes);
}

static void leads_print(FILE *out, Format format, const Findings *findings)
{
    size_t count = findings->leads.count;
    line_print(out, format,
               "Leads, which %s cannot settle:", findings->sweep ? "these sizes" : "one run");
    for (size_t i = 0; i < MIN(count, LEADS_SHOWN); i++) {
        const Finding *lead = &findings->leads.at[i];
        g_auto(GStrv) lines = finding_lines(findings, lead);
        line_print(out, format, "  %s", lines[0]);
        if (tells_library_loop(lead))
            line_print(out, format, "    %s", lines[1]);
        line_print(out, format, "    %s %s", lines[1 + tells_library_loop(lead)],
                   doubt_sentence(lead));
    }
    if (count > LEADS_SHOWN)
        line_print(out, format, "  --format=json has %zu more.", count - LEADS_SHOWN);
    g_autofree char *advice = how_to_settle(findings);
    line_print(out, format, "  %s", advice);
    if (format == AS_TEXT)
        fputc('\n', out);
}

void findings_print(FILE *out, Format format, const Findings *findings, ReadSource read)
{
    LIST_EACH (finding, findings->list)
        finding_print(out, format, findings, finding, read);
    if (!findings->list.count)
        all_clear_print(out, format, findings);
    if (findings->leads.count)
        leads_print(out, format, findings);
}
