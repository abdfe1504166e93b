/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analysis/names/names.h"

#include "profile/name_syntax.h"

#include <string.h>

const char *file_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash && slash[1] ? slash + 1 : path;
}

char *name_across_builds(const char *name)
{
/* In C a suffix has a number; without one it may be a part of the name, as in Go's strings.clone.
 */
#define CLONE                                                                                      \
    "\\.(?:(?:constprop|isra|part|cold|clone|lto_priv|llvm|__uniq|specialized)\\.\\d+|localalias)"
    static const char noise[] =
        " \\[clone (?:" CLONE "|\\.cold)[^]]*\\]"        /* GCC and Clang, demangled */
        "|(?<=.)" CLONE "(?:\\.\\d+|\\.cold)*(?=$|[.@])" /* the same in C */
        "|(?<=.) \\((?:" CLONE "|\\.cold)[^)]*\\)$"
        "|(?<=.)::h[0-9a-f]{16}(?=$|[. ])"                    /* Rust's legacy symbols */
        "|(?<=\\w)\\[[0-9a-f]{12,16}\\]"                      /* Rust's crates */
        "|(?<=[\\w)])@@?[A-Z][A-Za-z0-9_]*_[A-Z0-9][\\w.]*$"; /* ELF versions */
#undef CLONE
    static GRegex *regex;
    if (!regex)
        regex = g_regex_new(noise, G_REGEX_RAW | G_REGEX_OPTIMIZE, 0, NULL);
    char *stable = g_regex_replace_literal(regex, name, -1, 0, "", 0, NULL);
    return stable ? stable : g_strdup(name);
}

char *name_plain(const char *name)
{
    g_autofree char *stable = strpbrk(name, ".@[:") ? name_across_builds(name) : g_strdup(name);
    return name_without_syntax(stable, g_malloc(strlen(stable) + 1));
}

/* Rust's "<a::b::Type as c::Trait>::f" becomes "<Type as Trait>::f", Go's "host/a/b.F" becomes
 * "b.F", and any other name keeps its last two parts. */
static char *without_outer_scopes(const char *plain)
{
    const char *start = plain, *last = plain;
    if (*plain == '<') {
        g_autoptr(GRegex) scopes = g_regex_new("(?<![\\w:])(\\w+::)+", 0, 0, NULL);
        return g_regex_replace_literal(scopes, plain, -1, 0, "", 0, NULL);
    }
    for (const char *at = plain; *at; at = strchr("<([{", *at) ? name_skip_brackets(at) : at + 1) {
        if (*at == '/' && at[1] && !strstr(plain, "::"))
            start = at + 1;
        if (g_str_has_prefix(at, "::")) {
            start = last;
            last = at + strlen("::");
        }
    }
    return g_strdup(start);
}

char *name_short(const char *name)
{
    /* Characters. The first leaves room for a table's numbers on a wide terminal, and two of the
     * second fit into a sentence. */
    enum { LONGEST_NAME = 60, LONGEST_SCOPED_NAME = 40 };
    if (strlen(name) <= LONGEST_NAME)
        return g_strdup(name);
    g_autofree char *plain = name_plain(name);
    g_autofree char *valid = g_utf8_make_valid(plain, -1);
    if (g_utf8_strlen(valid, -1) <= LONGEST_SCOPED_NAME)
        return g_steal_pointer(&valid);
    g_autofree char *inner = without_outer_scopes(valid);
    long length = g_utf8_strlen(inner, -1);
    if (length <= LONGEST_NAME)
        return g_steal_pointer(&inner);
    g_autofree char *start = g_utf8_substring(inner, 0, LONGEST_NAME / 3);
    return g_strconcat(start, "...",
                       g_utf8_offset_to_pointer(inner, length - LONGEST_NAME * 2 / 3 + 3), NULL);
}

char *name_bare(const char *name)
{
    g_autofree char *brief = name_short(name);
    g_autofree char *plain = g_str_equal(brief, name) ? name_plain(name) : NULL;
    return g_utf8_make_valid(plain ? plain : brief, -1);
}

char *name_as_called(const Routine *routine)
{
    static const char *const aliases[][2] = {
        {"index", "strchr"}, {"rindex", "strrchr"}, {"bcmp", "memcmp"}};
    static GRegex *variant;
    g_autofree char *name = name_bare(routine->name);
    if (!g_str_has_prefix(routine->object, "libc."))
        return g_steal_pointer(&name);
    for (size_t i = 0; i < COUNT_OF(aliases); i++)
        if (g_str_equal(name, aliases[i][0]))
            return g_strdup(aliases[i][1]);
    if (!variant)
        variant = g_regex_new("^__(?|isoc\\d\\d_(\\w+)|(\\w+?)_(?:avx|sse|ssse|evex|erms)\\w*|"
                              "((?:mem|str)\\w+?)_(?:generic|a?simd|nosimd|advsimd|mte|sve|mops|"
                              "zva|a64fx|thunderx|falkor|emag|kunpeng|oryon)\\w*|GI_+(\\w+))$",
                              0, 0, NULL);
    return g_regex_replace(variant, name, -1, 0, "\\1", 0, NULL);
}

int routine_costlier_first(const void *a, const void *b)
{
    const Routine *first = *(const Routine *const *)a;
    const Routine *second = *(const Routine *const *)b;
    int order = compare_numbers(second->total.real_sum, first->total.real_sum);
    return order ? order : compare_numbers(first->id, second->id);
}
