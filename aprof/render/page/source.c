/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "render/page/source.h"

#include "profile/measures.h"

#include <string.h>

enum {
    LINE_BUDGET = 60000,   /* lines with a cost, at some 20 bytes each */
    TEXT_BUDGET = 2 << 20, /* bytes of source text */
    CONTEXT_LINES = 6,     /* on each side of a line that the profile names */
    LONGEST_LINE = 400,    /* bytes; generated code can have a megabyte in one */
};

typedef struct {
    const char *path;
    size_t number;
    GHashTable *lines; /* the set of those that the page names */
} File;

struct PageSource {
    GPtrArray *files; /* in the order of first mention, which is that of importance */
    GHashTable *by_path;
    size_t costed_lines;
};

static void file_free(void *file)
{
    g_hash_table_unref(((File *)file)->lines);
    g_free(file);
}

PageSource *page_source_new(void)
{
    PageSource *source = g_new0(PageSource, 1);
    source->files = g_ptr_array_new_with_free_func(file_free);
    source->by_path = g_hash_table_new(g_str_hash, g_str_equal);
    return source;
}

json_t *page_place(PageSource *source, const Place *place)
{
    if (!place)
        return json_null();
    File *file = g_hash_table_lookup(source->by_path, place->file);
    if (!file) {
        file = g_new(File, 1);
        *file = (File){place->file, source->files->len, g_hash_table_new(NULL, NULL)};
        g_ptr_array_add(source->files, file);
        g_hash_table_insert(source->by_path, (void *)place->file, file);
    }
    g_hash_table_add(file->lines, GSIZE_TO_POINTER(place->line));
    return json_pack("[oo]", json_count(file->number), json_count(place->line));
}

typedef struct {
    const Place *place;
    uint64_t own, inlined, called;
} Tally;

typedef LIST(Tally) Tallies;

static bool same_line(const Place *a, const Place *b)
{
    return a->file == b->file && a->line == b->line;
}

/* Inlined code also counts at each line that it was inlined into, once. */
static void tally_chain(Tallies *tallies, const Place *innermost, uint64_t own, uint64_t called)
{
    for (const Place *place = innermost; place; place = place->parent) {
        const Place *first = innermost;
        while (!same_line(first, place))
            first = first->parent;
        uint64_t inlined = place == innermost ? 0 : own;
        if (first == place)
            LIST_PUSH(*tallies, (Tally){place, own - inlined, inlined, called});
    }
}

/* In what is called or inlined at the line. What it is charged for a library is in that call too.
 */
static uint64_t cost_below(const Tally *line, CostUnit unit)
{
    return measure_is_of_usage(unit)
               ? MAX(line->inlined, line->called - MIN(line->called, line->own))
               : add_capped(line->inlined, line->called);
}

static int by_line(const void *a, const void *b)
{
    const Place *first = ((const Tally *)a)->place, *second = ((const Tally *)b)->place;
    int order = strcmp(first->file, second->file);
    return order ? order : compare_numbers(first->line, second->line);
}

static bool is_near(const Place *place, const Place *middle)
{
    return g_str_equal(place->file, middle->file) &&
           MAX(place->line, middle->line) - MIN(place->line, middle->line) <= CONTEXT_LINES;
}

/* A NULL `middle` takes all. */
json_t *page_lines_near(PageSource *source, const Routine *routine, CostUnit unit,
                        const Place *middle)
{
    Tallies tallies = {0};
    LIST_EACH (line, routine->lines)
        tally_chain(&tallies, (*line)->place, (*line)->cost, 0);
    LIST_EACH (edge, routine->callees)
        tally_chain(&tallies, (*edge)->place, 0, (*edge)->totals.cost);
    LIST_SORT(tallies, by_line);
    json_t *lines = json_array();
    for (size_t i = 0; i < tallies.count;) {
        Tally sum = {.place = tallies.at[i].place};
        for (; i < tallies.count && same_line(tallies.at[i].place, sum.place); i++) {
            sum.own = add_capped(sum.own, tallies.at[i].own);
            sum.inlined = add_capped(sum.inlined, tallies.at[i].inlined);
            sum.called = add_capped(sum.called, tallies.at[i].called);
        }
        if (middle && !is_near(sum.place, middle))
            continue;
        json_t *line = page_place(source, sum.place);
        json_array_append_new(line, json_count(sum.own));
        json_array_append_new(line, json_count(cost_below(&sum, unit)));
        json_array_append_new(lines, line);
    }
    source->costed_lines += json_array_size(lines);
    LIST_FREE(tallies);
    return lines;
}

json_t *page_lines(PageSource *source, const Routine *routine, CostUnit unit)
{
    bool is_spent = source->costed_lines >= LINE_BUDGET && routine->lines.count;
    return is_spent ? json_null() : page_lines_near(source, routine, unit, NULL);
}

static bool is_wanted(const File *file, size_t number)
{
    for (size_t near = MAX(number, CONTEXT_LINES + 1) - CONTEXT_LINES;
         near <= number + CONTEXT_LINES; near++)
        if (g_hash_table_contains(file->lines, GSIZE_TO_POINTER(near)))
            return true;
    return false;
}

/* The wanted lines, by number. Adds their size to `spent`. */
static json_t *excerpts(const File *file, const char *text, size_t *spent)
{
    json_t *lines = json_object();
    for (size_t number = 1; *text && *spent < TEXT_BUDGET; number++) {
        size_t length = strcspn(text, "\n");
        if (is_wanted(file, number)) {
            g_autofree char *key = g_strdup_printf("%zu", number);
            g_autofree char *start = g_strchomp(g_strndup(text, MIN(length, LONGEST_LINE)));
            json_object_set_new(
                lines, key,
                json_text_take(g_strconcat(start, length > LONGEST_LINE ? "..." : "", NULL)));
            *spent += strlen(key) + strlen(start) + strlen("\"\":\"\",");
        }
        text += length + (text[length] == '\n');
    }
    return lines;
}

json_t *page_files(PageSource *source, ReadSource read, const Run *run)
{
    json_t *files = json_array();
    size_t spent = 0;
    for (size_t i = 0; i < source->files->len; i++) {
        const File *file = source->files->pdata[i];
        uint64_t modified = 0;
        g_autofree char *text = read && spent < TEXT_BUDGET ? read(file->path, &modified) : NULL;
        json_t *lines = text ? excerpts(file, text, &spent) : NULL;
        const char *remark = NULL;
        if (!read)
            remark = "The source was left out (--no-source).";
        else if (spent >= TEXT_BUDGET)
            remark = "Source text was left out to keep the page small.";
        else if (!text)
            remark = "This file could not be read when the page was made.";
        else if (run->modified && modified > run->modified)
            remark = "This file is newer than the program, so its lines may have moved.";
        json_array_append_new(files, json_pack("{so so* ss*}", "path", json_text(file->path),
                                               "text", lines, "remark", remark));
    }
    g_hash_table_unref(source->by_path);
    g_ptr_array_unref(source->files);
    g_free(source);
    return files;
}
