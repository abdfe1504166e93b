/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analysis/names/matching.h"

#include <string.h>

/* Paths that agree in this many last parts are one file, whatever comes before. */
enum { MOST_PATH_PARTS = 16 };

struct Matching {
    GHashTable *file_numbers;  /* from a profile's interned path */
    GPtrArray *files;          /* by number: the latest path */
    GHashTable *many_objects;  /* names that one profile has in several objects */
    GHashTable *many_files;    /* names that one profile has in several files of one object */
    GHashTable *without_lines; /* "OBJECT/NAME" of routines that lack a source file somewhere */
    GHashTable *builds;        /* from an object's key to what tells its first build */
    GHashTable *rebuilt;       /* the keys of objects that come in several builds */
};

bool routine_is_nameless(const Routine *routine)
{
    return g_str_has_prefix(routine->name, routine->object) &&
           g_str_has_prefix(routine->name + strlen(routine->object), "+0x");
}

const Place *routine_home(const Routine *routine)
{
    return place_outermost(routine->place);
}

char *matching_object_key(const Profile *profile, const Routine *routine)
{
    /* Which of its twins' executables a routine stands in is a matter of chance. */
    if ((routine->kind == ROUTINE_PROGRAM && routine->place) ||
        g_str_equal(routine->object, file_name(profile->run.program)))
        return g_strdup("");
    const char *version = strstr(routine->object, ".so.");
    return version ? g_strndup(routine->object, version + strlen(".so") - routine->object)
                   : g_strdup(routine->object);
}

static const char *last_parts(const char *path, int parts)
{
    const char *at = path + strlen(path);
    while (at > path && (at[-1] != '/' || --parts))
        at--;
    return at;
}

/* From an ending to the one slot that holds a path with it, or to NULL if several do. */
static GHashTable *slots_by_ending(GPtrArray *paths, int parts)
{
    GHashTable *slots = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < paths->len; i++) {
        char *ending = paths->pdata[i] ? (char *)last_parts(paths->pdata[i], parts) : NULL;
        if (ending)
            g_hash_table_insert(slots, ending,
                                g_hash_table_contains(slots, ending) ? NULL : &paths->pdata[i]);
    }
    return slots;
}

static void number_file(Matching *matching, void *path, size_t number)
{
    g_hash_table_insert(matching->file_numbers, path, GSIZE_TO_POINTER(number));
    matching->files->pdata[number] = path;
}

/* Pairs the paths that end alike and have no rival, and empties their slots. */
static void pair_files(Matching *matching, GPtrArray *known, GPtrArray *fresh, int parts)
{
    g_autoptr(GHashTable) known_slots = slots_by_ending(known, parts);
    g_autoptr(GHashTable) fresh_slots = slots_by_ending(fresh, parts);
    for (size_t i = 0; i < fresh->len; i++) {
        const char *ending = fresh->pdata[i] ? last_parts(fresh->pdata[i], parts) : NULL;
        void **partner = ending ? g_hash_table_lookup(known_slots, ending) : NULL;
        if (partner && g_hash_table_lookup(fresh_slots, ending)) {
            number_file(matching, fresh->pdata[i], partner - known->pdata);
            *partner = fresh->pdata[i] = NULL;
        }
    }
}

static void add_files(Matching *matching, const Profile *profile)
{
    g_autoptr(GPtrArray) known = g_ptr_array_copy(matching->files, NULL, NULL);
    g_autoptr(GPtrArray) fresh = g_ptr_array_new();
    LIST_EACH (place, profile->places)
        if (g_hash_table_insert(matching->file_numbers, (void *)(*place)->file, NULL))
            g_ptr_array_add(fresh, (void *)(*place)->file);
    pair_files(matching, known, fresh, G_MAXINT);
    for (int parts = MOST_PATH_PARTS; parts; parts--)
        pair_files(matching, known, fresh, parts);
    for (size_t i = 0; i < fresh->len; i++) {
        if (fresh->pdata[i]) {
            g_ptr_array_add(matching->files, NULL);
            number_file(matching, fresh->pdata[i], matching->files->len - 1);
        }
    }
}

char *matching_file_key(const Matching *matching, const Place *place)
{
    void *number = g_hash_table_lookup(matching->file_numbers, place->file);
    return g_strdup_printf("/%zu", GPOINTER_TO_SIZE(number));
}

static GHashTable *text_table(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

/* Whether an earlier call gave this key another value. Values are interned. */
static bool differs_from_first(GHashTable *firsts, const char *key, const char *value)
{
    const char *first = g_hash_table_lookup(firsts, key);
    if (!first)
        g_hash_table_insert(firsts, g_strdup(key), (void *)value);
    return first && first != value;
}

/* A profile has the executable's time, but of a library only the version in its name. */
static void note_build(Matching *matching, const Profile *profile, const Routine *routine,
                       const char *object)
{
    bool executable = routine->kind == ROUTINE_PROGRAM || !*object;
    g_autofree char *build = g_strdup_printf("%s/%" G_GUINT64_FORMAT, routine->object,
                                             executable ? profile->run.modified : 0);
    if (differs_from_first(matching->builds, object, g_intern_string(build)))
        g_hash_table_add(matching->rebuilt, g_strdup(object));
}

void matching_add(Matching *matching, const Profile *profile)
{
    add_files(matching, profile);
    g_autoptr(GHashTable) objects = text_table();
    g_autoptr(GHashTable) files = text_table();
    LIST_EACH (routine, profile->routines) {
        g_autofree char *name = name_across_builds((*routine)->name);
        g_autofree char *object = matching_object_key(profile, *routine);
        g_autofree char *both = g_strconcat(object, "/", name, NULL);
        const Place *home = routine_home(*routine);
        if (!home)
            note_build(matching, profile, *routine, object);
        if (differs_from_first(objects, name, (*routine)->object))
            g_hash_table_add(matching->many_objects, g_strdup(name));
        if (!home)
            g_hash_table_add(matching->without_lines, g_steal_pointer(&both));
        else if (differs_from_first(files, both, home->file))
            g_hash_table_add(matching->many_files, g_steal_pointer(&name));
    }
}

bool matching_is_blind(const Matching *matching, const Profile *profile, const Routine *routine)
{
    g_autofree char *object = matching_object_key(profile, routine);
    return routine_is_nameless(routine) && g_hash_table_contains(matching->rebuilt, object);
}

char *matching_routine_name(const Matching *matching, const Profile *profile,
                            const Routine *routine)
{
    return matching_is_blind(matching, profile, routine) ? g_strdup("(code without symbols)")
                                                         : name_across_builds(routine->name);
}

/* A name alone is the key wherever it can be, so that a routine may move to another file. */
char *matching_routine_key(const Matching *matching, const Profile *profile, const Routine *routine)
{
    g_autofree char *name = name_across_builds(routine->name);
    g_autofree char *object = matching_object_key(profile, routine);
    if (matching_is_blind(matching, profile, routine))
        return g_strconcat(object, "/?", NULL);
    g_autofree char *both = g_strconcat(object, "/", name, NULL);
    bool by_file = g_hash_table_contains(matching->many_files, name) &&
                   !g_hash_table_contains(matching->without_lines, both);
    g_autofree char *file = by_file ? matching_file_key(matching, routine_home(routine)) : NULL;
    return g_strconcat(g_hash_table_contains(matching->many_objects, name) ? object : "",
                       file ? file : "/", "/", name, NULL);
}

Matching *matching_new(void)
{
    Matching *matching = g_new(Matching, 1);
    *matching = (Matching){g_hash_table_new(NULL, NULL),
                           g_ptr_array_new(),
                           text_table(),
                           text_table(),
                           text_table(),
                           text_table(),
                           text_table()};
    return matching;
}

void matching_free(Matching *matching)
{
    g_hash_table_unref(matching->file_numbers);
    g_ptr_array_unref(matching->files);
    g_hash_table_unref(matching->many_objects);
    g_hash_table_unref(matching->many_files);
    g_hash_table_unref(matching->without_lines);
    g_hash_table_unref(matching->builds);
    g_hash_table_unref(matching->rebuilt);
    g_free(matching);
}
