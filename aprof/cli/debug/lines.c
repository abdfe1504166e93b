/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/debug/lines.h"

#include "base/line_program.h"
#include "cli/debug/spans.h"
#include "profile/format.h"
#include "profile/sources.h"

#include <dwarf.h>
#include <glib.h>

enum { DEEPEST_SCOPE = FORMAT_MAX_INLINE_DEPTH / 2 };

typedef struct {
    Dwarf_Die entry;
    size_t caller;     /* the number of the inlined call that it is in, or 0 */
    const Place *call; /* once it is known */
} InlinedCall;

typedef struct {
    Dwarf_Die entry;
    bool is_read;
    const char *folder; /* that it was compiled in, or NULL */
    Dwarf_Files *files;
    LIST(LineRow) rows;      /* numbered from 1 */
    Spans code;              /* of those */
    LIST(InlinedCall) calls; /* numbered from 1 */
    Spans inlined;
    GHashTable *paths; /* from libdw's text of a file to the catalog's */
} Unit;

struct Lines {
    const Elf_Data *programs; /* .debug_line */
    LIST(Unit) units;         /* numbered from 1 */
    Spans spans;
    Profile *catalog;
    GHashTable *places; /* by address */
};

/* Clang writes no table of the units' addresses, so each unit is asked. */
Lines *lines_new(Dwarf *dwarf, const Elf_Data *programs)
{
    Lines *lines = g_new(Lines, 1);
    *lines = (Lines){programs, .catalog = profile_new(), .places = g_hash_table_new(NULL, NULL)};
    Dwarf_Die entry;
    for (Dwarf_CU *unit = NULL; !dwarf_get_units(dwarf, unit, &unit, NULL, NULL, &entry, NULL);)
        if (entry.addr && spans_add(&lines->spans, &entry, lines->units.count + 1))
            LIST_PUSH(lines->units, (Unit){.entry = entry});
    spans_finish(&lines->spans);
    if (lines->units.count && programs && programs->d_buf)
        return lines;
    lines_free(lines);
    return NULL;
}

void lines_free(Lines *lines)
{
    if (!lines)
        return;
    LIST_EACH (unit, lines->units) {
        LIST_FREE(unit->rows);
        LIST_FREE(unit->code);
        LIST_FREE(unit->calls);
        LIST_FREE(unit->inlined);
        g_clear_pointer(&unit->paths, g_hash_table_unref);
    }
    LIST_FREE(lines->units);
    LIST_FREE(lines->spans);
    profile_free(lines->catalog);
    g_hash_table_unref(lines->places);
    g_free(lines);
}

/* A lambda is described in a class, in the function that it is written in. */
static bool may_hold_code(int tag)
{
    return tag == DW_TAG_subprogram || tag == DW_TAG_inlined_subroutine ||
           tag == DW_TAG_lexical_block || tag == DW_TAG_namespace || tag == DW_TAG_module ||
           tag == DW_TAG_structure_type || tag == DW_TAG_class_type || tag == DW_TAG_union_type ||
           tag == DW_TAG_try_block || tag == DW_TAG_catch_block;
}

static void find_inlined_calls(Unit *unit, Dwarf_Die *scope, size_t caller, int depth)
{
    Dwarf_Die child;
    for (int end = depth > DEEPEST_SCOPE ? 1 : dwarf_child(scope, &child); !end;
         end = dwarf_siblingof(&child, &child)) {
        int tag = dwarf_tag(&child);
        size_t inner = tag == DW_TAG_subprogram ? 0 : caller;
        if (tag == DW_TAG_inlined_subroutine) {
            LIST_PUSH(unit->calls, (InlinedCall){child, .caller = caller});
            spans_add(&unit->inlined, &child, inner = unit->calls.count);
        }
        if (may_hold_code(tag))
            find_inlined_calls(unit, &child, inner, depth + 1);
    }
}

static Dwarf_Word number_in(Dwarf_Die *entry, unsigned name)
{
    Dwarf_Attribute attribute;
    Dwarf_Word number = 0;
    dwarf_formudata(dwarf_attr(entry, name, &attribute), &number);
    return number;
}

/* Clang and rustc give line 0 to code that several lines share. It goes to the row before it. */
static void add_row(void *user, const LineRow *row)
{
    Unit *unit = user;
    if (row->line)
        LIST_PUSH(unit->rows, *row);
    if (row->line || (unit->code.count && unit->code.at[unit->code.count - 1].end == row->start))
        LIST_PUSH(unit->code, (Span){row->start, row->end, .number = unit->rows.count});
}

static void read_unit(const Lines *lines, Unit *unit)
{
    unit->is_read = true;
    unit->paths = g_hash_table_new(NULL, NULL);
    Dwarf_Attribute attribute;
    unit->folder = dwarf_formstring(dwarf_attr(&unit->entry, DW_AT_comp_dir, &attribute));
    if (dwarf_getsrcfiles(&unit->entry, &unit->files, NULL) == 0)
        line_program_run(lines->programs->d_buf, lines->programs->d_size,
                         number_in(&unit->entry, DW_AT_stmt_list), add_row, unit);
    spans_finish(&unit->code);
    Dwarf_Die split = {0}; /* with -gsplit-dwarf, the entries are in another file */
    dwarf_cu_info(unit->entry.cu, NULL, NULL, NULL, &split, NULL, NULL, NULL);
    find_inlined_calls(unit, split.addr ? &split : &unit->entry, 0, 0);
    spans_finish(&unit->inlined);
}

/* libdw has put the folder before only some of the names that are relative to it. */
static const char *path_of(Lines *lines, Unit *unit, const char *file)
{
    const char *known = file ? g_hash_table_lookup(unit->paths, file) : "?";
    if (known)
        return known;
    g_autofree char *folder = g_strconcat(unit->folder ? unit->folder : ".", "/", NULL);
    bool is_whole = *file == '/' || g_str_has_prefix(file, folder);
    g_autofree char *path = g_strconcat(is_whole ? "" : folder, file, NULL);
    known = profile_text(lines->catalog, source_tidy_path(path));
    g_hash_table_insert(unit->paths, (void *)file, (void *)known);
    return known;
}

/* The place of a line within the inlined call of this number, or within no such call. */
static const Place *place_in(Lines *lines, Unit *unit, size_t number, uint64_t file, uint64_t line)
{
    const char *path = path_of(lines, unit, dwarf_filesrc(unit->files, file, NULL, NULL));
    if (!number)
        return profile_place(lines->catalog, path, line, NULL, NULL);
    InlinedCall *call = &unit->calls.at[number - 1];
    if (!call->call)
        call->call = place_in(lines, unit, call->caller, number_in(&call->entry, DW_AT_call_file),
                              number_in(&call->entry, DW_AT_call_line));
    const char *name = dwarf_diename(&call->entry);
    return profile_place(lines->catalog, path, line, name && *name ? name : "???", call->call);
}

static const Place *find_place(Lines *lines, Unit *unit, uint64_t address)
{
    size_t number = spans_find(&unit->code, address);
    if (!number)
        return NULL;
    const LineRow *row = &unit->rows.at[number - 1];
    return place_in(lines, unit, spans_find(&unit->inlined, MIN(address, row->end - 1)), row->file,
                    row->line);
}

const Place *lines_place_at(Lines *lines, uint64_t address)
{
    void *place = NULL;
    if (g_hash_table_lookup_extended(lines->places, GSIZE_TO_POINTER(address), NULL, &place))
        return place;
    size_t number = spans_find(&lines->spans, address);
    Unit *unit = number ? &lines->units.at[number - 1] : NULL;
    if (unit && !unit->is_read)
        read_unit(lines, unit);
    place = unit ? (void *)find_place(lines, unit, address) : NULL;
    g_hash_table_insert(lines->places, GSIZE_TO_POINTER(address), place);
    return place;
}
