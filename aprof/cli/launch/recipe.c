/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/launch/recipe.h"

#include "cli/launch/launch.h"
#include "cli/support/fail.h"

#include <string.h>

/* Replaces {n} and {file}. A file's name goes in last, so that braces in it stay as they are. */
static char *fill(const char *text, uint64_t n, const char *file, bool for_shell)
{
    if (!text)
        return NULL;
    GString *filled = g_string_new(text);
    g_autofree char *number = g_strdup_printf("%" G_GUINT64_FORMAT, n);
    g_string_replace(filled, "{n}", number, 0);
    if (file) {
        g_autofree char *quoted = g_shell_quote(file);
        g_string_replace(filled, "{file}", for_shell ? quoted : file, 0);
    }
    return g_string_free(filled, FALSE);
}

/* A shell's ${name} and Valgrind's %q{NAME} are not meant for us. */
static void check_placeholders(const Recipe *recipe, bool has_files)
{
    g_autofree char *words = g_strjoinv(" ", recipe->program);
    g_autofree char *all =
        g_strjoin(" ", words, recipe->prepare ? recipe->prepare : "", recipe->input, NULL);
    g_autoptr(GRegex) braces =
        g_regex_new("(?<![$@%]|%q)\\{[A-Za-z_][\\w:-]*\\}", G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(braces, all, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *name = g_match_info_fetch(match, 0);
        if (!g_str_equal(name, "{n}") && !(has_files && g_str_equal(name, "{file}")))
            warn("%s is passed on as it is: the only placeholder%s", name,
                 has_files ? "s are {n} and {file}" : " is {n}");
    }
    const char *needed = has_files ? "{file}" : "{n}";
    if (!strstr(all, needed))
        fail("every run would be the same: put %s in the program's arguments, or %s", needed,
             has_files ? "add --stdin={file}" : "in --stdin or --prepare");
}

void recipe_check(const Recipe *recipe, uint64_t n, const char *file)
{
    check_placeholders(recipe, file);
    g_autofree char *first = fill(recipe->program[0], n, file, false);
    launch_check(recipe->options, recipe->prepare && strchr(first, '/') ? NULL : first);
}

Job recipe_job(const Recipe *recipe, uint64_t n, const char *file)
{
    GStrv words = g_new0(char *, g_strv_length(recipe->program) + 1);
    for (size_t i = 0; recipe->program[i]; i++)
        words[i] = fill(recipe->program[i], n, file, false);
    return (Job){.prepare = fill(recipe->prepare, n, file, true),
                 .words = words,
                 .input = fill(recipe->input, n, file, false)};
}
