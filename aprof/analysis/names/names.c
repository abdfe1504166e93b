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

typedef enum {
    BY_FULL_NAME,
    BY_PLAIN_NAME,
    BY_LAST_PARTS,
    BY_SHORT_NAME,
    BY_GLOB,
    MATCH_KINDS
} MatchKind;

static bool name_matches(const Routine *routine, const char *pattern, MatchKind kind)
{
    if (kind == BY_FULL_NAME)
        return g_str_equal(routine->name, pattern) || !g_strcmp0(routine->mangled, pattern);
    g_autofree char *plain = (kind == BY_SHORT_NAME ? name_short : name_plain)(routine->name);
    if (kind == BY_PLAIN_NAME || kind == BY_SHORT_NAME)
        return g_str_equal(plain, pattern);
    if (kind == BY_LAST_PARTS) {
        g_autofree char *ending = g_strconcat("::", pattern, NULL);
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
    return g_strv_builder_end(where);
}

static bool is_at(const Routine *routine, const char *where)
{
    g_auto(GStrv) known = whereabouts(routine);
    return g_strv_contains((const char *const *)known, where);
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
    add_matches(found, profile, pattern, NULL);
    const char *at = strrchr(pattern, '@');
    if (at) {
        g_autofree char *name = g_strndup(pattern, at - pattern);
        add_matches(found, profile, name, at + 1);
    }
    g_ptr_array_sort(found, routine_costlier_first);
    return found;
}

static bool inlines(const Routine *routine, const char *function)
{
    LIST_EACH (line, routine->lines)
        for (const Place *place = (*line)->place; place->function; place = place->parent)
            if (name_matches(&(Routine){.name = place->function}, function, BY_PLAIN_NAME))
                return true;
    return false;
}

GPtrArray *routines_inlining(const Profile *profile, const char *function)
{
    GPtrArray *hosts = g_ptr_array_new();
    const char *scope = g_strrstr(function, "::"); /* debug information mostly leaves it out */
    LIST_EACH (routine, profile->routines)
        if (inlines(*routine, function) || (scope && inlines(*routine, scope + strlen("::"))))
            g_ptr_array_add(hosts, *routine);
    g_ptr_array_sort(hosts, routine_costlier_first);
    return hosts;
}

/* Dice's coefficient over pairs of letters: 1 for equal names, 0 for unrelated ones. */
static double resemblance(const char *pattern, const char *name)
{
    g_autofree char *plain = name_plain(name);
    g_autofree char *wanted = g_ascii_strdown(pattern, -1);
    g_autofree char *offered = g_ascii_strdown(plain, -1);
    size_t shared = 0;
    for (const char *at = wanted; at[0] && at[1]; at++)
        shared += strstr(offered, (char[]){at[0], at[1], '\0'}) != NULL;
    return 2.0 * (double)shared / (double)(strlen(wanted) + strlen(offered) + 1);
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
        scores[(*routine)->id] = resemblance(pattern, (*routine)->name);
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
