/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "render/verdicts/growth.h"

#include <math.h>

char *growth_text(const Growth *growth)
{
    if (growth->count == 2)
        return g_strconcat(growth_names[growth->fits[0].class], " or ",
                           growth_names[growth->fits[1].class], NULL);
    return g_strdup(growth->count ? growth_names[growth->fits[0].class] : "");
}

static void add_term(GString *formula, double coefficient, const char *term)
{
    if (coefficient == 0)
        return;
    const char *sign = coefficient < 0 ? (formula->len ? " - " : "-") : (formula->len ? " + " : "");
    g_autofree char *size = text_number(fabs(coefficient), 4);
    g_string_append_printf(formula, "%s%s%s%s", sign, size, *term ? " " : "", term);
}

char *fit_formula(const Fit *fit)
{
    GString *formula = g_string_new(NULL);
    g_autofree char *power = text_power_of(fit->base), *factor = g_strconcat("* ", power, NULL);
    add_term(formula, fit->leading,
             fit->class == GROWTH_EXPONENTIAL ? factor : growth_names[fit->class]);
    add_term(formula, fit->linear, "n");
    if (!formula->len || fabs(fit->constant) >= 0.5)
        add_term(formula, round(fit->constant), "");
    return g_string_free(formula, FALSE);
}

json_t *growth_json(const Growth *growth)
{
    json_t *classes = json_array();
    for (size_t i = 0; i < growth->count; i++)
        json_array_append_new(classes, json_string(growth_names[growth->fits[i].class]));
    return classes;
}

json_t *fit_json(const Growth *growth)
{
    if (!growth->count)
        return json_pack("{ss}", "reason", growth->reason);
    const Fit *fit = &growth->fits[0];
    json_t *coefficients =
        json_pack("{so so so}", "constant", json_figure(fit->constant), "linear",
                  json_figure(fit->linear), "leading", json_figure(fit->leading));
    if (fit->class == GROWTH_EXPONENTIAL)
        json_object_set_new(coefficients, "base", json_figure(fit->base));
    return json_pack("{so so so so so so}", "formula", json_text_take(fit_formula(fit)),
                     "coefficients", coefficients, "error", json_figure(fit->error), "points",
                     json_count(growth->points), "min_size", json_rounded(growth->min_size),
                     "max_size", json_rounded(growth->max_size));
}
