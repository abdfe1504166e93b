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
    return read_data_file("page", name);
}

/* NULL unless the only path is the --out-dir of a search, with no profiles of its own. */
static GStrv shapes_of_search(char **paths)
{
    g_auto(GStrv) shapes = paths[0] && !paths[1] ? load_folders_of_shapes(paths[0]) : NULL;
    g_auto(GStrv) own = shapes && *shapes ? load_folder_listing(paths[0]) : NULL;
    return own && !*own ? g_steal_pointer(&shapes) : NULL;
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
    g_auto(GStrv) shapes = baseline ? NULL : shapes_of_search(paths);
    char **shown = shapes ? shapes : paths;
    output_check_apart(path, shown, baseline);

    g_auto(Versions) versions = {0};
    g_auto(Outcome) search = outcome_new(0);
    if (baseline)
        load_next_version(&versions, (char *[]){baseline, NULL}, WITH_SWEEP);
    load_next_version(&versions, shown, shapes && shapes[1] ? POOLED_ONLY : WITH_SWEEP);
    for (char **shape = shapes; shapes && *shape; shape++)
        outcome_add_stored(&search,
                           load_version((char *[]){*shape, NULL}, WITH_SWEEP | SHOWS_WARNINGS));
    g_autoptr(json_t) data =
        page_data(&versions, shapes ? &search : NULL, no_source ? NULL : source_read);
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
               "  aprof html -o shapes.html slow    # the --out-dir of aprof stretch or sweep\n"
               "  aprof html -o changes.html --baseline old.aprof new.aprof\n",
    .run = html,
};
