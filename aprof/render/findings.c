/* The part of verdict.h that describes findings. */
#include "render/verdict.h"

GStrv finding_lines(G_GNUC_UNUSED const Findings *findings, const Finding *finding)
{
    g_autofree char *name = text_short_name(finding_owner(finding)->name);
    g_autofree char *growth = growth_text(&finding->growth);
    g_autofree char *share = text_share(finding->share);
    GStrv lines = g_new0(char *, 2);
    lines[0] = g_strdup_printf("In %s: %s, %s of this run", name, growth, share);
    return lines;
}

char *findings_all_clear(const Findings *findings)
{
    return g_strdup_printf("No findings; %zu dear routines could not be judged.",
                           findings->unjudged.count);
}

static json_t *name_json(const Routine *routine)
{
    return json_text(routine ? routine->name : NULL);
}

json_t *findings_json(const Findings *findings)
{
    json_t *all = json_array();
    LIST_EACH (finding, findings->list) {
        g_auto(GStrv) lines = finding_lines(findings, finding);
        json_array_append_new(
            all, json_pack(
                     "{ss so so so so so so so}", "kind", finding_kind_names[finding->kind],
                     "routine", name_json(finding->routine), "caller", name_json(finding->caller),
                     "location", json_text_take(text_place(finding->place)), "entry",
                     name_json(finding->entry), "growth", growth_json(&finding->growth), "share",
                     json_figure(finding->share), "text", json_text_take(g_strjoinv("\n", lines))));
    }
    return all;
}

void finding_print(FILE *out, Format format, const Findings *findings, const Finding *finding)
{
    g_auto(GStrv) lines = finding_lines(findings, finding);
    for (char **line = lines; *line; line++) {
        g_autofree char *shown = (format == AS_TEXT ? text_for_terminal : text_for_markdown)(*line);
        if (format == AS_TEXT)
            fprintf(out, line == lines ? "%s\n" : "  %s\n", shown);
        else
            fprintf(out, line == lines ? "**%s**\n\n" : "- %s\n", shown);
    }
    fputc('\n', out);
}

void findings_print(FILE *out, Format format, const Findings *findings)
{
    LIST_EACH (finding, findings->list)
        finding_print(out, format, findings, finding);
    if (!findings->list.count) {
        g_autofree char *line = findings_all_clear(findings);
        line_print(out, format, "%s", line);
        if (format == AS_TEXT)
            fputc('\n', out);
    }
}
