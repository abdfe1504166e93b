/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/debug/perf_frames.h"

#include "cli/debug/debug_info.h"

#include <string.h>

enum { PAGE_BYTES = 4096 }; /* a file is loaded at a multiple of it */

typedef struct {
    DebugInfo *info;
    GHashTable *symbols; /* from a place within a page to an array of those that start there */
} Object;

struct PerfFrames {
    int64_t recorded;
    GHashTable *objects; /* by path; NULL for one that cannot be used */
    GHashTable *answers;
};

static void object_free(void *pointer)
{
    Object *object = pointer;
    if (!object)
        return;
    g_hash_table_unref(object->symbols);
    debug_info_free(object->info);
    g_free(object);
}

static void frames_free(void *frames)
{
    LIST_FREE(*(StackFrames *)frames);
    g_free(frames);
}

PerfFrames *perf_frames_new(int64_t recorded)
{
    PerfFrames *known = g_new(PerfFrames, 1);
    *known =
        (PerfFrames){recorded, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, object_free),
                     g_hash_table_new_full(g_str_hash, g_str_equal, g_free, frames_free)};
    return known;
}

void perf_frames_free(PerfFrames *known)
{
    g_hash_table_unref(known->objects);
    g_hash_table_unref(known->answers);
    g_free(known);
}

static Object *object_open(const char *path, int64_t recorded)
{
    g_autoptr(ElfFile) file = *path == '/' ? elf_file_open(path) : NULL;
    if (!file || file->modified > recorded)
        return NULL;
    Object *object = g_new(Object, 1);
    *object = (Object){debug_info_find(path, file->build, NULL),
                       g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref)};
    LIST_EACH (symbol, object->info->symbols) {
        void *key = GSIZE_TO_POINTER(symbol->address % PAGE_BYTES);
        if (!g_hash_table_contains(object->symbols, key))
            g_hash_table_insert(object->symbols, key, g_ptr_array_new());
        g_ptr_array_add(g_hash_table_lookup(object->symbols, key), symbol);
    }
    return object;
}

/* perf has demangled the name, so its last word must be in the symbol. 0 unless one function fits.
 */
static uint64_t address_of(const Object *object, const CodePoint *point)
{
    const GPtrArray *near = g_hash_table_lookup(
        object->symbols, GSIZE_TO_POINTER((point->address - point->offset) % PAGE_BYTES));
    g_autofree char *plain = name_plain(point->symbol);
    const char *word = strrchr(plain, ':') ? strrchr(plain, ':') + 1 : plain;
    uint64_t found = 0;
    for (size_t i = 0; near && i < near->len; i++) {
        const Symbol *symbol = near->pdata[i];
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

const StackFrames *perf_frames_at(PerfFrames *known, const CodePoint *point)
{
    if (!g_hash_table_contains(known->objects, point->object))
        g_hash_table_insert(known->objects, g_strdup(point->object),
                            object_open(point->object, known->recorded));
    const Object *object = g_hash_table_lookup(known->objects, point->object);
    if (!object || !object->info->lines)
        return NULL;
    g_autofree char *key = g_strdup_printf(
        "%p %d %" G_GUINT64_FORMAT " %" G_GUINT64_FORMAT " %s", (const void *)object,
        point->is_a_call, point->address % PAGE_BYTES, point->offset, point->symbol);
    StackFrames *frames = g_hash_table_lookup(known->answers, key);
    if (!frames) {
        frames = g_new0(StackFrames, 1);
        g_hash_table_insert(known->answers, g_steal_pointer(&key), frames);
        for (const Place *place = lines_place_at(object->info->lines, address_of(object, point));
             place; place = place->parent)
            LIST_PUSH(*frames, (StackFrame){place->function, place->parent ? UNKNOWN_OBJECT : NULL,
                                            place->file, place->line, place->parent != NULL});
    }
    return frames->count ? frames : NULL;
}
