/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "render/formats/callgrind.h"

#include "analysis/names/matching.h"
#include "render/formats/text.h"

#include <inttypes.h>

static const char UNKNOWN_FILE[] = "???"; /* Callgrind's word for it; an unknown line is 0 */

typedef struct {
    FILE *out;
    GHashTable *objects, *files, *functions; /* from the address of a text to its number */
    GPtrArray *names;                        /* by routine */
    const char *file;                        /* that the next cost line is in */
} Export;

/* A name is written once, after its number; so one that looks like "(1) f" stays a name. */
static void print_name(const Export *export, const char *key, GHashTable *numbers, const char *name)
{
    unsigned number = GPOINTER_TO_UINT(g_hash_table_lookup(numbers, name));
    if (number) {
        fprintf(export->out, "%s=(%u)\n", key, number);
        return;
    }
    number = g_hash_table_size(numbers) + 1;
    g_hash_table_insert(numbers, (void *)name, GUINT_TO_POINTER(number));
    g_autofree char *line = text_for_terminal(name);
    bool trimmed = *line == ' '; /* by the readers */
    fprintf(export->out, "%s=(%u) %s%s\n", key, number, trimmed ? "\\x20" : "", line + trimmed);
}

static const char *file_of(const Routine *routine)
{
    return routine->place ? routine_home(routine)->file : UNKNOWN_FILE;
}

/* KCachegrind takes one number for one function, and callgrind_annotate one file and name. So each
 * routine has a text of its own, which tells it from any namesake in the same file. */
static GPtrArray *distinct_names(const Profile *profile)
{
    g_autoptr(GHashTable) firsts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    LIST_EACH (each, profile->routines) {
        g_ptr_array_add(names, g_strdup((*each)->name));
        g_autofree char *key = g_strconcat(file_of(*each), "\n", (*each)->name, NULL);
        const Routine *pair[] = {g_hash_table_lookup(firsts, key), *each};
        if (!pair[0])
            g_hash_table_insert(firsts, g_steal_pointer(&key), *each);
        /* The same source in two objects, as in the loader and the C library, is one function. */
        bool clashes = pair[0] && (pair[0]->object == pair[1]->object || !pair[0]->place ||
                                   routine_home(pair[0]) != routine_home(pair[1]));
        for (size_t i = 0; clashes && i < COUNT_OF(pair); i++) {
            g_free(names->pdata[pair[i]->id]);
            names->pdata[pair[i]->id] = g_strdup_printf("%s [%s+0x%" PRIx64 "]", pair[i]->name,
                                                        pair[i]->object, pair[i]->offset);
        }
    }
    return names;
}

static void start_routine(Export *export, const Routine *routine)
{
    export->file = file_of(routine);
    fputc('\n', export->out);
    print_name(export, "ob", export->objects, routine->path);
    print_name(export, "fl", export->files, export->file);
    print_name(export, "fn", export->functions, export->names->pdata[routine->id]);
}

/* Moves to the place's file, or without a place to the routine's own. Returns the line. */
static uint64_t move_to(Export *export, const Routine *routine, const Place *place)
{
    const char *file = place ? place->file : file_of(routine);
    if (file != export->file)
        print_name(export, file == file_of(routine) ? "fe" : "fi", export->files, file);
    export->file = file;
    return place ? place->line : 0;
}

static void print_cost(Export *export, const Routine *routine, const Place *place, uint64_t cost)
{
    uint64_t line = move_to(export, routine, place);
    fprintf(export->out, "%" PRIu64 " %" PRIu64 "\n", line, cost);
}

static void print_call(Export *export, const Edge *edge)
{
    const Routine *callee = edge->callee;
    move_to(export, edge->caller, edge->place);
    if (callee->path != edge->caller->path)
        print_name(export, "cob", export->objects, callee->path);
    if (file_of(callee) != export->file)
        print_name(export, "cfi", export->files, file_of(callee));
    print_name(export, "cfn", export->functions, export->names->pdata[callee->id]);
    fprintf(export->out, "calls=%" PRIu64 " %" PRIu64 "\n", edge->totals.calls,
            callee->place ? routine_home(callee)->line : 0);
    print_cost(export, edge->caller, edge->place, edge->totals.cost);
}

/* The lines of a routine around a region hold the region's cost too, and nothing says which part of
 * each is whose. There the routine's cost goes to no line, which keeps every total right. */
static void print_routine(Export *export, const Routine *routine)
{
    start_routine(export, routine);
    uint64_t self = routine->total.self_sum;
    uint64_t placed = 0;
    LIST_EACH (line, routine->lines)
        placed = add_capped(placed, (*line)->cost);
    if (placed != self)
        print_cost(export, routine, NULL, placed < self ? self - placed : self);
    for (size_t i = 0; placed <= self && i < routine->lines.count; i++)
        print_cost(export, routine, routine->lines.at[i]->place, routine->lines.at[i]->cost);
    LIST_EACH (edge, routine->callees)
        print_call(export, *edge);
    move_to(export, routine, NULL);
}

/* Version 6 has no call edges, but a context is one. */
static void print_context(Export *export, const Context *context)
{
    Tuple total = tuples_total(&context->tuples);
    if (!context->parent || context->routine->callers.count || !total.calls)
        return;
    start_routine(export, context->parent->routine);
    print_call(export, &(Edge){.caller = context->parent->routine,
                               .callee = context->routine,
                               .totals = {.calls = total.calls, .cost = total.real_sum}});
}

void callgrind_print(FILE *out, const Profile *profile)
{
    fputs("# callgrind format\nversion: 1\ncreator: aprof-" PACKAGE_VERSION "\n", out);
    g_autofree char *command = text_for_terminal(profile->run.command);
    if (*command)
        fprintf(out, "cmd: %s\n", command);
    g_autofree char *event = g_strcanon(g_strdup(profile->run.event ? profile->run.event
                                                 : profile->run.cost_unit == COST_BLOCKS ? "Blocks"
                                                                                         : "Ir"),
                                        G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS, '_');
    fprintf(out, "positions: line\nevents: %s\nsummary: %" PRIu64 "\n", event, profile->total_cost);

    g_autoptr(GHashTable) objects = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) files = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) functions = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) names = distinct_names(profile);
    Export export = {out, objects, files, functions, .names = names};
    LIST_EACH (routine, profile->routines)
        print_routine(&export, *routine);
    LIST_EACH (context, profile->contexts)
        print_context(&export, *context);
    fprintf(out, "\ntotals: %" PRIu64 "\n", profile->total_cost);
}
