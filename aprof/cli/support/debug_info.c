/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/support/debug_info.h"

#include <dwarf.h>
#include <elfutils/libdwfl.h>
#include <string.h>
#include <sys/stat.h>

enum { MOST_SCOPES = 500 };
enum { PAGE_BYTES = 4096 }; /* a file is loaded at a multiple of it */

typedef struct {
    const char *name;
    uint64_t address, size;
} Symbol;

typedef struct {
    Dwfl *session;
    Dwfl_Module *module;
    GHashTable
        *symbols; /* from a place within a page to a GArray of the functions that start there */
} Object;

struct DebugInfo {
    int64_t recorded;
    GHashTable *objects; /* by path; NULL for one that cannot be used */
    GHashTable *answers;
    GStringChunk *texts;
};

static void object_free(void *pointer)
{
    Object *object = pointer;
    if (!object)
        return;
    g_hash_table_unref(object->symbols);
    dwfl_end(object->session);
    g_free(object);
}

static void frames_free(void *frames)
{
    LIST_FREE(*(StackFrames *)frames);
    g_free(frames);
}

DebugInfo *debug_info_new(int64_t recorded)
{
    DebugInfo *info = g_new(DebugInfo, 1);
    *info =
        (DebugInfo){recorded, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, object_free),
                    g_hash_table_new_full(g_str_hash, g_str_equal, g_free, frames_free),
                    g_string_chunk_new(PAGE_BYTES)};
    return info;
}

void debug_info_free(DebugInfo *info)
{
    g_hash_table_unref(info->objects);
    g_hash_table_unref(info->answers);
    g_string_chunk_free(info->texts);
    g_free(info);
}

static void list_functions(Object *object)
{
    for (int i = 0; i < dwfl_module_getsymtab(object->module); i++) {
        GElf_Sym entry;
        Symbol symbol = {0};
        symbol.name =
            dwfl_module_getsym_info(object->module, i, &entry, &symbol.address, NULL, NULL, NULL);
        if (!symbol.name || GELF_ST_TYPE(entry.st_info) != STT_FUNC)
            continue;
        symbol.size = entry.st_size;
        void *key = GSIZE_TO_POINTER(symbol.address % PAGE_BYTES);
        if (!g_hash_table_contains(object->symbols, key))
            g_hash_table_insert(object->symbols, key, g_array_new(FALSE, FALSE, sizeof symbol));
        g_array_append_val(g_hash_table_lookup(object->symbols, key), symbol);
    }
}

/* Debug packages are found by build id, on this machine alone. */
static Object *object_open(const char *path, int64_t recorded)
{
    static const Dwfl_Callbacks callbacks = {.find_debuginfo = dwfl_build_id_find_debuginfo,
                                             .section_address = dwfl_offline_section_address};
    struct stat status;
    if (*path != '/' || stat(path, &status) != 0 || !S_ISREG(status.st_mode) ||
        status.st_mtime > recorded)
        return NULL;
    Object *object = g_new(Object, 1);
    *object =
        (Object){dwfl_begin(&callbacks),
                 .symbols = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref)};
    object->module = dwfl_report_elf(object->session, path, path, -1, 0, false);
    dwfl_report_end(object->session, NULL, NULL);
    if (object->module)
        list_functions(object);
    return object;
}

/* perf has demangled the name, so its last word must be in the symbol. 0 unless one function fits.
 */
static uint64_t address_of(const Object *object, const CodePoint *point)
{
    const GArray *near = g_hash_table_lookup(
        object->symbols, GSIZE_TO_POINTER((point->address - point->offset) % PAGE_BYTES));
    g_autofree char *plain = name_plain(point->symbol);
    const char *word = strrchr(plain, ':') ? strrchr(plain, ':') + 1 : plain;
    uint64_t found = 0;
    for (size_t i = 0; near && i < near->len; i++) {
        const Symbol *symbol = &g_array_index(near, Symbol, i);
        bool is_mangled =
            g_str_has_prefix(symbol->name, "_Z") || g_str_has_prefix(symbol->name, "_R");
        if (point->offset > symbol->size ||
            !(is_mangled
                  ? strstr(symbol->name, word) || g_str_has_prefix(word, "operator") || *word == '~'
                  : g_str_equal(symbol->name, point->symbol)))
            continue;
        if (found && found != symbol->address)
            return 0;
        found = symbol->address;
    }
    return found ? found + point->offset - (point->is_a_call && point->offset) : 0;
}

/* Clang writes no table of the units' addresses. */
static Dwarf_Die *unit_at(Dwfl_Module *module, Dwarf_Addr address, Dwarf_Addr *bias)
{
    Dwarf_Die *unit = dwfl_module_addrdie(module, address, bias);
    if (unit && dwarf_haspc(unit, address - *bias) > 0)
        return unit;
    for (unit = NULL; (unit = dwfl_module_nextcu(module, unit, bias));)
        if (dwarf_haspc(unit, address - *bias) > 0)
            break;
    return unit;
}

static const char *full_path(DebugInfo *info, Dwarf_Die *unit, const char *file)
{
    Dwarf_Attribute attribute;
    const char *folder = dwarf_formstring(dwarf_attr(unit, DW_AT_comp_dir, &attribute));
    if (!file)
        return NULL;
    g_autofree char *path = *file != '/' && folder && *folder == '/'
                                ? g_canonicalize_filename(file, folder)
                                : g_strdup(file);
    return g_string_chunk_insert_const(info->texts, path);
}

static Dwarf_Word number_in(Dwarf_Die *entry, unsigned name)
{
    Dwarf_Attribute attribute;
    Dwarf_Word number = 0;
    dwarf_formudata(dwarf_attr(entry, name, &attribute), &number);
    return number;
}

typedef struct {
    DebugInfo *info;
    StackFrames *frames;
    Dwarf_Die *unit;
    Dwarf_Files *files;
    Dwarf_Addr address;
    bool looks_in_functions; /* as a lambda is described inside the one that it is written in */
} Search;

/* Adds a frame for each function that is inlined at the address within the scope, the innermost
 * first. `outer` goes from the address's own line to that of the outermost call. A namespace or a
 * class has no addresses, and yet holds functions. Returns whether any of it holds the address. */
static bool add_inlined(Search *search, Dwarf_Die *scope, StackFrame *outer, int depth)
{
    Dwarf_Die child;
    for (int end = depth > MOST_SCOPES ? 1 : dwarf_child(scope, &child); !end;
         end = dwarf_siblingof(&child, &child)) {
        int tag = dwarf_tag(&child);
        bool holds_it = dwarf_haspc(&child, search->address) > 0;
        bool only_groups = tag == DW_TAG_namespace || tag == DW_TAG_structure_type ||
                           tag == DW_TAG_class_type || tag == DW_TAG_module ||
                           (search->looks_in_functions &&
                            (tag == DW_TAG_subprogram || tag == DW_TAG_lexical_block));
        if ((!holds_it && !only_groups) ||
            (!add_inlined(search, &child, outer, depth + 1) && !holds_it))
            continue;
        if (holds_it && tag == DW_TAG_inlined_subroutine) {
            const char *name = dwarf_diename(&child);
            LIST_PUSH(*search->frames, (StackFrame){name ? name : "[unknown]", UNKNOWN_OBJECT,
                                                    outer->file, outer->line, true});
            outer->file = full_path(
                search->info, search->unit,
                dwarf_filesrc(search->files, number_in(&child, DW_AT_call_file), NULL, NULL));
            outer->line = number_in(&child, DW_AT_call_line);
        }
        return true;
    }
    return false;
}

static void add_frames(DebugInfo *info, StackFrames *frames, Dwarf_Die *unit, Dwarf_Addr address)
{
    Dwarf_Line *row = dwarf_getsrc_die(unit, address);
    Search search = {info, frames, unit, .address = address};
    int line = 0;
    if (!row || dwarf_lineno(row, &line) != 0 || dwarf_getsrcfiles(unit, &search.files, NULL) != 0)
        return;
    StackFrame frame = {.file = full_path(info, unit, dwarf_linesrc(row, NULL, NULL)),
                        .line = line};
    if (!add_inlined(&search, unit, &frame, 0)) {
        search.looks_in_functions = true;
        add_inlined(&search, unit, &frame, 0);
    }
    LIST_PUSH(*frames, frame);
}

const StackFrames *debug_info_frames(DebugInfo *info, const CodePoint *point)
{
    if (!g_hash_table_contains(info->objects, point->object))
        g_hash_table_insert(info->objects, g_strdup(point->object),
                            object_open(point->object, info->recorded));
    const Object *object = g_hash_table_lookup(info->objects, point->object);
    if (!object)
        return NULL;
    g_autofree char *key = g_strdup_printf(
        "%p %d %" G_GUINT64_FORMAT " %" G_GUINT64_FORMAT " %s", (const void *)object,
        point->is_a_call, point->address % PAGE_BYTES, point->offset, point->symbol);
    StackFrames *frames = g_hash_table_lookup(info->answers, key);
    if (!frames) {
        frames = g_new0(StackFrames, 1);
        g_hash_table_insert(info->answers, g_steal_pointer(&key), frames);
        Dwarf_Addr address = address_of(object, point), bias = 0;
        Dwarf_Die *unit = address ? unit_at(object->module, address, &bias) : NULL;
        if (unit)
            add_frames(info, frames, unit, address - bias);
    }
    return frames->count ? frames : NULL;
}
