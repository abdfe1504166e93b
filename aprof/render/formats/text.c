/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "render/formats/text.h"

#include "analysis/names/names.h"

#include <math.h>
#include <string.h>

char *text_for_terminal(const char *text)
{
    const char *end = text;
    while (g_ascii_isprint(*end))
        end++;
    if (!*end)
        return g_strdup(text);
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *shown = g_string_new(NULL);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        GUnicodeType type = g_unichar_type(c);
        if (type == G_UNICODE_CONTROL || type == G_UNICODE_FORMAT ||
            type == G_UNICODE_LINE_SEPARATOR || type == G_UNICODE_PARAGRAPH_SEPARATOR)
            g_string_append_printf(shown, c < 0x80 ? "\\x%02x" : "\\u%04x", c);
        else
            g_string_append_unichar(shown, c);
    }
    return g_string_free(shown, FALSE);
}

static void append_escaped(GString *shown, const char *line, int from, int to)
{
    for (const char *at = line + from; at < line + to; at++) {
        bool inside_word = at > line && g_ascii_isalnum(at[-1]) && g_ascii_isalnum(at[1]);
        if (strchr("<>&", *at))
            g_string_append(shown, *at == '<' ? "&lt;" : *at == '>' ? "&gt;" : "&amp;");
        else if (strchr("\\`*[]|~$#@", *at) || (*at == '_' && !inside_word))
            g_string_append_printf(shown, "\\%c", *at);
        else
            g_string_append_c(shown, *at);
    }
}

/* A forge finds its references after the escapes are undone, so only a code span keeps them text:
 * mentions, issues, GitLab's other numbered things, addresses and emoji. */
char *text_for_markdown(const char *text)
{
    static GRegex *references;
    if (!references)
        references = g_regex_new("(?:[@#]\\w[\\w./-]*|(?<!\\w)[!%&$~]\\d+|\\bGH-\\d+|\\b\\w+://"
                                 "[\\w./-]*|\\bwww\\.[\\w./-]*"
                                 "|(?<![\\w:]):[\\w+-]+:(?![\\w:]))+",
                                 G_REGEX_RAW | G_REGEX_CASELESS | G_REGEX_OPTIMIZE, 0, NULL);
    g_autofree char *line = text_for_terminal(text);
    GString *shown = g_string_new(NULL);
    g_autoptr(GMatchInfo) match = NULL;
    int done = 0;
    for (g_regex_match(references, line, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        int start, end;
        g_match_info_fetch_pos(match, 0, &start, &end);
        append_escaped(shown, line, done, start);
        g_string_append_printf(shown, "`%.*s`", end - start, line + start);
        done = end;
    }
    append_escaped(shown, line, done, (int)strlen(line));
    return g_string_free(shown, FALSE);
}

char *text_for_csv(const char *text)
{
    g_autofree char *line = text_for_terminal(text);
    GString *field = g_string_new(line);
    char first = line[strspn(line, " ")];
    if (first && strchr("=+-@", first))
        g_string_prepend_c(field, '\'');
    if (strpbrk(line, ",;\"")) {
        g_string_replace(field, "\"", "\"\"", 0);
        g_string_append_c(g_string_prepend_c(field, '"'), '"');
    }
    return g_string_free(field, FALSE);
}

/* POSIX shells have no escapes in quotes, so printf makes what a terminal must not be sent. */
char *text_for_shell(const char *text)
{
    if (g_regex_match_simple("^(?:[A-Za-z0-9_./:,=+@%-]|\\{file\\})+\\z", text, G_REGEX_RAW, 0))
        return g_strdup(text);
    g_autofree char *shown = text_for_terminal(text);
    if (g_str_equal(shown, text))
        return g_shell_quote(text);
    g_autofree char *escaped = g_strescape(text, "\"");
    g_autoptr(GString) pattern = g_string_new(escaped);
    g_string_replace(pattern, "%", "%%", 0);
    g_autofree char *quoted = g_shell_quote(pattern->str);
    return g_strdup_printf("\"$(printf -- %s)\"", quoted);
}

/* Each of Python's packages has an __init__.py, so that one keeps its folder. */
static const char *short_file(const char *path)
{
    const char *name = file_name(path);
    if (name == path || !g_str_equal(name, "__init__.py"))
        return name;
    const char *slash = g_strrstr_len(path, name - path - 1, "/");
    return slash ? slash + 1 : path;
}

char *text_place(const Place *place)
{
    if (place && !place->line) /* code that the compiler merged from several lines */
        return g_strdup(file_name(place->file));
    return place ? g_strdup_printf("%s:%" G_GUINT64_FORMAT, short_file(place->file), place->line)
                 : NULL;
}

char *text_count(double count)
{
    static const double LARGEST_EXACT = 9e15; /* a double's digits end here */
    if (!(fabs(count) < LARGEST_EXACT))
        return g_strdup_printf("%.3g", count);
    GString *digits = g_string_new(NULL);
    g_string_printf(digits, "%.0f", fabs(count));
    for (gssize at = (gssize)digits->len - 3; at > 0; at -= 3)
        g_string_insert_c(digits, at, ',');
    if (count < -0.5)
        g_string_prepend_c(digits, '-');
    return g_string_free(digits, FALSE);
}

/* Without the zeros at the end. */
static char *with_decimals(double number, double decimals)
{
    char *text = g_strdup_printf("%.*f", (int)fmax(0, decimals), number);
    for (char *end = text + strlen(text); strchr(text, '.') && strchr("0.", end[-1]);)
        *--end = '\0';
    return text;
}

char *text_number(double number, int digits)
{
    enum { MOST_ZEROS = 12 }; /* more are harder to count than an exponent is to read */
    double magnitude = floor(log10(fabs(number)));
    return fabs(magnitude) <= MOST_ZEROS ? with_decimals(number, digits - 1 - magnitude)
                                         : g_strdup_printf("%.*g", digits, number);
}

char *text_power_of(double base)
{
    enum {
        DECIMALS = 3
    }; /* and more near 1, where the digits after the zeros are all that matters */
    g_autofree char *digits =
        with_decimals(base, CLAMP(DECIMALS - 1 - floor(log10(fabs(base - 1))), DECIMALS, DBL_DIG));
    return g_strconcat(digits, "^n", NULL);
}

char *text_share(double share)
{
    double percent = 100 * share;
    if (percent > 0 && percent < 0.05)
        return g_strdup("<0.1%");
    return g_strdup_printf("%.*f%%", percent != 0 && fabs(percent) < 9.95, percent);
}

char *text_bytes(double bytes)
{
    static const char *const units[] = {"bytes", "kB", "MB", "GB", "TB"};
    size_t unit = 0;
    for (; bytes >= 999.5 && unit + 1 < COUNT_OF(units); unit++)
        bytes /= 1000;
    return g_strdup_printf("%.*f %s", unit && bytes < 9.95, bytes, units[unit]);
}

char *text_seconds(double seconds)
{
    static const struct {
        const char *name;
        double seconds, from;
    } units[] = {{"years", 31557600, 2}, {"days", 86400, 2}, {"hours", 3600, 2},
                 {"minutes", 60, 2},     {"s", 1, 0.995},    {"ms", 1e-3, 0}};
    size_t unit = 0;
    while (unit + 1 < COUNT_OF(units) && seconds < units[unit].from * units[unit].seconds)
        unit++;
    double amount = seconds / units[unit].seconds;
    g_autofree char *digits = amount >= 1000 ? text_count(amount) : text_number(amount, 2);
    return g_strconcat(digits, " ", units[unit].name, NULL);
}

const char *text_cost_unit(const Run *run)
{
    static const char *const units[COST_UNITS] = {
        [COST_INSTRUCTIONS] = "instructions",
        [COST_BLOCKS] = "basic blocks",
        [COST_ALLOCATED] = "bytes allocated",
        [COST_SYSCALLS] = "system calls",
        [COST_IO] = "bytes of I/O",
        [COST_CLOCK_READS] = "clock reads",
        [COST_PEAK] = "bytes at the peak",
        [COST_SLOWEST_RANK] = "instructions of the slowest rank"};
    return run->event ? run->event : units[run->cost_unit];
}

char *text_workload(const Run *run, const double *values)
{
    GString *text = g_string_new(run->parameters[0].name ? NULL : "workload ");
    for (size_t i = 0; !i || (i < MOST_PARAMETERS && run->parameters[i].name); i++) {
        g_autofree char *value = text_count(values[i]);
        if (run->parameters[i].name)
            g_string_append_printf(text, "%s%s = ", i ? " and " : "", run->parameters[i].name);
        g_string_append(text, value);
    }
    return g_string_free(text, FALSE);
}
