/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/launch/parameters.h"

#include "cli/support/command.h"

#include <string.h>

enum { MOST_VALUES = 100 };

typedef struct {
    const char *name;
    GArray *values; /* rising */
} Axis;

typedef LIST(Axis) Axes;

static int rising(const void *a, const void *b)
{
    return compare_numbers(*(const uint64_t *)a, *(const uint64_t *)b);
}

static uint64_t value_of(const Axis *axis, size_t index)
{
    return g_array_index(axis->values, uint64_t, index);
}

static void add_axis(Axes *axes, const char *text)
{
    g_auto(GStrv) halves = g_strsplit(text, "=", 2);
    if (!*text || !halves[1] ||
        !g_regex_match_simple("^(?!file$)[A-Za-z_]\\w{0,31}\\z", g_strstrip(halves[0]), G_REGEX_RAW,
                              0))
        fail("--param takes a short name other than file, and its values, as in --param "
             "n=1000,2000,4000,8000; not '%s'",
             text);
    Axis axis = {g_intern_string(halves[0]), option_counts("param", halves[1])};
    g_array_sort(axis.values, rising);
    if (axis.values->len > MOST_VALUES)
        fail("%s has more values than the limit of %d", axis.name, MOST_VALUES);
    for (size_t i = 1; i < axis.values->len; i++)
        if (value_of(&axis, i) == value_of(&axis, i - 1))
            fail("%s has the value %" G_GUINT64_FORMAT " twice; give each once", axis.name,
                 value_of(&axis, i));
    LIST_EACH (known, *axes)
        if (known->name == axis.name)
            fail("the parameter %s is given twice (--sizes gives n)", axis.name);
    LIST_PUSH(*axes, axis);
}

/* The two lines through the largest run show how each parameter acts, where a product is plainest.
 * The smallest run tells a product from a sum, and with the next to largest it shows
 * how the cost goes when both grow. */
static bool is_needed(size_t i, size_t last_i, size_t k, size_t last_k)
{
    return i == last_i || k == last_k || (!i && !k) || (i == last_i - 1 && k == last_k - 1);
}

static Trials grid_of(const Axis *first, const Axis *second)
{
    Trials trials = {0};
    for (size_t i = 0; i < first->values->len; i++) {
        for (size_t k = 0; k < second->values->len; k++) {
            if (!is_needed(i, first->values->len - 1, k, second->values->len - 1))
                continue;
            Trial trial = {.parameters = {{first->name, value_of(first, i)},
                                          {second->name, value_of(second, k)}}};
            trial.label =
                g_strdup_printf("%s=%" G_GUINT64_FORMAT ",%s=%" G_GUINT64_FORMAT, first->name,
                                value_of(first, i), second->name, value_of(second, k));
            LIST_PUSH(trials, trial);
        }
    }
    return trials;
}

Trials trials_of_parameters(char *const *texts, const char *sizes, Recipe *recipe)
{
    Axes axes = {0};
    g_autofree char *as_n = sizes ? g_strconcat("n=", sizes, NULL) : NULL;
    if (as_n)
        add_axis(&axes, as_n);
    for (; *texts; texts++)
        add_axis(&axes, *texts);
    const Axis *varying[MOST_PARAMETERS] = {0};
    LIST_EACH (axis, axes) {
        if (axis->values->len == 1)
            LIST_PUSH(recipe->constants, (Parameter){axis->name, value_of(axis, 0)});
        else if (varying[1])
            fail("at most two parameters can vary; give %s one value", axis->name);
        else
            varying[varying[0] != NULL] = axis;
    }
    Trials trials = varying[1] ? grid_of(varying[0], varying[1]) : (Trials){0};
    for (size_t i = 0; varying[0] && !varying[1] && i < varying[0]->values->len; i++)
        LIST_PUSH(trials,
                  (Trial){value_of(varying[0], i),
                          {{varying[0]->name, value_of(varying[0], i)}},
                          .label = g_strdup_printf("%s=%" G_GUINT64_FORMAT, varying[0]->name,
                                                   value_of(varying[0], i))});
    LIST_EACH (axis, axes)
        g_array_unref(axis->values);
    LIST_FREE(axes);
    return trials;
}
