/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "render/text/prediction.h"

#include "analysis/forecast/seconds.h"
#include "analysis/growth/measures.h"
#include "render/verdicts/growth.h"
#include "render/verdicts/surface.h"

#include <math.h>

static const struct {
    const char *key, *words;
    double seconds;
} milestones[] = {{"second", "a second", 1}, {"minute", "a minute", 60}, {"hour", "an hour", 3600}};

static const struct {
    const char *name, *sentence;
} trends[] = {
    [TIME_FOLLOWS] = {"follows", NULL},
    [TIME_TOO_SHORT] = {"too-short", "The runs differ too little in time to price an instruction, "
                                     "so the range is wide; time larger sizes."},
    [TIME_OUTGROWS] = {"outgrows", "The time outgrows the instructions, as it does with cache "
                                   "misses, so the range is wider."},
    [TIME_IN_KERNEL] = {"kernel", "The time outgrows the instructions, and follows the system "
                                  "calls, I/O or memory; so the range is wider."},
    [TIME_WAITS] =
        {"waits",
         "The time outgrows the instructions, and most of it is waiting; so the range is wider."},
    [TIME_OF_ITS_OWN] = {"apart", "The time does not follow the instructions, as with several "
                                  "threads, so it is predicted from the times alone."},
};

static bool is_of_grid(const Question *question)
{
    return question->sweep && question->sweep->grid.count;
}

static const char *axis_of(const Question *question)
{
    return question->sweep ? "workload" : "size";
}

/* Two parameters keep the proportion that was asked for. */
static json_t *passing_json(const Question *question, Forecast forecast, Workload at, double limit)
{
    Workload found;
    bool passes =
        forecast_passing(forecast, forecast == forecast_seconds ? question->timed : question->sweep,
                         question->routine, at, limit, &found);
    return passes ? workload_json(question->run, found) : json_null();
}

static void add_seconds(json_t *row, const Question *question, Workload at)
{
    Prediction seconds = forecast_seconds(question->timed, question->routine, at);
    if (seconds.refusal) {
        json_object_set_new(row, "no_seconds", json_string(seconds.refusal));
        return;
    }
    json_t *passes = json_object();
    for (size_t i = 0; i < COUNT_OF(milestones); i++)
        json_object_set_new(passes, milestones[i].key,
                            passing_json(question, forecast_seconds, at, milestones[i].seconds));
    json_object_update_new(row, json_pack("{so so so ss so}", "seconds", json_figure(seconds.cost),
                                          "seconds_low", json_figure(seconds.low), "seconds_high",
                                          json_figure(seconds.high), "time_trend",
                                          trends[time_trend(question->timed, at)].name, "passes",
                                          passes));
}

static json_t *row_of(const Question *question, const Answer *answer)
{
    const Prediction *prediction = &answer->prediction;
    const Run *run = question->run;
    bool grid = is_of_grid(question), by_surface = !prediction->growth.count;
    Surface surface = grid         ? surface_of(question->sweep, question->routine, COST_CUMULATIVE)
                      : by_surface ? surface_falling(question->sweep, question->routine)
                                   : (Surface){0};
    json_t *row = json_pack(
        "{so so so so so so so}", axis_of(question),
        grid ? workload_json(run, answer->at) : json_rounded(answer->at.values[0]), "cost",
        json_rounded(prediction->cost), "low", json_rounded(floor(prediction->low)), "high",
        json_rounded(ceil(prediction->high)), "growth",
        by_surface ? surface_growth_json(&surface, run) : growth_json(&prediction->growth), "fit",
        by_surface ? surface_fit_json(&surface, run) : fit_json(&prediction->growth), "measure",
        json_text(measure_name(run)));
    if (question->timed)
        add_seconds(row, question, answer->at);
    if (question->memory)
        json_object_update_new(
            row, json_pack("{so so so}", "memory", json_rounded(question->memory), "runs_out",
                           passing_json(question, forecast_cost, answer->at, question->memory),
                           "runs_out_low",
                           passing_json(question, forecast_high, answer->at, question->memory)));
    return row;
}

static double number_at(const json_t *row, const char *key)
{
    return json_number_value(json_object_get(row, key));
}

/* From what workload_json() made. */
static char *workload_text(const Run *run, const json_t *workload)
{
    double values[MOST_PARAMETERS] = {json_number_value(workload)};
    size_t axis = 0;
    for (void *at = json_object_iter((json_t *)workload); at;
         at = json_object_iter_next((json_t *)workload, at))
        values[axis++] = json_number_value(json_object_iter_value(at));
    return text_workload(run, values);
}

static char *amount_text(const Run *run, const json_t *row)
{
    g_autofree char *cost = json_count_text(row, "cost"), *low = json_count_text(row, "low"),
                    *high = json_count_text(row, "high");
    const char *unit = text_cost_unit(run);
    if (number_at(row, "cost") >= PREDICTION_CEILING)
        return g_strdup_printf("more than %s %s: it would never end", low, unit);
    if (number_at(row, "high") >= PREDICTION_CEILING)
        return g_strdup_printf("about %s %s (%s or more)", cost, unit, low);
    return g_strdup_printf("about %s %s (%s to %s)", cost, unit, low, high);
}

static void print_answer(FILE *out, const Question *question, const json_t *row)
{
    g_autofree char *size = json_count_text(row, "size"), *amount = amount_text(question->run, row);
    g_autofree char *at = question->sweep
                              ? workload_text(question->run, json_object_get(row, "workload"))
                              : g_strconcat("size ", size, NULL);
    line_print(out, AS_TEXT, "At %s, expect %s%s to cost %s.", at,
               question->sweep ? "" : "the costliest call of ", question->subject, amount);
    if (!json_object_get(row, "seconds") || number_at(row, "cost") >= PREDICTION_CEILING)
        return;
    g_autofree char *seconds = text_seconds(number_at(row, "seconds")),
                    *low = text_seconds(number_at(row, "seconds_low")),
                    *high = text_seconds(number_at(row, "seconds_high"));
    line_print(out, AS_TEXT, "  That takes about %s (%s to %s) on the machine that was timed.",
               seconds, low, high);
}

static void print_limits(FILE *out, Format format, const Question *question, const json_t *row)
{
    g_autoptr(GString) list = g_string_new(NULL);
    for (size_t i = 0; i < COUNT_OF(milestones); i++) {
        const json_t *workload = json_object_get(json_object_get(row, "passes"), milestones[i].key);
        g_autofree char *at =
            workload && !json_is_null(workload) ? workload_text(question->run, workload) : NULL;
        if (at)
            g_string_append_printf(list, "%s%s at %s", list->len ? "; " : "", milestones[i].words,
                                   at);
    }
    if (list->len)
        line_print(out, format, "It passes %s.", list->str);
    for (size_t i = 0; i < COUNT_OF(trends); i++)
        if (trends[i].sentence &&
            !g_strcmp0(trends[i].name, json_string_value(json_object_get(row, "time_trend"))))
            line_print(out, format, "%s", trends[i].sentence);
    if (json_object_get(row, "no_seconds"))
        line_print(out, format, "There are no seconds: %s.",
                   json_string_value(json_object_get(row, "no_seconds")));
    const json_t *end = json_object_get(row, "runs_out");
    g_autofree char *memory = text_bytes(question->memory),
                    *at = end && !json_is_null(end) ? workload_text(question->run, end) : NULL;
    g_autofree char *early =
        at ? workload_text(question->run, json_object_get(row, "runs_out_low")) : NULL;
    if (at)
        line_print(
            out, format,
            "Memory of %s runs out at about %s, or as early as %s; --memory=MIB sets another size.",
            memory, at, early);
    else if (end)
        line_print(out, format, "At this rate, memory of %s never runs out.", memory);
}

static void print_basis(FILE *out, Format format, const Question *question, const json_t *row)
{
    const json_t *fit = json_object_get(row, "fit"), *classes = json_object_get(row, "growth");
    const char *likelier = json_string_value(json_array_get(classes, 0)),
               *other = json_string_value(json_array_get(classes, 1));
    if (!json_object_get(fit, "points")) {
        line_print(out, format, "This rests on growth as %s, seen in %zu runs.", likelier,
                   sweep_all(question->sweep)->count);
        return;
    }
    g_autofree char *least = json_count_text(fit, "min_size"),
                    *most = json_count_text(fit, "max_size");
    line_print(out, format, "This rests on growth as %s%s%s, seen at %ss from %s to %s.", likelier,
               other ? " or " : "", other ? other : "", axis_of(question), least, most);
}

static void print_table(FILE *out, Format format, const Question *question, const json_t *rows)
{
    const Column columns[] = {
        {axis_of(question), question->sweep ? "Workload" : "Input size",
         is_of_grid(question) ? SHOW_TEXT : SHOW_COUNT},
        {"cost", "Cost", SHOW_COUNT},
        {"low", "Low", SHOW_COUNT},
        {"high", "High", SHOW_COUNT},
        {question->timed ? "seconds" : NULL, "Seconds", SHOW_NUMBER},
        {"seconds_low", "At least", SHOW_NUMBER},
        {"seconds_high", "At most", SHOW_NUMBER},
        {0},
    };
    g_autoptr(json_t) shown = json_deep_copy(rows);
    json_t *only = json_array_get(shown, 0);
    if (is_of_grid(question))
        json_object_set_new(
            only, "workload",
            json_text_take(workload_text(question->run, json_object_get(only, "workload"))));
    table_print(out, format, columns, shown);
}

void predictions_print(FILE *out, Format format, const Question *question, const Answer *answers,
                       size_t count)
{
    g_autoptr(json_t) rows = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(rows, row_of(question, &answers[i]));
    const json_t *last = json_array_get(rows, count - 1);
    if (format == AS_JSON && count == 1)
        json_print(out, last);
    else if (format != AS_TEXT)
        print_table(out, format, question, rows);
    for (size_t i = 0; format == AS_TEXT && i < count; i++)
        print_answer(out, question, json_array_get(rows, i));
    print_limits(out, format, question, last);
    print_basis(out, format, question, last);
}
