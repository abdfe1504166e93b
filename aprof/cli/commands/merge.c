/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/support/command.h"
#include "cli/support/load.h"
#include "cli/support/output.h"

static int merge(const Command *command, char **words)
{
    g_autofree char *path = NULL;
    const GOptionEntry options[] = {
        OPTION_TEXT("output", 'o', &path, "OUT", "Write the pooled profile here; - is stdout"),
        OPTION_DEBUG_DIR,
        OPTION_END,
    };
    g_auto(GStrv) paths = options_parse(command, options, words);
    if (!path)
        fail("name the file to write with -o, as in: aprof merge -o all.aprof runs/");
    output_check_profile(path);
    const char *holder = load_source_of(paths, path);
    if (holder && g_file_test(holder, G_FILE_TEST_IS_DIR))
        warn("%s lies in %s, so its runs are pooled with the others there", path, holder);
    g_autoptr(Profile) profile = load_pooled(paths);
    load_tell_warnings(profile);
    if (profile->measures[COST_IO] && !profile_measure(profile, COST_IO))
        warn("only some of these profiles have the measures allocated, peak, syscalls and io, so "
             "the pool lacks them");
    output_profile(profile, path);
    return STATUS_OK;
}

const Command merge_command = {
    .name = "merge",
    .arguments = "-o OUT FILE...",
    .summary = "Pool runs, threads, processes or machines into one profile",
    .details = "FILE... is profiles or folders of them, in any order. They must agree in input\n"
               "metric, cost unit, memory resolution and processor. OUT may be one of them.\n\n"
               "Example:\n"
               "  mpirun -n 4 sh -c 'aprof run -q -o ranks/$(hostname).$$.aprof -- ./solver'\n"
               "  aprof merge -o solver.aprof ranks/\n",
    .run = merge,
};
