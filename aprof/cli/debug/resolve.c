/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/debug/resolve.h"

#include "profile/format.h"
#include "profile/pool.h"

#include <inttypes.h>

/* A test suite may run hundreds of large programs, so one that so many profiles in a row have not
 * needed is closed. */
enum { IDLE_PROFILES = 8 };

typedef struct {
    DebugInfo *info;
    uint64_t last_use;
} Kept;

static GHashTable *kept_by_build;
static uint64_t profiles_begun;

static void kept_free(void *kept)
{
    debug_info_free(((Kept *)kept)->info);
    g_free(kept);
}

/* What was not found may be by the next profile, whose run has its own folder and paths. */
static gboolean is_spent(void *build, void *value, void *unused)
{
    (void)build, (void)unused;
    const Kept *kept = value;
    return !kept->info->lines || profiles_begun - kept->last_use > IDLE_PROFILES;
}

DebugInfo *resolve_object(const char *path, const char *build, const char *run_folder)
{
    if (!kept_by_build)
        kept_by_build = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, kept_free);
    Kept *kept = g_hash_table_lookup(kept_by_build, build);
    if (!kept) {
        kept = g_new(Kept, 1);
        kept->info = debug_info_find(path, build, run_folder);
        g_hash_table_insert(kept_by_build, g_strdup(build), kept);
    }
    kept->last_use = profiles_begun;
    return kept->info;
}

typedef struct {
    Profile *profile;
    GHashTable *places; /* from those of the debug information to the profile's */
} Resolver;

static const Place *copy_of(Resolver *resolver, const Place *place)
{
    const Place *copy = place ? g_hash_table_lookup(resolver->places, place) : NULL;
    if (copy || !place)
        return copy;
    copy = profile_place(resolver->profile, place->file, place->line, place->function,
                         copy_of(resolver, place->parent));
    g_hash_table_insert(resolver->places, (void *)place, (void *)copy);
    return copy;
}

static const Place *place_of(Lines *lines, uint64_t offset)
{
    return lines_place_at(lines, offset_in_file(offset));
}

static void fill(Resolver *resolver, Lines *lines, const Place **place, uint64_t offset)
{
    if (!*place)
        *place = copy_of(resolver, place_of(lines, offset));
}

static void add_lines(Resolver *resolver, Routine *routine, Lines *lines)
{
    if (!routine->place)
        routine->place = copy_of(resolver, place_outermost(place_of(lines, routine->offset)));
    LIST_EACH (edge, routine->callees)
        fill(resolver, lines, &(*edge)->place, (*edge)->offset);
    LIST_EACH (loop, routine->loops)
        fill(resolver, lines, &loop->place, loop->offset);
    LIST_EACH (repetition, routine->repetitions)
        fill(resolver, lines, &(*repetition)->place, (*repetition)->offset);
    LIST_EACH (code, routine->code) {
        const Place *place = copy_of(resolver, place_of(lines, code->offset));
        if (place)
            profile_add_line(resolver->profile, routine, place, code->cost, code->reads);
    }
    LIST_FREE(routine->code);
    routine->build = NULL;
}

typedef struct {
    Routine *routine;
    Routine named;
} Naming;

typedef LIST(Naming) Namings;

static const char *true_name(Profile *profile, Routine *routine, const Symbols *symbols)
{
    if (!g_str_has_prefix(routine->name, routine->object))
        return routine->name;
    uint64_t offset = offset_in_file(routine->offset);
    g_autofree char *nameless = g_strdup_printf("%s+0x%" PRIx64, routine->object, offset);
    const Symbol *symbol = symbol_holding(symbols, offset);
    if (!symbol || !g_str_equal(routine->name, nameless))
        return routine->name;
    g_autofree char *mangled = NULL;
    g_autofree char *name = symbol_name(symbol, &mangled);
    routine->mangled = profile_text(profile, mangled);
    return profile_text(profile, name);
}

/* The name and the offset are in a routine's key, so the profile is made anew. */
static void rename_routines(Profile *profile, const Namings *namings)
{
    profile_normalize(profile);
    g_autofree const Routine **stand_ins = g_new0(const Routine *, profile->routines.count);
    LIST_EACH (naming, *namings)
        stand_ins[naming->routine->id] = &naming->named;
    Profile *renamed = profile_new();
    REQUIRE(profile_pool_as(renamed, profile, stand_ins));
    Profile old = *profile;
    *profile = *renamed;
    *renamed = old;
    profile_free(renamed);
}

/* Returns whether it changed any of the profile's own routines. */
static bool resolve(Profile *profile, const char *run_folder)
{
    LIST_EACH (part, profile->parts) {
        if (!resolve(part->profile, run_folder))
            continue;
        profile_normalize(part->profile);
        part->digest = profile_digest(part->profile);
    }
    for (CostUnit unit = 0; unit < COST_UNITS; unit++)
        if (profile->measures[unit] && resolve(profile->measures[unit], run_folder))
            profile_normalize(profile->measures[unit]);
    g_autoptr(GHashTable) places = g_hash_table_new(NULL, NULL);
    Resolver resolver = {profile, places};
    Namings namings = {0};
    bool has_changed = false;
    LIST_EACH (each, profile->routines) {
        Routine *routine = *each;
        if (!routine->build)
            continue;
        const DebugInfo *info = resolve_object(routine->path, routine->build, run_folder);
        Routine named = {true_name(profile, routine, &info->symbols), routine->object,
                         offset_in_file(routine->offset), .path = routine->path};
        if (named.name != routine->name || named.offset != routine->offset)
            LIST_PUSH(namings, (Naming){routine, named});
        if (info->lines)
            add_lines(&resolver, routine, info->lines);
        has_changed |= info->lines || namings.count;
    }
    if (namings.count)
        rename_routines(profile, &namings);
    LIST_FREE(namings);
    return has_changed;
}

void resolve_profile(Profile *profile, const char *run_folder)
{
    profiles_begun++;
    if (kept_by_build)
        g_hash_table_foreach_remove(kept_by_build, is_spent, NULL);
    resolve(profile, run_folder);
}
