/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/launch/recipe.h"

#include "cli/launch/launch.h"
#include "cli/support/fail.h"

#include <string.h>

/* Those that vary come first. */
static Parameters numbers_of(const Recipe *recipe, Filling filling)
{
    Parameters numbers = {0};
    for (size_t i = 0; filling.parameters && i < MOST_PARAMETERS && filling.parameters[i].name; i++)
        LIST_PUSH(numbers, filling.parameters[i]);
    if (!numbers.count)
        LIST_PUSH(numbers, (Parameter){"n", filling.n});
    LIST_EACH (constant, recipe->constants)
        LIST_PUSH(numbers, *constant);
    return numbers;
}

/* A file's name goes in last, so that braces in it stay as they are. */
static char *fill(const Recipe *recipe, const char *text, Filling filling, bool for_shell)
{
    if (!text)
        return NULL;
    GString *filled = g_string_new(text);
    Parameters numbers = numbers_of(recipe, filling);
    LIST_EACH (number, numbers) {
        g_autofree char *placeholder = g_strdup_printf("{%s}", number->name),
                        *value = g_strdup_printf("%" G_GUINT64_FORMAT, number->value);
        g_string_replace(filled, placeholder, value, 0);
    }
    LIST_FREE(numbers);
    if (filling.file) {
        g_autofree char *quoted = g_shell_quote(filling.file);
        g_string_replace(filled, "{file}", for_shell ? quoted : filling.file, 0);
    }
    return g_string_free(filled, FALSE);
}

GStrv recipe_fill(const Recipe *recipe, char *const *words, Filling filling)
{
    GStrv filled = g_new0(char *, g_strv_length((char **)words) + 1);
    for (size_t i = 0; words[i]; i++)
        filled[i] = fill(recipe, words[i], filling, false);
    return filled;
}

/* A shell's ${name} and Valgrind's %q{NAME} are not meant for us. */
static void warn_of_strays(const char *text, char *const *known)
{
    g_autoptr(GRegex) braces =
        g_regex_new("(?<![$@%]|%q)\\{[A-Za-z_][\\w:-]*\\}", G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_autofree char *list = g_strjoinv(" and ", (char **)known);
    for (g_regex_match(braces, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *name = g_match_info_fetch(match, 0);
        if (!g_strv_contains((const char *const *)known, name))
            warn("%s is passed on as it is: the only placeholder%s %s", name,
                 known[1] ? "s are" : " is", list);
    }
}

static void check_placeholders(const Recipe *recipe, Filling one)
{
    g_autofree char *words = g_strjoinv(" ", recipe->program),
                    *launcher = recipe->launcher ? g_strjoinv(" ", recipe->launcher) : g_strdup("");
    g_autofree char *all = g_strjoin(" ", launcher, words, recipe->prepare ? recipe->prepare : "",
                                     recipe->input, NULL);
    Parameters numbers = numbers_of(recipe, one);
    g_autoptr(GStrvBuilder) placeholders = g_strv_builder_new();
    LIST_EACH (number, numbers) {
        g_autofree char *placeholder = g_strdup_printf("{%s}", number->name);
        g_strv_builder_add(placeholders, placeholder);
    }
    if (one.file)
        g_strv_builder_add(placeholders, "{file}");
    g_auto(GStrv) known = g_strv_builder_end(placeholders);
    warn_of_strays(all, known);
    if (one.file && !strstr(all, "{file}"))
        fail("every run would be the same: put {file} in the program's arguments, or add "
             "--stdin={file}");
    for (size_t i = 0; !one.file && i < numbers.count - recipe->constants.count; i++)
        if (!strstr(all, known[i]))
            fail("every run would be the same: put %s in the program's arguments, or in --stdin or "
                 "--prepare",
                 known[i]);
    LIST_FREE(numbers);
}

void recipe_check(const Recipe *recipe, Filling one)
{
    check_placeholders(recipe, one);
    g_autofree char *first = fill(recipe, recipe->program[0], one, false);
    launch_check(recipe->options, recipe->prepare && strchr(first, '/') ? NULL : first);
    g_autofree char *launcher =
        recipe->launcher ? fill(recipe, recipe->launcher[0], one, false) : NULL;
    g_autofree char *found = launcher ? g_find_program_in_path(launcher) : NULL;
    if (launcher && !found)
        fail("cannot run the launcher %s: no such program", launcher);
}

Job recipe_job(const Recipe *recipe, Filling filling)
{
    return (Job){.prepare = fill(recipe, recipe->prepare, filling, true),
                 .words = recipe_fill(recipe, recipe->program, filling),
                 .input = fill(recipe, recipe->input, filling, false)};
}
