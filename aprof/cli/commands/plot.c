/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/support/charting.h"
#include "cli/support/gnuplot.h"
#include "cli/support/output.h"

#include <string.h>

static const char *const formats[] = {"text", "svg", "png", "pdf", NULL};

static const char *format_by_extension(const char *path)
{
    const char *dot = path ? strrchr(file_name(path), '.') : NULL;
    if (!dot || g_ascii_strcasecmp(dot, ".txt") == 0)
        return formats[0];
    for (const char *const *format = formats; *format; format++)
        if (g_ascii_strcasecmp(dot + 1, *format) == 0)
            return *format;
    fail("cannot draw into '%s'; end the name with .svg, .png, .pdf or .txt", path);
}

/* The end of --help: the kinds of chart, and then the command's own details. */
static char *details_with_kinds(const Command *command)
{
    GString *text =
        g_string_new("Without --routine, it draws the evidence for a finding. The kinds are:\n");
    for (size_t i = 0; i < CHART_KINDS; i++)
        g_string_append_printf(text, "  %-10s %s\n", chart_kinds[i].name, chart_kinds[i].help);
    g_string_append_printf(text, "\n%s", command->details);
    return g_string_free(text, FALSE);
}

static int plot(const Command *command, char **words)
{
    g_auto(ChartOptions) wanted = {0};
    g_autofree char *path = NULL, *format_name = NULL, *script = NULL;
    gboolean print_folder = FALSE;
    const GOptionEntry options[] = {
        CHART_OPTIONS(wanted),
        OPTION_TEXT("output", 'o', &path, "OUT", "A .svg, .png or .pdf (default: the terminal)"),
        OPTION_TEXT("format", 0, &format_name, "FORMAT",
                    "text, svg, png or pdf (default: as OUT ends)"),
        OPTION_TEXT("script", 0, &script, "FILE.gp", "Draw with your own gnuplot script"),
        OPTION_FLAG("script-dir", 0, &print_folder, "Print the folder of the installed scripts"),
        OPTION_DEBUG_DIR,
        OPTION_END,
    };
    g_autofree char *details = details_with_kinds(command);
    Command described = *command;
    described.details = details;
    g_auto(GStrv) paths = options_parse(&described, options, words);
    if (print_folder) {
        g_autofree char *folder = gnuplot_folder();
        puts(folder);
        return STATUS_OK;
    }
    const char *format = format_name ? formats[option_choice("format", format_name, formats)]
                                     : format_by_extension(path);
    output_check_apart(path, paths, wanted.baseline);

    g_auto(Chart) chart = chart_asked_for(&wanted, paths, MATCH_SEVERAL);
    g_autoptr(GBytes) picture = gnuplot_draw(&chart, format, script);
    Output output = output_open(path);
    fwrite(g_bytes_get_data(picture, NULL), 1, g_bytes_get_size(picture), output.stream);
    output_close(&output);
    return STATUS_OK;
}

const Command plot_command = {
    .name = "plot",
    .arguments = "[--routine NAME] FILE...",
    .summary = "Draw a chart of a routine or a finding, with gnuplot",
    .details = "Examples:\n"
               "  aprof plot --routine parse prog.aprof\n"
               "  aprof plot --routine sort --bound='n log n' -o sort.svg prog.aprof\n"
               "  aprof plot --routine parse --log=xy --baseline old.aprof new.aprof\n",
    .run = plot,
};
