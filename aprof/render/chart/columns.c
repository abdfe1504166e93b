/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "render/chart/columns.h"

#include <math.h>

enum {
    MOST_DRAWN_ROWS = 6000, /* several to a pixel; more would only swell an SVG or a PDF */
    FIT_SAMPLES = 200,      /* smooth on a linear axis too, though they are spaced for a log axis */
};

static size_t width_of(const Dataset *dataset)
{
    return g_strv_length((char **)dataset->columns);
}

static void print_rows(FILE *out, const Dataset *dataset, const char *before_names)
{
    g_autofree char *names = g_strjoinv(" ", (char **)dataset->columns);
    fprintf(out, "%s%s\n", before_names, names);
    size_t width = width_of(dataset);
    LIST_EACH (row, dataset->rows) {
        for (size_t i = 0; i < width; i++) {
            Value value = row->at[i];
            if (isfinite(value))
                fprintf(out, value == floorl(value) ? "%.0Lf" : "%.12Lg", value);
            else
                fputs("NaN", out);
            fputc(i + 1 < width ? ' ' : '\n', out);
        }
    }
}

G_GNUC_PRINTF(2, 3) static void print_comment(FILE *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    line_print(out, AS_TEXT, "# %s", text);
}

static const char *cost_words(const Chart *chart)
{
    return chart->cost == COST_SELF ? "self cost" : "cost";
}

static void print_data_file(FILE *out, const Chart *chart)
{
    LIST_EACH (track, chart->tracks) {
        g_autofree char *fit = chart_fit_text(&track->dataset.growth);
        if (track != chart->tracks.at)
            fputs("\n\n", out);
        print_comment(out, "%s: %s in %s, input size in %u-byte cells", track->label,
                      cost_words(chart), text_cost_unit(&chart->run), chart->run.resolution);
        if (chart->note)
            print_comment(out, "%s", chart->note);
        if (*fit)
            print_comment(out, "%s", fit);
        if (chart->bound)
            print_comment(out, "ratio: max / (%s)", chart->bound);
        print_rows(out, &track->dataset, "# ");
    }
}

json_t *json_value(Value value)
{
    bool whole = value == floorl(value) && fabsl(value) <= INT64_MAX;
    return whole ? json_integer((json_int_t)value) : json_figure((double)value);
}

void columns_print(FILE *out, Format format, const Chart *chart)
{
    if (format == AS_TEXT) {
        print_data_file(out, chart);
        return;
    }
    const char *const *names = chart->tracks.at[0].dataset.columns;
    size_t width = width_of(&chart->tracks.at[0].dataset);
    Column columns[DATASET_MOST_COLUMNS + 2] = {{"name", "name", SHOW_NAME}};
    for (size_t i = 0; i < width; i++)
        columns[i + 1] = (Column){names[i], names[i], SHOW_COUNT};
    g_autoptr(json_t) rows = json_array();
    LIST_EACH (track, chart->tracks) {
        LIST_EACH (row, track->dataset.rows) {
            json_t *cells = json_pack("{so}", "name", json_text(track->label));
            for (size_t i = 0; i < width; i++) {
                json_t *value = json_value(row->at[i]);
                if (json_is_real(value))
                    columns[i + 1].show = SHOW_NUMBER;
                json_object_set_new(cells, names[i], value);
            }
            json_array_append_new(rows, cells);
        }
    }
    table_print(out, format, columns, rows);
}

/* Between single quotes gnuplot expands no backticks, macros or escapes. It misreads a doubled
 * quote at the start of a string, so a quote is joined in from a string of its own. */
static void print_text(FILE *out, const char *variable, const char *text)
{
    g_autofree char *line = text_for_terminal(text ? text : "");
    g_autoptr(GString) quoted = g_string_new(line);
    g_string_replace(quoted, "'", "'.\"'\".'", 0);
    fprintf(out, "%s = '%s'\n", variable, quoted->str);
}

static void print_fitted_curve(FILE *out, const Growth *growth)
{
    fputs("size fit\n", out);
    for (int i = 0; growth->count && i <= FIT_SAMPLES; i++) {
        double range = growth->max_size / growth->min_size;
        double size = growth->min_size * pow(range, (double)i / FIT_SAMPLES);
        fprintf(out, "%.12g %.12g\n", size, fit_cost(&growth->fits[0], size));
    }
}

static void print_track(FILE *out, size_t number, const Track *track)
{
    g_autofree char *label = g_strdup_printf("label[%zu]", number);
    g_autofree char *formula = g_strdup_printf("formula[%zu]", number);
    g_autofree char *fit = chart_fit_text(&track->dataset.growth);
    print_text(out, label, track->label);
    print_text(out, formula, fit);
    if (track->dataset.growth.count)
        fprintf(out, "fitted = fitted.' %zu '\n", number);
    fprintf(out, "$points%zu << END\n", number);
    print_rows(out, &track->dataset, "");
    fprintf(out, "END\n$curve%zu << END\n", number);
    print_fitted_curve(out, &track->dataset.growth);
    fputs("END\n", out);
}

void columns_print_for_gnuplot(FILE *out, Chart *chart)
{
    chart_thin(chart, MOST_DRAWN_ROWS);
    print_text(out, "subject", chart->title);
    print_text(out, "headline", chart->headline);
    print_text(out, "note", chart->note);
    print_text(out, "bound", chart->bound);
    print_text(out, "cost", cost_words(chart));
    print_text(out, "unit", text_cost_unit(&chart->run));
    fprintf(out, "cell = %u\nlog_x = %d\nlog_y = %d\ntracks = %zu\n", chart->run.resolution,
            chart->log_x, chart->log_y, chart->tracks.count);
    fputs("array label[tracks]\narray formula[tracks]\nfitted = ''\n", out);
    for (size_t i = 0; i < chart->tracks.count; i++)
        print_track(out, i + 1, &chart->tracks.at[i]);
}
