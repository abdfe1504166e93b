/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/support/command.h"

#include "analysis/growth/measures.h"
#include "cli/debug/folders.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool takes_next_word(const GOptionEntry *options, const char *word)
{
    for (const GOptionEntry *option = options; option->long_name; option++)
        if (word[1] == '-' ? g_str_equal(word + 2, option->long_name)
                           : word[1] && word[1] == option->short_name && !word[2])
            return option->arg != G_OPTION_ARG_NONE;
    return false;
}

/* GLib takes "-j 4" but not "-j4". */
static GStrv with_values_apart(const GOptionEntry *options, char **words)
{
    g_autoptr(GStrvBuilder) apart = g_strv_builder_new();
    bool ended = false, is_value = false;
    for (; *words; words++) {
        const char *word = *words;
        bool is_option = !ended && !is_value && word[0] == '-' && word[1];
        char letter[] = {'-', (char)(is_option ? word[1] : '-'), '\0'};
        if (is_option && word[2] && takes_next_word(options, letter)) {
            g_strv_builder_add(apart, letter);
            word += 2;
        }
        g_strv_builder_add(apart, word);
        ended = ended || (is_option && g_str_equal(*words, "--"));
        is_value = is_option && takes_next_word(options, *words);
    }
    return g_strv_builder_end(apart);
}

static struct {
    OptionsViewer look;
    void *user;
} viewer;

void options_view(const Command *command, OptionsViewer look, void *user)
{
    viewer.look = look;
    viewer.user = user;
    exit(command->run(command, (char *[]){(char *)command->name, NULL}));
}

static GStrv parse(const Command *command, const GOptionEntry *options, char **words,
                   bool allow_others)
{
    if (viewer.look) {
        viewer.look(command, options, viewer.user);
        exit(STATUS_OK);
    }
    g_autofree char *name = g_strconcat("aprof ", command->name, NULL);
    g_set_prgname(name);
    g_autoptr(GOptionContext) context = g_option_context_new(command->arguments);
    g_option_context_set_summary(context, command->summary);
    g_option_context_set_description(context, command->details);
    g_option_context_set_ignore_unknown_options(context, allow_others);
    g_option_context_add_main_entries(context, options, NULL);

    g_auto(GStrv) rest = with_values_apart(options, words);
    g_autoptr(GError) error = NULL;
    if (!g_option_context_parse_strv(context, &rest, &error))
        fail("%s; see %s --help", error->message, name);

    /* GLib keeps the "--" if a word after it starts with a dash. */
    GPtrArray *kept = g_ptr_array_new();
    bool separator_seen = false;
    for (char **word = rest + 1; *word; word++) {
        if (!separator_seen && g_str_equal(*word, "--"))
            separator_seen = true;
        else
            g_ptr_array_add(kept, g_strdup(*word));
    }
    g_ptr_array_add(kept, NULL);
    return (GStrv)g_ptr_array_free(kept, FALSE);
}

GStrv options_parse(const Command *command, const GOptionEntry *options, char **words)
{
    return parse(command, options, words, false);
}

/* Valgrind and the tool take a value only after '='. People also write --workload 5, which is plain
 * if the option is a common one, or if a "--" shows where the program starts. */
static bool has_value_apart(const GOptionEntry *options, char **words)
{
    static const char *const common[] = {"--workload",          "--cost",
                                         "--memory-resolution", "--drms",
                                         "--input-sizes",       "--collect-cct",
                                         "--trace-children",    "--per",
                                         "--toggle-collect",    "--collect-atstart",
                                         "--instr-atstart",     NULL};
    static const char *const bare[] = {"--help", "--version", "--quiet", "--verbose", NULL};
    const char *word = words[0];
    if (!g_str_has_prefix(word, "--") || strchr(word, '=') || g_strv_contains(bare, word) ||
        !words[1] || words[1][0] == '-')
        return false;
    for (const GOptionEntry *option = options; option->long_name; option++)
        if (g_str_equal(word + 2, option->long_name))
            return false;
    return g_strv_contains(common, word) || g_strv_contains((const char **)words, "--");
}

GStrv options_parse_program(const Command *command, const GOptionEntry *options, char **words,
                            GStrv *others)
{
    g_autoptr(GStrvBuilder) before = g_strv_builder_new();
    g_strv_builder_add(before, words[0]);
    size_t end = 1;
    while (words[end] && words[end][0] == '-' && !g_str_equal(words[end], "--")) {
        bool is_joined = has_value_apart(options, words + end);
        const char *word = words[end++];
        g_autofree char *joined = g_strconcat(word, is_joined ? "=" : NULL, words[end], NULL);
        g_strv_builder_add(before, joined);
        if (is_joined)
            end++;
        else if (takes_next_word(options, word) && words[end])
            g_strv_builder_add(before, words[end++]);
    }
    g_auto(GStrv) own = g_strv_builder_end(before);
    *others = parse(command, options, own, true);

    char **program = words + end + (words[end] && g_str_equal(words[end], "--"));
    if (!*program)
        fail("name the program to run after --; see aprof %s --help", command->name);
    return g_strdupv(program);
}

gboolean option_debug_dir(const char *name, const char *path, void *data, GError **error)
{
    (void)data, (void)error;
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        fail("%s: cannot find %s", name, path);
    if (!debug_folders_add(path))
        warn("%s: no file in %s has both a build id and symbols or debug information", name, path);
    return TRUE;
}

unsigned option_choice(const char *option, const char *text, const char *const *choices)
{
    for (unsigned i = 0; choices[i]; i++)
        if (!text || g_ascii_strcasecmp(text, choices[i]) == 0)
            return i;
    fail("--%s cannot be '%s'; choose from: %s", option, text, g_strjoinv(", ", (char **)choices));
}

Format option_format(const char *text)
{
    return option_choice("format", text, format_names);
}

Format option_format_or(const char *text, const char *own)
{
    const char *names[AS_OWN + 2] = {[AS_OWN] = own};
    for (size_t i = 0; i < AS_OWN; i++)
        names[i] = format_names[i];
    return option_choice("format", text, names);
}

uint64_t option_count(const char *option, const char *text, uint64_t fallback)
{
    guint64 count = fallback;
    if (text && !g_ascii_string_to_unsigned(text, 10, 0, G_MAXINT64, &count, NULL))
        fail("--%s takes a whole number such as 1000, not '%s'", option, text);
    return count;
}

CostUnit option_measure(const char *text)
{
    CostUnit unit = (CostUnit)ANY_MEASURE;
    if (text && !measure_parse(text, &unit))
        fail("--measure cannot be '%s'; choose from: %s", text, measure_choices());
    return unit;
}

size_t option_top(const char *text, Format format)
{
    enum { ROWS_ON_A_SCREEN = 20 };
    return option_count("top", text, format_is_for_people(format) ? ROWS_ON_A_SCREEN : 0);
}

GArray *option_counts(const char *option, const char *text)
{
    g_auto(GStrv) items = g_strsplit(text, ",", -1);
    GArray *counts = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    for (char **item = items; *item; item++) {
        uint64_t count = option_count(option, g_strstrip(*item), 0);
        if (!count)
            fail("--%s takes numbers from 1 up, not '%s'", option, *item);
        g_array_append_val(counts, count);
    }
    if (!counts->len)
        fail("--%s takes numbers such as 1000,2000,4000, and got none", option);
    return counts;
}

void option_statuses(const char *text, bool allowed[256])
{
    g_auto(GStrv) items = g_strsplit(text ? text : "0", ",", -1);
    for (char **item = items; *item; item++) {
        uint64_t status = option_count("ok-status", g_strstrip(*item), 0);
        if (status > UINT8_MAX)
            fail("--ok-status takes exit statuses from 0 to 255, not '%s'", *item);
        allowed[status] = true;
    }
    allowed[0] = true;
}

size_t option_jobs(const char *text, size_t fallback)
{
    size_t jobs = option_count("jobs", text, fallback);
    if (!jobs)
        fail("--jobs takes a number from 1 up");
    return jobs;
}

size_t option_memory(const char *text, size_t fallback)
{
    uint64_t mebibytes = option_count("memory", text, fallback);
    if (text && !mebibytes)
        fail("--memory takes a number above 0");
    return MIN(mebibytes, SIZE_MAX >> 24) << 20; /* which may still be multiplied */
}

/* Whether the text is a number from 0 up, with nothing after it but perhaps `unit`. */
static bool read_number(const char *text, const char *unit, double *number)
{
    char *end;
    *number = g_ascii_strtod(text, &end);
    return end != text && (!*end || g_str_equal(end, unit)) && isfinite(*number) && *number >= 0;
}

double option_number(const char *option, const char *text, double fallback)
{
    double number = fallback;
    if (text && !read_number(text, "", &number))
        fail("--%s takes a number from 0 up, not '%s'", option, text);
    return number;
}

double option_share(const char *option, const char *text, double fallback)
{
    double percent = 0;
    if (text && !read_number(text, "%", &percent))
        fail("--%s takes a percentage such as 5%%, not '%s'", option, text);
    return text ? percent / 100 : fallback;
}
