/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analysis/names/users_code.h"

#include "profile/sources.h"

#include <string.h>

const Edge *costliest_caller(const Routine *routine)
{
    const Edge *costliest = NULL;
    LIST_EACH (edge, routine->callers)
        if ((*edge)->caller != routine &&
            (!costliest || (*edge)->totals.cost > costliest->totals.cost))
            costliest = *edge;
    return costliest;
}

bool is_loader(const Routine *routine)
{
    return g_str_has_prefix(routine->object, "ld-linux") ||
           g_str_has_prefix(routine->object, "ld-musl");
}

/* The last routine of a runtime before main or a thread's own function; a stripped program has no
 * main to go by. */
static bool starts_users_code(const Routine *routine)
{
    return g_str_has_prefix(routine->name, "__libc_start_") ||
           g_str_equal(routine->name, "start_thread") ||
           strstr(routine->name, "::__rust_begin_short_backtrace");
}

/* The loader's root and the routines that it calls are not, so they still show its whole cost. */
static bool is_inside_loader(const Routine *routine)
{
    const Edge *edge = is_loader(routine) ? costliest_caller(routine) : NULL;
    return edge && is_loader(edge->caller) && costliest_caller(edge->caller);
}

static void add_if_slight(GHashTable *routines, const Profile *profile, const Routine *routine)
{
    static const double MOST_SELF_SHARE = 0.05; /* whatever does this much itself is of interest */
    if ((double)routine->total.self_sum < MOST_SELF_SHARE * (double)profile->total_cost)
        g_hash_table_add(routines, (void *)routine);
}

static bool is_users_script(const Routine *routine)
{
    return routine->form && routine->kind == ROUTINE_PROGRAM;
}

/* A test runner, an event loop or the importing of modules would fill a table by itself. */
static void add_inner_libraries(GHashTable *routines, const Profile *profile)
{
    bool has_users_script = false;
    LIST_EACH (routine, profile->routines)
        has_users_script |= is_users_script(*routine);
    LIST_EACH (each, profile->routines) {
        const Routine *routine = *each;
        bool is_inner = has_users_script && is_in_script(routine) && !is_users_script(routine);
        LIST_EACH (edge, routine->callers)
            is_inner &= !is_users_script((*edge)->caller);
        if (is_inner || (routine->form &&
                         (!routine->place || g_str_has_prefix(routine->path, "<frozen runpy"))))
            add_if_slight(routines, profile, routine);
    }
}

GHashTable *start_up_routines(const Profile *profile)
{
    GHashTable *routines = g_hash_table_new(NULL, NULL);
    add_inner_libraries(routines, profile);
    LIST_EACH (each, profile->routines) {
        bool is_last = starts_users_code(*each);
        if (is_last || is_inside_loader(*each))
            add_if_slight(routines, profile, *each);
        const Edge *edge =
            is_last || g_str_equal((*each)->name, "main") ? costliest_caller(*each) : NULL;
        for (int step = 0; edge && step < LONGEST_WALK;
             step++, edge = costliest_caller(edge->caller))
            add_if_slight(routines, profile, edge->caller);
    }
    return routines;
}

bool is_distributed(const Routine *routine)
{
    static const char *const folders[] = {
        "/usr/bin/",   "/usr/sbin/", "/usr/lib/", "/usr/lib64/", "/usr/libexec/",
        "/usr/games/", "/bin/",      "/sbin/",    "/lib/",       "/lib64/"};
    for (size_t i = 0; i < COUNT_OF(folders); i++)
        if (g_str_has_prefix(routine->path, folders[i]))
            return true;
    return false;
}

bool is_in_c_library(const Routine *routine)
{
    return g_str_has_prefix(routine->object, "libc.") || g_str_has_prefix(routine->object, "libc-");
}

bool profile_has_script(const Profile *profile)
{
    LIST_EACH (routine, profile->routines)
        if ((*routine)->form)
            return true;
    return false;
}

bool is_under_script(const Routine *routine)
{
    if (routine->form)
        return false;
    LIST_EACH (edge, routine->callers)
        if (!(*edge)->caller->form)
            return false;
    return routine->callers.count;
}

bool is_standard(const Routine *routine)
{
    if (is_in_script(routine))
        return !routine->form;
    static const char *const scopes[] = {"std::",  "__gnu_cxx::", "core::",   "alloc::",
                                         "<std::", "<core::",     "<alloc::", "hashbrown::"};
    g_autofree char *plain = name_plain(routine->name);
    for (size_t i = 0; i < COUNT_OF(scopes); i++)
        if (g_str_has_prefix(plain, scopes[i]))
            return true;
    return is_in_c_library(routine) || g_str_has_prefix(routine->object, "libstdc++");
}

bool is_allocator(const Routine *routine)
{
    if (routine->form)
        return false;
    g_autofree char *name = name_plain(routine->name);
    g_autofree char *lower = g_ascii_strdown(name, -1);
    return strstr(lower, "alloc") || g_str_has_prefix(name, "operator new");
}

const Place *place_for_user(const Place *place)
{
    for (const Place *own = place; own; own = own->parent)
        if (!source_is_of_system(own->file))
            return own;
    while (place && place->parent && source_is_standard(place->file))
        place = place->parent;
    return place;
}

static bool ends_in_users_source(const Place *place)
{
    place = place_outermost(place);
    return place && !source_is_of_system(place->file);
}

/* Either may be inlined code that the debug information does not trace back to the routine. */
static bool has_users_lines(const Routine *routine)
{
    return routine->kind == ROUTINE_PROGRAM && !is_in_script(routine) &&
           (ends_in_users_source(routine->place) ||
            (routine->lines.count && ends_in_users_source(routine->lines.at[0]->place)));
}

bool program_has_lines(const Profile *profile)
{
    LIST_EACH (routine, profile->routines)
        if (has_users_lines(*routine))
            return true;
    return false;
}

/* If the program has lines, its routines without any came from a static library. If it has none,
 * only the name tells a standard library's template from the user's code. */
bool is_users(const Routine *routine, bool has_lines)
{
    if (is_in_script(routine))
        return is_users_script(routine);
    if (routine->kind != ROUTINE_PROGRAM)
        return routine->kind == ROUTINE_REGION;
    return has_lines || routine->place ? has_users_lines(routine) : !is_standard(routine);
}

char *name_in_a_sentence(const Routine *routine)
{
    g_autofree char *name = name_as_called(routine);
    bool copies = !g_strcmp0(name, "memcpy") || !g_strcmp0(name, "memmove");
    return g_strdup(copies && is_in_c_library(routine) ? "memcpy or memmove" : name);
}
