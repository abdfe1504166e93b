/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/code/standard.h"

#include "tool/core/core.h"

static bool starts_with_any(const char *text, const char *const *starts)
{
    while (*starts && !VG_STREQN(VG_(strlen)(*starts), text, *starts))
        starts++;
    return *starts;
}

/* The symbol's first name is its outermost scope. `St` is std::, and `Sa` to `Ss` are its commonest
 * classes. */
static bool is_of_cpp(const char *symbol)
{
    static const char *const scopes[] = {"St",           "Sa",           "Sb", "Sd",
                                         "Si",           "So",           "Ss", "9__gnu_cxx",
                                         "10__gnu_pbds", "10__cxxabiv1", NULL};
    return VG_STREQN(2, symbol, "_Z") &&
           starts_with_any(symbol + 2 + VG_(strspn)(symbol + 2, "ZNVKRO"), scopes);
}

/* `<Type as Trait>::method` is the user's if the type is, or else if the trait is. */
static bool is_of_rust(const char *name)
{
    static const char *const crates[] = {
        "core::", "alloc::", "std::", "hashbrown::", "__rust", "__rdl_", "__rg_", NULL};
    const char *type = name + VG_(strspn)(name, "<&*[(");
    const char *trait = type > name ? VG_(strstr)(type, " as ") : NULL;
    const char *scope = VG_(strchr)(type, ':');
    return (!trait || starts_with_any(trait + VG_(strlen)(" as "), crates)) &&
           (starts_with_any(type, crates) || (trait && scope > trait));
}

static bool has_rusts_hash(const char *symbol)
{
    return VG_(string_match)("_ZN*17h????????????????E*", symbol);
}

bool routine_is_standard(const Routine *routine)
{
    const char *symbol = routine->mangled;
    return symbol && !VG_STREQN(2, symbol, "_R") && !has_rusts_hash(symbol)
               ? is_of_cpp(symbol)
               : is_of_rust(routine->name);
}
