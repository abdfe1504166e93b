/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/completion/completion.h"
#include "cli/support/command.h"
#include "cli/support/paths.h"

static int completion(const Command *command, char **words)
{
    if (words[1] && words[2] && g_str_equal(words[1], "--")) { /* the scripts ask so */
        completion_print(words + 2);
        return STATUS_OK;
    }
    g_auto(GStrv) shell = options_parse(command, &OPTION_END, words);
    if (g_strv_length(shell) != 1 ||
        !g_strv_contains((const char *[]){"bash", "zsh", NULL}, *shell))
        fail("name a shell, bash or zsh, as in: source <(aprof completion bash)");
    g_autofree char *name = g_strconcat("aprof.", *shell, NULL);
    g_autofree char *script = read_data_file("completion", name);
    fputs(script, stdout);
    return STATUS_OK;
}

const Command completion_command = {
    .name = "completion",
    .arguments = "bash|zsh",
    .summary = "Print a script with which Tab completes commands and options",
    .details = "An installation under /usr or /usr/local has it in place already.\n\n"
               "Examples, for ~/.bashrc, and for ~/.zshrc after compinit:\n"
               "  source <(aprof completion bash)\n"
               "  source <(aprof completion zsh)\n",
    .run = completion,
};
