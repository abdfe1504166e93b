/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "render/stretch/report.h"

#include "render/text/caveats.h"
#include "render/verdicts/findings.h"

#include <math.h>

static double bytes_at(const Shape *shape, double n)
{
    return (double)shape->sample->bytes + n * (double)shape_step(shape);
}

static void add_line(json_t *row, char *sentence)
{
    const char *before = json_string_value(json_object_get(row, "text"));
    json_object_set_new(
        row, "text",
        json_text_take(g_strconcat(before ? before : "", before ? "\n" : "", sentence, NULL)));
    g_free(sentence);
}

/* Takes the command. */
static void add_shape(json_t *row, const Shape *shape, char *command)
{
    g_autofree char *text = shape_text(shape), *words = shape_in_words(shape);
    json_object_update_new(row, json_pack("{so so so}", "shape", json_text(text), "sample",
                                          json_text(shape->sample->path), "command",
                                          json_text_take(command)));
    add_line(row, shape_sentence(words, shape->sample->path));
}

static char *native_sentence(const Discovery *discovery)
{
    static const double SCATTER = 1.1; /* of a size that is rounded */
    static const char *const endings[] = {[RUN_CRASHED] = "crashes",
                                          [RUN_OUT_OF_TIME] = "passes the time limit",
                                          [RUN_OUT_OF_MEMORY] = "passes the memory limit"};
    const Ladder *ladder = &discovery->ladder;
    const Timing *top = ladder_top(ladder), *fault = ladder_fault(ladder);
    g_autofree char *seconds = text_number(fmax(0, top->seconds), 2),
                    *n = text_count((double)top->n);
    g_autofree char *took = g_strdup_printf("it took %s s %s n = %s", seconds,
                                            top->ending == RUN_REFUSED ? "to refuse" : "at", n);
    g_autofree char *second = text_count(discovery->one_second);
    g_autofree char *bytes = text_bytes(bytes_at(&ladder->shape, discovery->one_second));
    if (discovery->one_second)
        return g_strdup_printf("A native run %s one second at about n = %s (%s); %s.",
                               discovery->one_second > SCATTER * (double)top->n ? "should pass"
                                                                                : "passes",
                               second, bytes, took);
    g_autofree char *limit = text_count(fault ? (double)fault->n : 0);
    if (fault)
        return g_strdup_printf(
            "A native run was not seen to pass one second: %s, and %s at n = %s.", took,
            endings[fault->ending], limit);
    return g_strdup_printf("A native run was not seen to pass one second: %s.", took);
}

static char *discovery_command(const Discovery *discovery, const Invocation *invocation)
{
    g_autoptr(GString) sizes = g_string_new("--sizes="), statuses = g_string_new(NULL);
    LIST_EACH (run, discovery->version.sweep->runs)
        g_string_append_printf(sizes, "%s%" G_GUINT64_FORMAT,
                               run > discovery->version.sweep->runs.at ? "," : "", run->workload);
    for (size_t status = 1; status < COUNT_OF(discovery->statuses); status++)
        if (discovery->statuses[status])
            g_string_append_printf(statuses, "%s%zu", statuses->len ? "," : "--ok-status=", status);
    return shape_command(&discovery->ladder.shape,
                         (const char *[]){sizes->str, statuses->len ? statuses->str : NULL, NULL},
                         invocation);
}

void discovery_describe(const Discovery *discovery, const Invocation *invocation, Profile *profile)
{
    g_autofree char *words = shape_in_words(&discovery->ladder.shape);
    g_autofree char *timing = native_sentence(discovery);
    g_autofree char *command = discovery_command(discovery, invocation);
    profile->run.shape = (InputShape){words, discovery->ladder.shape.sample->path, timing, command,
                                      ladder_levels_off(&discovery->ladder)};
    profile_keep_run_texts(profile);
}

static void add_discovery(json_t *row, const Discovery *discovery, const Invocation *invocation)
{
    const Shape *shape = &discovery->ladder.shape;
    char *hint = caveat_on_interpreter(discovery->findings.profile);
    if (hint)
        add_line(row, hint);
    add_shape(row, shape, discovery_command(discovery, invocation));
    add_line(row, native_sentence(discovery));
    json_t *files = json_array();
    for (size_t i = 0; i < discovery->files->len; i++)
        json_array_append_new(files, json_text(discovery->files->pdata[i]));
    double n = discovery->one_second ? discovery->one_second : NAN;
    json_object_update_new(row,
                           json_pack("{so so so so}", "one_second_n", json_rounded(n),
                                     "one_second_bytes", json_rounded(bytes_at(shape, n)), "inputs",
                                     files, "profiles", json_text(discovery->folder)));
    if (discovery->files->len)
        add_line(row, g_strdup_printf("Its inputs are kept, from %s to %s, and its profiles in %s.",
                                      (char *)discovery->files->pdata[0],
                                      (char *)discovery->files->pdata[discovery->files->len - 1],
                                      discovery->folder));
}

static json_t *discoveries_json(const Outcome *outcome, bool leads, const Invocation *invocation)
{
    json_t *all = json_array();
    LIST_EACH (discovery, outcome->discoveries) {
        const Findings *findings = &discovery->findings;
        json_t *rows = findings_json(findings, leads ? &findings->leads : &findings->list);
        for (size_t i = 0; i < json_array_size(rows); i++)
            add_discovery(json_array_get(rows, i), discovery, invocation);
        json_array_extend(all, rows);
        json_decref(rows);
    }
    return all;
}

static json_t *fault_json(const Fault *fault, const Invocation *invocation)
{
    static const char *const kinds[] = {
        [RUN_CRASHED] = "crash", [RUN_OUT_OF_TIME] = "hang", [RUN_OUT_OF_MEMORY] = "memory"};
    static const char *const titles[] = {[RUN_CRASHED] = "A crash",
                                         [RUN_OUT_OF_TIME] = "A hang",
                                         [RUN_OUT_OF_MEMORY] = "Probably out of memory"};
    const Timing *timing = &fault->timing;
    json_t *row =
        json_pack("{ss so so so so}", "kind", kinds[timing->ending], "signal",
                  timing->ending == RUN_CRASHED ? json_integer(timing->code) : json_null(), "n",
                  json_count(timing->n), "shapes", json_count(fault->shapes), "input",
                  json_text(fault->file));
    g_autofree char *n = text_count((double)timing->n),
                    *bytes = text_bytes(bytes_at(&fault->shape, (double)timing->n));
    g_autofree char *sizes = g_strdup_printf("--sizes=%" G_GUINT64_FORMAT, timing->n);
    add_line(row, g_strdup_printf("%s at n = %s (%s): %s %s", titles[timing->ending], n, bytes,
                                  invocation->program[0], fault->how));
    g_autofree char *memory = g_strdup_printf("--memory=%zu", invocation->memory >> 20);
    const char *limit = timing->ending == RUN_OUT_OF_MEMORY ? memory
                        : timing->ending == RUN_OUT_OF_TIME ? "--timeout=10"
                                                            : NULL;
    if (timing->ending == RUN_OUT_OF_MEMORY)
        add_line(row, g_strdup_printf("It failed with a quarter or more of %s in use; a higher "
                                      "limit tells whether that was the cause.",
                                      memory));
    add_shape(row, &fault->shape,
              shape_command(&fault->shape, (const char *[]){sizes, "--out-dir=crash", limit, NULL},
                            invocation));
    if (fault->shapes > 1)
        add_line(row, g_strdup_printf("In all, %zu shapes did that, perhaps for different causes.",
                                      fault->shapes));
    add_line(row, fault->file ? g_strdup_printf("Its input is kept as %s.", fault->file)
                              : g_strdup("This command writes its input in the folder crash."));
    return row;
}

static json_t *faults_json(const Outcome *outcome, const Invocation *invocation)
{
    json_t *all = json_array();
    LIST_EACH (fault, outcome->faults)
        json_array_append_new(all, fault_json(fault, invocation));
    return all;
}

static void print_rows(FILE *out, Format format, const json_t *rows)
{
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        g_auto(GStrv) lines = g_strsplit(json_string_value(json_object_get(row, "text")), "\n", -1);
        paragraph_print(out, format, lines);
        /* The command is escaped for a shell, and so holds nothing that a terminal would obey. */
        fprintf(out, "%s%s\n\n", format == AS_TEXT ? "  " : "\nTo repeat it:\n\n    ",
                json_string_value(json_object_get(row, "command")));
    }
}

static void print_summary(FILE *out, Format format, const Outcome *outcome)
{
    static const char *const endings[] = {[ENDED_AT_BUDGET] = "",
                                          [ENDED_BY_SIGNAL] = ", until interrupted",
                                          [ENDED_WITH_ALL_TRIED] =
                                              ", which were all that the samples gave"};
    g_autofree char *shapes = text_count((double)outcome->shapes),
                    *accepted = text_count((double)outcome->accepted);
    size_t findings = outcome_findings(outcome);
    g_autofree char *found =
        findings ? g_strdup_printf("%zu finding%s", findings, findings > 1 ? "s" : "")
                 : g_strdup("No findings");
    line_print(out, format, "%s from %s shapes in %.0f s%s; the program accepted %s of them.",
               found, shapes, outcome->seconds, endings[outcome->ending], accepted);
    if (outcome->unprofiled)
        line_print(out, format, "There was no time to profile %zu that looked slow%s.",
                   outcome->unprofiled, findings ? ", perhaps for these same causes" : "");
    line_print(out, format,
               "That proves nothing about other shapes: try a larger --budget, another --seed, or "
               "samples that use more of the format.");
}

void stretch_print_rest(FILE *out, Format format, const Outcome *outcome,
                        const Invocation *invocation)
{
    g_autoptr(json_t) leads = discoveries_json(outcome, true, invocation);
    g_autoptr(json_t) faults = faults_json(outcome, invocation);
    print_rows(out, format, leads);
    print_rows(out, format, faults);
    print_summary(out, format, outcome);
}

void stretch_print(FILE *out, Format format, const Outcome *outcome, const Invocation *invocation)
{
    static const char *const endings[] = {"budget", "signal", "exhausted"};
    g_autoptr(json_t) findings = discoveries_json(outcome, false, invocation);
    if (format == AS_JSON) {
        g_autoptr(json_t) whole = json_pack(
            "{sO so so so so so so so so ss}", "findings", findings, "leads",
            discoveries_json(outcome, true, invocation), "crashes",
            faults_json(outcome, invocation), "shapes", json_count(outcome->shapes), "accepted",
            json_count(outcome->accepted), "unprofiled", json_count(outcome->unprofiled), "runs",
            json_count(outcome->runs), "seconds", json_figure(outcome->seconds), "seed",
            json_count(outcome->seed), "ended", endings[outcome->ending]);
        json_print(out, whole);
    } else if (format_is_rows_only(format)) {
        const Column columns[] = {{"location", NULL, SHOW_TEXT}, {"caller", NULL, SHOW_TEXT},
                                  {"routine", NULL, SHOW_TEXT},  {"growth", NULL, SHOW_TEXT},
                                  {"shape", NULL, SHOW_TEXT},    {"one_second_n", NULL, SHOW_COUNT},
                                  {"command", NULL, SHOW_TEXT},  {0}};
        table_print(out, format, columns, findings);
    } else {
        print_rows(out, format, findings);
        stretch_print_rest(out, format, outcome, invocation);
    }
}
