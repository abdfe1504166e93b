/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/support/gnuplot.h"

#include "cli/support/fail.h"
#include "cli/support/output.h"
#include "cli/support/paths.h"
#include "render/chart/columns.h"

#include <errno.h>
#include <gio/gio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

/* A chart in text is no easier to read beyond these. */
enum { FEWEST_COLUMNS = 40, MOST_COLUMNS = 120, FEWEST_LINES = 20, MOST_LINES = 36 };

char *gnuplot_folder(void)
{
    g_autofree char *data = path_of_data_folder();
    return g_build_filename(data, "gnuplot", NULL);
}

/* What the script would otherwise get from its arguments and from aprof points. */
static void write_settings(const char *path, Chart *chart, const char *format)
{
    Output output = output_open(path);
    columns_print_for_gnuplot(output.stream, chart);
    fprintf(output.stream, "picture = '%s'\n", format);
    struct winsize window = {0};
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col)
        fprintf(output.stream, "text_columns = %d\ntext_lines = %d\n",
                CLAMP(window.ws_col - 1, FEWEST_COLUMNS, MOST_COLUMNS),
                CLAMP(window.ws_row - 2, FEWEST_LINES, MOST_LINES));
    output_close(&output);
}

/* What gnuplot said, on one line. */
static char *remarks_in(GBytes *said)
{
    size_t length = g_bytes_get_size(said);
    g_autofree char *text =
        g_utf8_make_valid(length ? g_bytes_get_data(said, NULL) : "", (gssize)length);
    g_autoptr(GRegex) space = g_regex_new("(\\s+\\^)?\\s+", 0, 0, NULL);
    return g_strstrip(g_regex_replace_literal(space, text, -1, 0, " ", 0, NULL));
}

/* Without the form feed, the blank lines and the spaces that fill each line. Frees the picture. */
static GBytes *trimmed(GBytes *picture)
{
    size_t length;
    g_autofree char *text = g_bytes_unref_to_data(picture, &length);
    g_autoptr(GRegex) padding =
        g_regex_new("^[ \\f]*\\n| +$|\\f", G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    char *kept = g_regex_replace_literal(padding, text, (gssize)length, 0, "", 0, NULL);
    return g_bytes_new_take(kept, strlen(kept));
}

GBytes *gnuplot_draw(Chart *chart, const char *format, const char *script)
{
    g_autofree char *program = g_find_program_in_path("gnuplot");
    if (!program)
        fail("charts need gnuplot; install it (on Debian: apt install gnuplot-nox), or use aprof "
             "html, which needs only a browser");
    g_autofree char *folder = gnuplot_folder();
    g_autofree char *installed = g_strdup_printf("%s/%s.gp", folder, chart_kinds[chart->kind].name);
    g_autofree char *full_path = g_canonicalize_filename(script ? script : installed, NULL);
    if (access(full_path, R_OK) != 0)
        fail("cannot read %s: %s", full_path, g_strerror(errno));
    g_autofree char *scratch = output_scratch_folder();
    g_autofree char *settings = g_build_filename(scratch, "chart.gp", NULL);
    write_settings(settings, chart, format);

    /* gnuplot looks for what a script loads in the current folder first, so give it our own. The
     * picture comes through a pipe, since gnuplot does not notice when a write fails. */
    g_autoptr(GSubprocessLauncher) launcher =
        g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE);
    g_subprocess_launcher_set_cwd(launcher, scratch);
    g_subprocess_launcher_setenv(launcher, "GNUPLOT_LIB", folder, TRUE);
    g_subprocess_launcher_setenv(launcher, "LC_ALL", "C.UTF-8", TRUE); /* as the scripts are */
    g_autoptr(GError) error = NULL;
    g_autoptr(GSubprocess) gnuplot = g_subprocess_launcher_spawn(
        launcher, &error, program, "--default-settings", "chart.gp", "-c", full_path, NULL);
    GBytes *picture = NULL;
    g_autoptr(GBytes) said = NULL;
    if (!gnuplot || !g_subprocess_communicate(gnuplot, NULL, NULL, &picture, &said, &error))
        fail("cannot run gnuplot: %s", error->message);
    g_autofree char *remarks = remarks_in(said);
    if (!g_subprocess_get_successful(gnuplot) || !g_bytes_get_size(picture))
        fail("gnuplot drew no chart: %s", *remarks ? remarks : "it gave no reason");
    if (*remarks)
        warn("gnuplot: %s", remarks);
    return g_str_equal(format, "text") ? trimmed(picture) : picture;
}
