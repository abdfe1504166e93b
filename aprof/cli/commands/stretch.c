/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/stretch/keep.h"
#include "cli/stretch/search.h"
#include "cli/support/command.h"
#include "cli/support/output.h"
#include "cli/support/scratch.h"
#include "render/stretch/report.h"

#include <signal.h>

enum { BUDGET_SECONDS = 60, LONGEST_BUDGET = 1000000000, MEMORY_MIB = 1024 };

/* Returns the samples, which stand among the options before the "--". */
static GStrv parse(const Command *command, const GOptionEntry *options, char **words,
                   GStrv *program)
{
    g_auto(GStrv) own = g_strdupv(words);
    size_t end = 0;
    while (own[end] && !g_str_equal(own[end], "--"))
        end++;
    *program = g_strdupv(words + end + (words[end] != NULL));
    char *separator = g_steal_pointer(&own[end]);
    GStrv samples = options_parse(command, options, own);
    own[end] = separator;
    if (!*samples || !**program)
        fail("name a sample, then --, then the program, as in: aprof stretch a.json -- ./parse "
             "{file}");
    return samples;
}

static int stretch(const Command *command, char **words)
{
    g_autofree char *budget = NULL, *seed = NULL, *input = NULL, *out_dir = NULL, *at_once = NULL;
    g_autofree char *memory = NULL, *statuses = NULL, *format = NULL, *language = NULL;
    const GOptionEntry options[] = {
        OPTION_TEXT("budget", 0, &budget, "SECONDS", "How long to search (default: 60)"),
        OPTION_TEXT("seed", 0, &seed, "N", "Another seed tries other shapes (default: 0)"),
        OPTION_STDIN(&input),
        OPTION_TEXT("out-dir", 0, &out_dir, "DIR", "Keep the inputs and profiles of findings here"),
        OPTION_TEXT("jobs", 'j', &at_once, "N", "Runs at once (default: all cores)"),
        OPTION_TEXT("memory", 0, &memory, "MIB", "The limit for each run (default: 1024)"),
        OPTION_TEXT("lang", 0, &language, "python|lua", "Name the functions and lines of a script"),
        OPTION_OK_STATUS(&statuses),
        OPTION_FORMAT(&format),
        OPTION_DEBUG_DIR,
        OPTION_END,
    };
    g_auto(GStrv) program = NULL;
    g_auto(GStrv) samples = parse(command, options, words, &program);
    Format view = option_format(format);
    uint64_t first_seed = option_count("seed", seed, 0);
    double seconds = MIN(option_number("budget", budget, BUDGET_SECONDS), LONGEST_BUDGET);
    if (!seconds)
        fail("--budget takes a number above 0");
    static const char *const languages[] = {"python", "lua", NULL};
    const char *chosen = languages[option_choice("lang", language, languages)];
    g_autofree char *lang_option = language ? g_strconcat("--lang=", chosen, NULL) : NULL;
    Runner runner = {{(char *[]){"--input-sizes=no", lang_option, NULL}, program, .input = input},
                     {.at_once = option_jobs(at_once, g_get_num_processors()),
                      .memory = option_memory(memory, MEMORY_MIB),
                      .hide_progress = true},
                     .began = g_get_monotonic_time()};
    runner.rules.deadline = runner.began + (gint64)(seconds * G_USEC_PER_SEC);
    option_statuses(statuses, runner.rules.ok_statuses);
    runner_start(&runner, samples);
    if (out_dir)
        output_make_folder(out_dir);

    Outcome outcome = search_run(&runner, first_seed, out_dir);
    Invocation invocation = {program, input, runner.rules.memory, lang_option};
    stretch_print(stdout, view, &outcome, &invocation);
    if (format_is_rows_only(view))
        stretch_print_rest(stderr, AS_TEXT, &outcome, &invocation);
    if (out_dir)
        keep_profiles(&outcome, &invocation, out_dir);
    outcome_free(&outcome);
    runner_free(&runner);
    if (runner.signal && runner.signal != SIGINT) {
        fflush(stdout);
        die_of_signal(runner.signal);
    }
    return STATUS_OK;
}

const Command stretch_command = {
    .name = "stretch",
    .arguments = "SAMPLE... -- PROG [ARGS]",
    .summary = "Search for a shape of input on which a program is slow",
    .details =
        "Repeats, numbers and nests parts of small, ordinary text files, times the program on\n"
        "each, and sweeps those that look worse than n log n. {file} stands for the input.\n"
        "Ctrl-C ends the search and prints what it has.\n\n"
        "The program will be run thousands of times on generated input, several runs at once,\n"
        "with your rights. Give it nothing that could act on what the input says.\n\n"
        "Examples:\n"
        "  aprof stretch sample.json -- ./parse {file}\n"
        "  aprof stretch --budget=300 --out-dir=slow --stdin={file} a.md b.md -- ./render\n",
    .run = stretch,
};
