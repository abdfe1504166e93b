/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analysis/names/names.h"

#include <string.h>

const char *file_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash && slash[1] ? slash + 1 : path;
}

/* Past the bracket that closes the one at `at`; the end of the text if none does. */
static const char *skip_brackets(const char *at)
{
    size_t depth = 0;
    do {
        if (strchr("<([{", *at))
            depth++;
        else if (strchr(")]}", *at) || (*at == '>' && at[-1] != '-'))
            depth--;
    } while (*++at && depth);
    return at;
}

/* Past the rest of an operator's name, whose brackets and spaces are no syntax. */
static const char *skip_operator(const char *at)
{
    if (g_str_has_prefix(at, "()"))
        return at + 2;
    return at + (*at == ' ' ? strcspn(at, "(<") : strspn(at, "<>=!+-*/%^&|~[],"));
}

/* Cuts GCC's ".constprop.0", a symbol's "@@GLIBC_2.14" and Rust's "::h0123456789abcdef". */
static void cut_suffixes(GString *name)
{
    enum { HASH_LENGTH = sizeof "::h0123456789abcdef" - 1 };
    if (!strstr(name->str, "+0x") && name->len)
        g_string_truncate(name, 1 + strcspn(name->str + 1, ".@"));
    const char *hash = name->len > HASH_LENGTH ? name->str + name->len - HASH_LENGTH : NULL;
    if (hash && g_str_has_prefix(hash, "::h") && !hash[3 + strspn(hash + 3, "0123456789abcdef")])
        g_string_truncate(name, name->len - HASH_LENGTH);
}

char *name_plain(const char *name)
{
    static const char anonymous[] = "(anonymous namespace)::";
    if (!strpbrk(name, "<([") && !strstr(name, "::") && strchr(name, ' '))
        return g_strdup(name); /* a region's name is free text */
    GString *plain = g_string_new(NULL);
    for (const char *at = name, *next; *at; at = next) {
        bool starts_part = at == name || at[-1] == ':' || at[-1] == ' ';
        next = strchr("<([{", *at) ? skip_brackets(at) : at + 1;
        if (g_str_has_prefix(at, anonymous)) {
            next = at + strlen(anonymous);
        } else if (starts_part && g_str_has_prefix(at, "operator")) {
            next = skip_operator(at + strlen("operator"));
            g_string_append_len(plain, at, next - at);
            next += g_str_has_prefix(next, " <");
        } else if (*at == '(' && !starts_part) {
            if (!strstr(next, "::"))
                break; /* the parameters; else those of the function around a local name */
            next += g_str_has_prefix(next, " const") ? strlen(" const") : 0;
        } else if (*at == ' ') {
            if (*next != '[')
                g_string_truncate(plain, 0); /* that was the return type */
        } else if (!strchr("<[", *at) || (*at == '<' && at == name)) {
            g_string_append_len(plain, at, next - at);
        } else if (g_str_has_suffix(plain->str, "::") && !g_str_has_prefix(at, "<impl")) {
            g_string_truncate(plain, plain->len - 2); /* Rust's f::<T> */
        } else if (g_str_has_prefix(next, "::") && g_str_has_suffix(plain->str, "::")) {
            next += 2; /* Rust's m::<impl T>::f */
        }
    }
    cut_suffixes(plain);
    if (!plain->len)
        g_string_assign(plain, name);
    return g_string_free(plain, FALSE);
}

/* Rust's "<a::b::Type as c::Trait>::f" becomes "<Type as Trait>::f", and any other name keeps its
 * last two parts. */
static char *without_outer_scopes(const char *plain)
{
    const char *start = plain, *last = plain;
    if (*plain == '<') {
        g_autoptr(GRegex) scopes = g_regex_new("(?<![\\w:])(\\w+::)+", 0, 0, NULL);
        return g_regex_replace_literal(scopes, plain, -1, 0, "", 0, NULL);
    }
    for (const char *at = plain; *at; at = strchr("<({", *at) ? skip_brackets(at) : at + 1) {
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

int routine_costlier_first(const void *a, const void *b)
{
    const Routine *first = *(const Routine *const *)a;
    const Routine *second = *(const Routine *const *)b;
    int order = compare_numbers(second->total.real_sum, first->total.real_sum);
    return order ? order : compare_numbers(first->id, second->id);
}
