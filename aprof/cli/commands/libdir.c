/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/support/command.h"
#include "cli/support/paths.h"

static int libdir(const Command *command, char **words)
{
    g_auto(GStrv) rest = options_parse(command, &OPTION_END, words);
    if (*rest)
        fail("libdir takes no arguments");
    g_autofree char *folder = path_of_tool_folder();
    puts(folder);
    return STATUS_OK;
}

const Command libdir_command = {
    .name = "libdir",
    .summary = "Print the value for VALGRIND_LIB, to start Valgrind yourself",
    .details = "Example:\n"
               "  VALGRIND_LIB=$(aprof libdir) valgrind --tool=aprof ./prog\n",
    .run = libdir,
};
