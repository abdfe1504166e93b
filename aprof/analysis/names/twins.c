/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analysis/names/twins.h"

#include "analysis/names/lookup.h"
#include "profile/pool.h"

/* What is the same in all copies of a function, or NULL if too little is known of it. */
static char *identity_of(const Routine *routine)
{
    const Place *home = place_outermost(routine->place);
    if (routine->kind == ROUTINE_REGION)
        return g_strdup(routine->name);
    if (routine->kind != ROUTINE_PROGRAM || !home)
        return NULL;
    g_autofree char *file = g_canonicalize_filename(home->file, "/");
    return g_strdup_printf("%s\n%s:%" G_GUINT64_FORMAT,
                           routine->mangled ? routine->mangled : routine->name, file, home->line);
}

static bool has_several_programs(const Profile *profile)
{
    const char *path = NULL;
    LIST_EACH (routine, profile->routines) {
        if ((*routine)->kind < ROUTINE_PROGRAM)
            continue;
        if (path && path != (*routine)->path)
            return true;
        path = (*routine)->path;
    }
    return false;
}

/* One executable may have several copies, as of a static function in a header. They stay apart, and
 * the second in one is the twin of the second in another. */
GHashTable *twins_in(const Profile *profile)
{
    if (!has_several_programs(profile))
        return NULL;
    g_autoptr(GHashTable) firsts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) copies = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) twins = g_hash_table_new(NULL, NULL);
    LIST_EACH (routine, profile->routines) {
        g_autofree char *identity = identity_of(*routine);
        if (!identity)
            continue;
        char *in_object = g_strconcat((*routine)->path, "\n", identity, NULL);
        size_t before = GPOINTER_TO_SIZE(g_hash_table_lookup(copies, in_object));
        g_hash_table_insert(copies, in_object, GSIZE_TO_POINTER(before + 1));
        g_autofree char *key = g_strdup_printf("%zu/%s", before, identity);
        Routine *first = g_hash_table_lookup(firsts, key);
        if (first)
            g_hash_table_insert(twins, *routine, first);
        else
            g_hash_table_insert(firsts, g_steal_pointer(&key), *routine);
    }
    return g_hash_table_size(twins) ? g_steal_pointer(&twins) : NULL;
}

Profile *with_twins_joined(const Profile *some, const Profile *whole, GHashTable *twins)
{
    const Routine **stand_ins = host_alloc(some->routines.count * sizeof *stand_ins);
    LIST_EACH (routine, some->routines)
        stand_ins[(*routine)->id] = g_hash_table_lookup(twins, routine_in(whole, *routine));
    Profile *joined = profile_new();
    REQUIRE(profile_pool_as(joined, some, stand_ins));
    host_free(stand_ins);
    LIST_EACH (part, joined->parts) {
        g_autoptr(Profile) apart = part->profile;
        part->profile = with_twins_joined(apart, whole, twins);
    }
    for (CostUnit unit = 0; unit < COST_UNITS; unit++) {
        g_autoptr(Profile) apart = joined->measures[unit];
        if (apart)
            profile_normalize(apart);
        joined->measures[unit] = apart ? with_twins_joined(apart, whole, twins) : NULL;
    }
    profile_normalize(joined);
    return joined;
}
