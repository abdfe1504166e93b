/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "render/text/prediction.h"

#include "render/verdicts/growth.h"

#include <math.h>

json_t *prediction_json(const Prediction *prediction, const char *axis, uint64_t n)
{
    return json_pack("{so so so so so so}", axis, json_count(n), "cost",
                     json_rounded(prediction->cost), "low", json_rounded(floor(prediction->low)),
                     "high", json_rounded(ceil(prediction->high)), "growth",
                     growth_json(&prediction->growth), "fit", fit_json(&prediction->growth));
}

static bool is_at_ceiling(const json_t *row, const char *key)
{
    return json_number_value(json_object_get(row, key)) >= PREDICTION_CEILING;
}

static void print_sentence(FILE *out, Format format, const char *subject, const Run *run,
                           const json_t *row, const char *axis)
{
    g_autofree char *n = json_count_text(row, axis), *cost = json_count_text(row, "cost");
    g_autofree char *low = json_count_text(row, "low"), *high = json_count_text(row, "high");
    const char *unit = text_cost_unit(run);
    g_autofree char *amount =
        is_at_ceiling(row, "cost")
            ? g_strdup_printf("more than %s %s: it would never end", low, unit)
        : is_at_ceiling(row, "high")
            ? g_strdup_printf("about %s %s (%s or more)", cost, unit, low)
            : g_strdup_printf("about %s %s (%s to %s)", cost, unit, low, high);
    line_print(out, format, "At %s %s, expect %s%s to cost %s.", axis, n,
               g_str_equal(axis, "size") ? "the costliest call of " : "", subject, amount);
}

void predictions_print(FILE *out, Format format, const char *subject, const Run *run,
                       const json_t *rows)
{
    const json_t *last = json_array_get(rows, json_array_size(rows) - 1);
    const char *axis = json_object_get(last, "size") ? "size" : "workload";
    const Column columns[] = {
        {axis, g_str_equal(axis, "size") ? "Input size" : "Workload", SHOW_COUNT},
        {"cost", "Cost", SHOW_COUNT},
        {"low", "Low", SHOW_COUNT},
        {"high", "High", SHOW_COUNT},
        {0},
    };
    if (format == AS_JSON && json_array_size(rows) == 1)
        json_print(out, last);
    else if (format != AS_TEXT)
        table_print(out, format, columns, rows);
    for (size_t i = 0; format == AS_TEXT && i < json_array_size(rows); i++)
        print_sentence(out, format, subject, run, json_array_get(rows, i), axis);

    const json_t *fit = json_object_get(last, "fit"), *classes = json_object_get(last, "growth");
    g_autofree char *least = json_count_text(fit, "min_size");
    g_autofree char *most = json_count_text(fit, "max_size");
    const char *other = json_string_value(json_array_get(classes, 1));
    line_print(out, format, "This rests on growth as %s%s%s, seen at %ss from %s to %s.",
               json_string_value(json_array_get(classes, 0)), other ? " or " : "",
               other ? other : "", axis, least, most);
}
