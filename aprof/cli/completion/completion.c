/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/completion/completion.h"

#include "cli/launch/launch.h"
#include "cli/support/command.h"
#include "render/chart/kinds.h"

#include <string.h>

/* A command's options, and the tool's if it takes those. */
typedef struct {
    LIST(GOptionEntry) list;
    size_t own; /* the tool's follow */
} Options;

static void offer(const char *typed, const char *word, const char *help)
{
    if (g_str_has_prefix(word, typed))
        printf("%s\t%s\n", word, help);
}

/* Those of "a|b|c", or of "a (default), b or c"; none for any other text. */
static GStrv choices_in(const char *text)
{
    g_auto(GStrv) pieces = g_regex_split_simple(" \\([^)]*\\)", text, 0, 0);
    g_autofree char *bare = g_strjoinv("", pieces);
    bool is_a_list =
        g_regex_match_simple("^[\\w-]+((\\|[\\w-]+)+|(, [\\w-]+)* or [\\w-]+)$", bare, 0, 0);
    return g_regex_split_simple("\\||, | or ", is_a_list ? bare : "", 0, 0);
}

static void offer_choices(const char *typed, const char *text)
{
    g_auto(GStrv) choices = choices_in(text);
    for (char **choice = choices; *choice; choice++)
        offer(typed, *choice, "");
}

static void offer_values(const GOptionEntry *option, const char *typed)
{
    const char *value = option && option->arg_description ? option->arg_description : "";
    puts(g_str_equal(value, "DIR")                              ? "folders"
         : g_regex_match_simple("^(FILE|OUT|OLD)", value, 0, 0) ? "files"
         : g_str_has_prefix(value, "F,")                        ? "list"
                                                                : "words");
    offer_choices(typed, value);
    offer_choices(typed, option ? option->description : "");
    for (ChartKind kind = 0; g_str_equal(value, "KIND") && kind < CHART_KINDS; kind++)
        offer(typed, chart_kinds[kind].name, chart_kinds[kind].help);
}

/* Its texts are never freed, since the process is about to end. */
static void add_tool_options(Options *options)
{
    g_auto(GStrv) environment = launch_environment();
    g_autofree char *help = NULL;
    g_spawn_sync(NULL, (char *[]){"valgrind", "--tool=aprof", "--help", NULL}, environment,
                 G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL, &help, NULL, NULL,
                 NULL);
    const char *own = help ? strstr(help, "user options for aprof") : NULL;
    g_auto(GStrv) parts = g_regex_split_simple("^ +(--[\\w-]+)=(\\S+) +(.*(?:\n {8,}.*)*)",
                                               own ? own : "", G_REGEX_MULTILINE, 0);
    for (char **part = parts; *part && part[1]; part += 4) {
        g_auto(GStrv) lines = g_regex_split_simple("\n +", part[3], 0, 0);
        g_autofree char *text = g_strjoinv(" ", lines);
        if (!launch_decides(part[1]))
            LIST_PUSH(options->list, OPTION_TEXT(g_intern_string(part[1] + 2), 0, NULL,
                                                 g_intern_string(part[2]), g_intern_string(text)));
    }
    LIST_PUSH(options->list, OPTION_TEXT("trace-children", 0, NULL, "no|yes",
                                         "Also profile the programs that it executes"));
}

/* That of "--name", "--name=value" or "-n"; or NULL. */
static const GOptionEntry *option_of(const Options *options, const char *word)
{
    g_autofree char *name = g_strndup(word, strcspn(word, "="));
    LIST_EACH (option, options->list)
        if (g_str_has_prefix(name, "--") ? g_str_equal(name + 2, option->long_name)
                                         : strlen(name) == 2 && name[1] == option->short_name)
            return option;
    return NULL;
}

static void offer_options(const Options *options, const char *typed)
{
    puts("words");
    LIST_EACH (option, options->list) {
        g_autofree char *word = g_strconcat("--", option->long_name,
                                            option->arg == G_OPTION_ARG_NONE ? NULL : "=", NULL);
        offer(typed, word, option->description);
    }
    offer(typed, "--help", "List the options, with examples");
}

/* `number` counts the words that are no options, from 0. */
static void offer_argument(const Command *command, size_t number, const char *typed)
{
    const char *usage = command->arguments ? command->arguments : "";
    g_auto(GStrv) arguments = g_strsplit(usage, " ", -1);
    bool has_choices = strchr(usage, '|');
    puts(*arguments && !has_choices ? "files" : "words");
    if (has_choices && number < g_strv_length(arguments))
        offer_choices(typed, arguments[number]);
}

/* Returns whether it has answered, since the last word is a value or another program's. */
static bool follow_words(const Command *command, const Options *options, char **words,
                         size_t *arguments)
{
    bool runs_a_program = command->arguments && strstr(command->arguments, "-- PROG");
    bool starts_at_any_word = options->own < options->list.count;
    for (size_t i = 1; words[i]; i++) {
        const char *word = words[i];
        bool is_separator = words[i + 1] && g_str_equal(word, "--");
        if (runs_a_program && (is_separator || (starts_at_any_word && *word != '-'))) {
            printf("command %zu\n", i + is_separator);
            return true;
        }
        const GOptionEntry *option = *word == '-' ? option_of(options, word) : NULL;
        *arguments += *word != '-' && words[i + 1];
        if (!words[i + 1] || !option || option->arg == G_OPTION_ARG_NONE || strchr(word, '='))
            continue;
        if (!words[++i + 1]) {
            offer_values(option, words[i]);
            return true;
        }
    }
    return false;
}

static void complete_command(const Command *command, const GOptionEntry *table, void *user)
{
    char **words = user;
    const char *typed = words[g_strv_length(words) - 1];
    Options options = {0};
    for (; table->long_name; table++, options.own++)
        LIST_PUSH(options.list, *table);
    if (command->arguments && strstr(command->arguments, "[TOOL OPTIONS]"))
        add_tool_options(&options);
    size_t arguments = 0;
    if (!follow_words(command, &options, words, &arguments)) {
        if (*typed != '-')
            offer_argument(command, arguments, typed);
        else if (strchr(typed, '='))
            offer_values(option_of(&options, typed), strchr(typed, '=') + 1);
        else
            offer_options(&options, typed);
    }
    LIST_FREE(options.list);
}

void completion_print(char **words)
{
    REQUIRE(words[0]);
    bool is_help = words[1] && g_str_equal(words[0], "help");
    const char *typed = words[is_help + 1] ? NULL : words[is_help];
    for (const Command *const *command = all_commands; !typed && *command; command++)
        if (g_str_equal(words[0], (*command)->name))
            options_view(*command, complete_command, words);
    puts("words");
    for (const Command *const *command = all_commands; typed && *command; command++)
        offer(typed, (*command)->name, (*command)->summary);
    if (typed && *typed == '-') {
        offer(typed, "--help", "List the commands");
        offer(typed, "--version", "Print the version");
    }
}
