/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/support/command.h"
#include "cli/support/load.h"
#include "cli/support/output.h"
#include "render/formats/callgrind.h"

static int export(const Command *command, char **words)
{
    static const char *const formats[] = {"callgrind", NULL};
    static void (*const printers[COUNT_OF(formats) - 1])(FILE *,
                                                         const Profile *) = {callgrind_print};
    g_autofree char *format = NULL, *path = NULL;
    const GOptionEntry options[] = {
        OPTION_TEXT("format", 0, &format, "FORMAT", "callgrind (default)"),
        OPTION_TEXT("output", 'o', &path, "OUT", "Write to this file (default: stdout)"),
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
    .summary = "Write a profile for KCachegrind and callgrind_annotate",
    .details =
        "FILE... is profiles or folders of them, pooled. The result has the costs, lines and\n"
        "call edges; Callgrind's format has no place for input sizes.\n\n"
        "Example:\n"
        "  aprof export --format=callgrind -o callgrind.out prog.aprof\n"
        "  callgrind_annotate callgrind.out\n",
    .run = export,
};
