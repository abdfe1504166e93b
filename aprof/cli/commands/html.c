/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/support/command.h"
#include "cli/support/load.h"
#include "cli/support/output.h"
#include "cli/support/paths.h"
#include "cli/support/sources.h"
#include "render/page/data.h"
#include "render/page/page.h"

static char *read_asset(const char *name)
{
    g_autofree char *folder = path_of_data_folder();
    g_autofree char *path = g_build_filename(folder, "page", name, NULL);
    g_autoptr(GError) error = NULL;
    char *text;
    if (!g_file_get_contents(path, &text, NULL, &error))
        fail("%s; install aprof again", error->message);
    return text;
}

static int html(const Command *command, char **words)
{
    g_autofree char *path = NULL, *baseline = NULL;
    gboolean no_source = FALSE;
    const GOptionEntry options[] = {
        OPTION_TEXT("output", 'o', &path, "OUT", "The page to write; - for stdout"),
        OPTION_TEXT("baseline", 0, &baseline, "OLD",
                    "Show the changes since this profile or folder"),
        OPTION_FLAG("no-source", 0, &no_source, "Leave the text of source files out"),
        OPTION_DEBUG_DIR,
        OPTION_END,
    };
    g_auto(GStrv) paths = options_parse(command, options, words);
    if (!path)
        fail("name the page to write, as in: aprof html -o report.html prog.aprof");
    output_check_apart(path, paths, baseline);

    g_auto(Versions) versions = {0};
    if (baseline)
        load_next_version(&versions, (char *[]){baseline, NULL}, WITH_SWEEP);
    load_next_version(&versions, paths, WITH_SWEEP);
    g_autoptr(json_t) data = page_data(&versions, no_source ? NULL : source_read);
    Output output = output_open(path);
    page_print(output.stream, data, read_asset);
    output_close(&output);
    return STATUS_OK;
}

const Command html_command = {
    .name = "html",
    .arguments = "-o OUT FILE...",
    .summary = "Write one self-contained page, with findings, charts and source",
    .details = "The page needs no network. It holds the source lines near those that the profile\n"
               "names, so use --no-source for a page that others should not read them in.\n\n"
               "Examples:\n"
               "  aprof html -o report.html prog.aprof\n"
               "  aprof html -o changes.html --baseline old.aprof new.aprof\n",
    .run = html,
};
