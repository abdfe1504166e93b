/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analysis/names/call_paths.h"
#include "cli/support/command.h"
#include "cli/support/load.h"
#include "cli/support/output.h"
#include "render/formats/callgrind.h"
#include "render/formats/folded.h"

static void print_folded(FILE *out, const Profile *profile)
{
    if (!call_paths_are_exact(profile))
        warn("these stacks are estimated from the call graph; for exact ones, profile with "
             "--collect-cct=yes");
    folded_print(out, profile);
}

static int export(const Command *command, char **words)
{
    static const char *const formats[] = {"callgrind", "folded", NULL};
    static void (*const printers[COUNT_OF(formats) - 1])(FILE *, const Profile *) = {
        callgrind_print, print_folded};
    g_autofree char *format = NULL, *path = NULL;
    const GOptionEntry options[] = {
        OPTION_TEXT("format", 0, &format, "FORMAT", "callgrind (default) or folded"),
        OPTION_TEXT("output", 'o', &path, "OUT", "Write to this file (default: stdout)"),
        OPTION_DEBUG_DIR,
        OPTION_END,
    };
    g_auto(GStrv) paths = options_parse(command, options, words);
    unsigned chosen = option_choice("format", format, formats);
    output_check_apart(path, paths, NULL);
    g_auto(Version) version = load_version(paths, POOLED_ONLY);
    Output output = output_open(path);
    printers[chosen](output.stream, version.profile);
    output_close(&output);
    return STATUS_OK;
}

const Command export_command = {
    .name = "export",
    .arguments = "FILE...",
    .summary = "Write a profile for KCachegrind, or stacks for a flame graph",
    .details = "FILE... is profiles or folders of them, pooled. Callgrind's format has the costs,\n"
               "lines and call edges, but no place for input sizes. Folded stacks are for\n"
               "flamegraph.pl, inferno and speedscope; they are exact with --collect-cct=yes.\n\n"
               "Examples:\n"
               "  aprof export --format=callgrind -o callgrind.out prog.aprof\n"
               "  callgrind_annotate callgrind.out\n"
               "  aprof export --format=folded -o prog.folded prog.aprof\n",
    .run = export,
};
