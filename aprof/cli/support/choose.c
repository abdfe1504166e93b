/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/support/choose.h"

#include "analysis/names/patterns.h"
#include "cli/support/fail.h"

enum { MOST_CANDIDATES = 8 }; /* about what fits a few lines of a terminal */

static char *list_candidates(const Profile *profile, const GPtrArray *routines)
{
    GString *list = g_string_new(NULL);
    for (size_t i = 0; i < MIN(routines->len, MOST_CANDIDATES); i++) {
        g_autofree char *pattern = routine_pattern(profile, routines->pdata[i]);
        g_string_append_printf(list, "%s'%s'", i ? ", " : "", pattern);
    }
    if (routines->len > MOST_CANDIDATES)
        g_string_append_printf(list, " and %u more", routines->len - MOST_CANDIDATES);
    return g_string_free(list, FALSE);
}

GPtrArray *choose_routines(const Profile *profile, const char *pattern)
{
    GPtrArray *routines = routines_matching(profile, pattern);
    if (routines->len)
        return routines;
    g_autoptr(GPtrArray) hosts = routines_inlining(profile, pattern);
    if (hosts->len)
        fail("'%s' was inlined, so it has no calls of its own; its cost is in %s", pattern,
             list_candidates(profile, hosts));
    fail("no routine matches '%s' (was it inlined?); the nearest are %s", pattern,
         list_candidates(profile, routines_resembling(profile, pattern, MOST_CANDIDATES)));
}

GPtrArray *choose_all(const Profile *profile, char *const *patterns)
{
    g_autoptr(GHashTable) chosen = g_hash_table_new(NULL, NULL);
    GPtrArray *all = g_ptr_array_new();
    for (; *patterns; patterns++) {
        g_autoptr(GPtrArray) some = choose_routines(profile, *patterns);
        for (size_t i = 0; i < some->len; i++)
            if (g_hash_table_add(chosen, some->pdata[i]))
                g_ptr_array_add(all, some->pdata[i]);
    }
    return all;
}

const Routine *choose_routine(const Profile *profile, const char *pattern)
{
    g_autoptr(GPtrArray) routines = choose_routines(profile, pattern);
    if (routines->len > 1)
        fail("'%s' matches %u routines; choose one of %s", pattern, routines->len,
             list_candidates(profile, routines));
    return routines->pdata[0];
}
