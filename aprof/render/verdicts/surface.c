/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "render/verdicts/surface.h"

#include <math.h>

static char *factor_text(Factor factor, const char *name)
{
    static const char *const forms[FACTORS] = {"",        "",      "log *", "*",
                                               "* log *", "*^1.5", "*^2",   "*^3"};
    GString *text = g_string_new(forms[factor]);
    g_string_replace(text, "*", name, 0);
    return g_string_free(text, FALSE);
}

static const char *name_of(const Run *run, size_t axis)
{
    return run->parameters[axis].name ? run->parameters[axis].name : "n";
}

static char *term_text(const Factor *factors, const Run *run)
{
    GString *term = g_string_new(NULL);
    for (size_t axis = 0; axis < MOST_PARAMETERS; axis++) {
        g_autofree char *factor = factor_text(factors[axis], name_of(run, axis));
        g_string_append_printf(term, "%s%s", term->len && *factor ? "·" : "", factor);
    }
    for (size_t axis = 0; axis < MOST_PARAMETERS; axis++)
        if (factors[axis] == FACTOR_INVERSE)
            g_string_append_printf(term, "%s/%s", term->len ? "" : "1", name_of(run, axis));
    return g_string_free(term, FALSE);
}

/* The steepest in the first parameter comes first. */
static char *sum_text(const Surface *surface, const Run *run, bool is_whole)
{
    GString *sum = g_string_new(NULL);
    for (size_t i = (size_t)FACTORS * FACTORS; i--;) {
        const Factor factors[] = {i / FACTORS, i % FACTORS};
        double coefficient = surface->coefficients[factors[0]][factors[1]];
        if (is_whole ? !coefficient : !surface_is_led_by(surface, factors[0], factors[1]))
            continue;
        g_autofree char *term = term_text(factors, run), *size = text_number(fabs(coefficient), 4);
        g_string_append(sum, coefficient < 0 ? (sum->len ? " - " : "-") : sum->len ? " + " : "");
        g_string_append_printf(sum, "%s%s%s", is_whole ? size : "", is_whole && *term ? " " : "",
                               term);
    }
    return g_string_free(g_string_append(sum, sum->len ? "" : is_whole ? "0" : "1"), FALSE);
}

char *surface_text(const Surface *surface, const Run *run)
{
    return surface->reason ? NULL : sum_text(surface, run, false);
}

json_t *surface_growth_json(const Surface *surface, const Run *run)
{
    return surface->reason ? json_array()
                           : json_pack("[o]", json_text_take(surface_text(surface, run)));
}

json_t *surface_fit_json(const Surface *surface, const Run *run)
{
    if (surface->reason)
        return json_pack("{ss}", "reason", surface->reason);
    return json_pack("{so so}", "formula", json_text_take(sum_text(surface, run, true)), "error",
                     json_figure(surface->error));
}

json_t *workload_json(const Run *run, Workload workload)
{
    if (!run->parameters[1].name)
        return json_rounded(workload.values[0]);
    json_t *both = json_object();
    for (size_t axis = 0; axis < MOST_PARAMETERS; axis++) {
        g_autofree char *name = g_utf8_make_valid(run->parameters[axis].name, -1);
        json_object_set_new(both, name, json_rounded(workload.values[axis]));
    }
    return both;
}
