/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analysis/names/patterns.h"

#include "analysis/names/users_code.h"
#include "profile/name_syntax.h"

#include <string.h>

typedef enum {
    BY_FULL_NAME,
    BY_PLAIN_NAME,
    BY_STEM, /* up to the first dot, whatever suffix a compiler has added */
    BY_LAST_PARTS,
    BY_SHORT_NAME,
    BY_CALLED_NAME,
    BY_GLOB,
    MATCH_KINDS
} MatchKind;

static bool name_matches(const Routine *routine, const char *pattern, MatchKind kind)
{
    if (kind == BY_FULL_NAME)
        return g_str_equal(routine->name, pattern) || !g_strcmp0(routine->mangled, pattern);
    g_autofree char *plain = kind == BY_CALLED_NAME
                                 ? name_as_called(routine)
                                 : (kind == BY_SHORT_NAME ? name_short : name_plain)(routine->name);
    if (kind == BY_STEM && *plain)
        plain[1 + strcspn(plain + 1, ".@")] = '\0';
    if (kind != BY_LAST_PARTS && kind != BY_GLOB)
        return g_str_equal(plain, pattern);
    if (kind == BY_LAST_PARTS) {
        g_autofree char *ending = g_strconcat(strstr(plain, "::") ? "::" : ".", pattern, NULL);
        return g_str_has_suffix(plain, ending);
    }
    g_autofree char *glob = g_utf8_make_valid(pattern, -1);
    g_autofree char *full = g_utf8_make_valid(routine->name, -1);
    g_autofree char *brief = g_utf8_make_valid(plain, -1);
    return g_pattern_match_simple(glob, full) || g_pattern_match_simple(glob, brief);
}

/* What may follow the @, from the most readable to the most exact. */
static GStrv whereabouts(const Routine *routine)
{
    const Place *place = routine->place;
    g_autoptr(GStrvBuilder) where = g_strv_builder_new();
    g_strv_builder_add(where, routine->object);
    if (place) {
        g_autofree char *line =
            g_strdup_printf("%s:%" G_GUINT64_FORMAT, file_name(place->file), place->line);
        g_strv_builder_add(where, file_name(place->file));
        g_strv_builder_add(where, line);
    }
    g_autofree char *offset = g_strdup_printf("0x%" G_GINT64_MODIFIER "x", routine->offset);
    g_strv_builder_add(where, offset);
    LIST_EACH (object, routine->twin_objects)
        g_strv_builder_add(where, *object);
    return g_strv_builder_end(where);
}

static bool is_at(const Routine *routine, const char *where)
{
    g_auto(GStrv) known = whereabouts(routine);
    return g_strv_contains((const char *const *)known, where);
}

/* The C library has a function such as strlen under the name of a variant. The plain name is then
 * that of the loader's own copy, or of the code that picks the variant, which are seldom meant. */
static void add_library_functions(GPtrArray *found, const Profile *profile, const char *name)
{
    enum { SLIGHT = 100 }; /* one with so many times less than the costliest is left out */
    g_autoptr(GPtrArray) all = g_ptr_array_new();
    bool has_variant = false;
    LIST_EACH (routine, profile->routines) {
        bool is_of_system = is_in_c_library(*routine) || is_loader(*routine);
        bool is_plain = name_matches(*routine, name, BY_FULL_NAME);
        if (is_plain && !is_of_system)
            return;
        if (is_plain ||
            (is_in_c_library(*routine) && name_matches(*routine, name, BY_CALLED_NAME))) {
            g_ptr_array_add(all, *routine);
            has_variant |= !is_plain;
        }
    }
    if (!has_variant || all->len < 2)
        return;
    g_ptr_array_sort(all, routine_costlier_first);
    const Routine **ranked = (const Routine **)all->pdata;
    for (size_t i = 0;
         i < all->len && ranked[i]->total.real_sum >= ranked[0]->total.real_sum / SLIGHT; i++)
        g_ptr_array_add(found, all->pdata[i]);
}

static void add_matches(GPtrArray *found, const Profile *profile, const char *name,
                        const char *where)
{
    for (MatchKind kind = 0; kind < MATCH_KINDS && !found->len; kind++)
        LIST_EACH (routine, profile->routines)
            if (name_matches(*routine, name, kind) && (!where || is_at(*routine, where)))
                g_ptr_array_add(found, *routine);
}

GPtrArray *routines_matching(const Profile *profile, const char *pattern)
{
    GPtrArray *found = g_ptr_array_new();
    add_library_functions(found, profile, pattern);
    add_matches(found, profile, pattern, NULL);
    const char *at = strrchr(pattern, '@');
    if (at) {
        g_autofree char *name = g_strndup(pattern, at - pattern);
        add_matches(found, profile, name, at + 1);
    }
    g_ptr_array_sort(found, routine_costlier_first);
    return found;
}

static bool is_inlined_in(const Place *place, const char *pattern, MatchKind kind)
{
    const char *scope = g_strrstr(pattern, "::"); /* debug information mostly leaves it out */
    const char *last = scope && !strpbrk(scope, "*?") ? scope + strlen("::") : pattern;
    for (; place && place->function; place = place->parent) {
        const Routine inlined = {.name = place->function};
        if (name_matches(&inlined, pattern, kind) || name_matches(&inlined, last, kind))
            return true;
    }
    return false;
}

bool place_is_inlined_in(const Place *place, const char *pattern)
{
    return is_inlined_in(place, pattern, BY_GLOB);
}

static bool inlines(const Routine *routine, const char *function)
{
    LIST_EACH (line, routine->lines)
        if (is_inlined_in((*line)->place, function, BY_PLAIN_NAME))
            return true;
    return false;
}

GPtrArray *routines_inlining(const Profile *profile, const char *function)
{
    GPtrArray *hosts = g_ptr_array_new();
    LIST_EACH (routine, profile->routines)
        if (inlines(*routine, function))
            g_ptr_array_add(hosts, *routine);
    g_ptr_array_sort(hosts, routine_costlier_first);
    return hosts;
}

static int likelier_first(const void *a, const void *b, void *scores)
{
    double first = ((double *)scores)[(*(const Routine *const *)a)->id];
    double second = ((double *)scores)[(*(const Routine *const *)b)->id];
    return first != second ? (first < second) - (first > second) : routine_costlier_first(a, b);
}

GPtrArray *routines_resembling(const Profile *profile, const char *pattern, size_t most)
{
    GPtrArray *routines = g_ptr_array_new();
    g_autofree double *scores = g_new(double, profile->routines.count);
    LIST_EACH (routine, profile->routines) {
        g_autofree char *plain = name_plain((*routine)->name);
        scores[(*routine)->id] = name_resemblance(pattern, plain);
        g_ptr_array_add(routines, *routine);
    }
    g_ptr_array_sort_with_data(routines, likelier_first, scores);
    g_ptr_array_set_size(routines, (int)MIN(routines->len, most));
    return routines;
}

static bool names_alone(const Profile *profile, const char *pattern, const Routine *routine)
{
    g_autoptr(GPtrArray) found = routines_matching(profile, pattern);
    return found->len == 1 && found->pdata[0] == routine;
}

char *routine_pattern(const Profile *profile, const Routine *routine)
{
    g_autofree char *plain = name_plain(routine->name);
    if (names_alone(profile, plain, routine))
        return g_steal_pointer(&plain);
    g_auto(GStrv) known = whereabouts(routine);
    for (char **where = known; *where; where++) {
        g_autofree char *pattern = g_strconcat(plain, "@", *where, NULL);
        if (names_alone(profile, pattern, routine))
            return g_steal_pointer(&pattern);
    }
    return g_strdup(routine->name);
}
