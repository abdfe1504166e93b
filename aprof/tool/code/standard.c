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
 * classes. Programs specialise a few of its templates for their own types. */
static bool is_of_cpp(const char *symbol)
{
    static const char *const scopes[] = {"St",           "Sa",           "Sb", "Sd",
                                         "Si",           "So",           "Ss", "9__gnu_cxx",
                                         "10__gnu_pbds", "10__cxxabiv1", NULL};
    static const char *const specialised[] = {"St4hash", "St4less", "St8equal_to", "St9formatter",
                                              NULL};
    if (!VG_STREQN(2, symbol, "_Z"))
        return false;
    const char *first = symbol + 2 + VG_(strspn)(symbol + 2, "ZNVKRO");
    return starts_with_any(first, scopes) && !starts_with_any(first, specialised);
}

/* In Rust's newer symbols, the first crate is the one that holds the code. */
static bool is_of_newer_rust(const char *symbol)
{
    static const char *const crates[] = {"_4core",      "_5alloc",    "_3std",
                                         "_9hashbrown", "_7___rustc", NULL};
    const char *crate = VG_(strstr)(symbol, "Cs");
    return crate && starts_with_any(crate + VG_(strcspn)(crate, "_"), crates);
}

static bool is_of_go_itself(const char *name)
{
    static const char *const packages[] = {
        "archive",  "bufio",    "bytes",   "compress", "container", "context", "crypto",
        "database", "encoding", "fmt",     "hash",     "html",      "image",   "internal",
        "io",       "log",      "math",    "mime",     "net",       "os",      "path",
        "reflect",  "regexp",   "runtime", "sort",     "strconv",   "strings", "sync",
        "syscall",  "testing",  "text",    "time",     "vendor"};
    size_t length = VG_(strcspn)(name, "./");
    for (size_t i = 0; name[length] && i < COUNT_OF(packages); i++)
        if (VG_STREQN(length, name, packages[i]) && !packages[i][length])
            return true;
    return false;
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

bool routine_is_standard(const Routine *routine, bool is_of_go)
{
    const char *symbol = routine->mangled;
    if (!symbol)
        return is_of_go ? is_of_go_itself(routine->name) : is_of_rust(routine->name);
    if (VG_STREQN(2, symbol, "_R"))
        return is_of_newer_rust(symbol);
    return has_rusts_hash(symbol) ? is_of_rust(routine->name) : is_of_cpp(symbol);
}
