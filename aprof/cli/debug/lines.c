/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/debug/lines.h"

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
    Dwarf_Lines *rows;
    size_t row_count;
    LIST(InlinedCall) calls; /* numbered from 1 */
    Spans inlined;
    GHashTable *paths; /* from libdw's text of a file to the catalog's */
} Unit;

struct Lines {
    LIST(Unit) units; /* numbered from 1 */
    Spans spans;
    Profile *catalog;
    GHashTable *places; /* by address */
};

/* Clang writes no table of the units' addresses, so each unit is asked. */
Lines *lines_new(Dwarf *dwarf)
{
    Lines *lines = g_new(Lines, 1);
    *lines = (Lines){.catalog = profile_new(), .places = g_hash_table_new(NULL, NULL)};
    Dwarf_Die entry;
    for (Dwarf_CU *unit = NULL; !dwarf_get_units(dwarf, unit, &unit, NULL, NULL, &entry, NULL);)
        if (entry.addr && spans_add(&lines->spans, &entry, lines->units.count + 1))
            LIST_PUSH(lines->units, (Unit){.entry = entry});
    spans_finish(&lines->spans);
    if (lines->units.count)
        return lines;
    lines_free(lines);
    return NULL;
}

void lines_free(Lines *lines)
{
    if (!lines)
        return;
    LIST_EACH (unit, lines->units) {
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

static void read_unit(Unit *unit)
{
    unit->is_read = true;
    unit->paths = g_hash_table_new(NULL, NULL);
    Dwarf_Attribute attribute;
    unit->folder = dwarf_formstring(dwarf_attr(&unit->entry, DW_AT_comp_dir, &attribute));
    if (dwarf_getsrclines(&unit->entry, &unit->rows, &unit->row_count) != 0)
        unit->row_count = 0;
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

static Dwarf_Word number_in(Dwarf_Die *entry, unsigned name)
{
    Dwarf_Attribute attribute;
    Dwarf_Word number = 0;
    dwarf_formudata(dwarf_attr(entry, name, &attribute), &number);
    return number;
}

/* The place of a line within the inlined call of this number, or within no such call. */
static const Place *place_in(Lines *lines, Unit *unit, size_t number, const char *file,
                             uint64_t line)
{
    const char *path = path_of(lines, unit, file);
    if (!number)
        return profile_place(lines->catalog, path, line, NULL, NULL);
    InlinedCall *call = &unit->calls.at[number - 1];
    if (!call->call) {
        Dwarf_Files *files = NULL;
        dwarf_getsrcfiles(&unit->entry, &files, NULL);
        call->call =
            place_in(lines, unit, call->caller,
                     dwarf_filesrc(files, number_in(&call->entry, DW_AT_call_file), NULL, NULL),
                     number_in(&call->entry, DW_AT_call_line));
    }
    const char *name = dwarf_diename(&call->entry);
    return profile_place(lines->catalog, path, line, name && *name ? name : "???", call->call);
}

static Dwarf_Addr address_of_row(const Unit *unit, size_t row)
{
    Dwarf_Addr address = 0;
    dwarf_lineaddr(dwarf_onesrcline(unit->rows, row), &address);
    return address;
}

/* Clang and rustc give line 0 to code that several lines share. It goes to the line before it. */
static const Place *find_place(Lines *lines, Unit *unit, uint64_t address)
{
    size_t after = 0;
    for (size_t high = unit->row_count; after < high;) {
        size_t middle = after + (high - after) / 2;
        if (address_of_row(unit, middle) <= address)
            after = middle + 1;
        else
            high = middle;
    }
    for (; after; after--) {
        Dwarf_Line *row = dwarf_onesrcline(unit->rows, after - 1);
        bool is_end = true;
        int line = 0;
        if (dwarf_lineendsequence(row, &is_end) != 0 || is_end)
            break;
        if (dwarf_lineno(row, &line) == 0 && line > 0)
            return place_in(lines, unit, spans_find(&unit->inlined, address),
                            dwarf_linesrc(row, NULL, NULL), line);
        address = address_of_row(unit, after - 1) - 1;
    }
    return NULL;
}

const Place *lines_place_at(Lines *lines, uint64_t address)
{
    void *place = NULL;
    if (g_hash_table_lookup_extended(lines->places, GSIZE_TO_POINTER(address), NULL, &place))
        return place;
    size_t number = spans_find(&lines->spans, address);
    Unit *unit = number ? &lines->units.at[number - 1] : NULL;
    if (unit && !unit->is_read)
        read_unit(unit);
    place = unit ? (void *)find_place(lines, unit, address) : NULL;
    g_hash_table_insert(lines->places, GSIZE_TO_POINTER(address), place);
    return place;
}
