/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/code/wanted.h"

#include "profile/name_syntax.h"
#include "tool/code/catalog.h"
#include "tool/code/map.h"
#include "tool/core/options.h"

enum { NEAREST = 5, LONGEST_SHOWN = 200, BEST_SCORE = 1000 };

typedef struct {
    const Routine *routine;
    uint64_t marks;
} Marked;

static uint64_t met;

/* Also without Rust's hash, and the suffix of a compiler's clone. The caller frees it. */
static char *plain_name(const char *name)
{
    enum { HASH_DIGITS = 16 };
    char *plain = name_without_syntax(name, host_alloc(VG_(strlen)(name) + 1));
    char *last = VG_(strrchr)(plain, ':');
    if (last && last > plain + 1 && last[1] == 'h' &&
        VG_(strspn)(last + 2, "0123456789abcdef") == HASH_DIGITS)
        last[-1] = '\0';
    static const char *const clones[] = {".constprop.", ".isra.",   ".part.",      ".lto_priv.",
                                         ".llvm.",      ".__uniq.", ".localalias", ".specialized.",
                                         "._omp_fn.",   "@"};
    for (size_t i = 0; i < COUNT_OF(clones); i++) {
        char *suffix = VG_(strstr)(plain, clones[i]);
        if (suffix && suffix > plain)
            *suffix = '\0';
    }
    return plain;
}

static bool matches_plain(const char *pattern, const char *plain)
{
    for (const char *ending = plain; *ending; ending++)
        if ((ending == plain || ending[-1] == ':' || ending[-1] == '.') &&
            VG_(string_match)(pattern, ending))
            return true;
    return false;
}

static uint64_t find_marks(const Routine *routine)
{
    char *plain = plain_name(routine->name);
    uint64_t marks = 0;
    LIST_EACH (wanted, options.wanted)
        if (VG_(string_match)(wanted->pattern, routine->name) ||
            matches_plain(wanted->pattern, plain) ||
            (routine->mangled && VG_STREQ(wanted->pattern, routine->mangled)))
            marks |= (uint64_t)1 << (wanted - options.wanted.at);
    host_free(plain);
    return marks;
}

/* The last is Fortran's; a plain mpi_ may be arithmetic. */
static bool is_of_mpi(const Routine *routine)
{
    return VG_(string_match)("MPI_*", routine->name) ||
           VG_(string_match)("PMPI_*", routine->name) ||
           VG_(string_match)("pmpi_*", routine->name) ||
           (VG_(string_match)("mpi_*", routine->name) &&
            VG_(string_match)("libmpi*", routine->object));
}

uint64_t wanted_marks(const void *routine)
{
    static Arena arena;
    static Index known = {.key_words = 1};
    uint64_t mpi = !options.collect_mpi && is_of_mpi(routine) ? MPI_MARK : 0;
    if (!options.wanted.count)
        return mpi;
    size_t before = known.count;
    Marked *marked = index_intern(&known, &arena, &routine, sizeof *marked);
    if (before < known.count)
        met |= marked->marks = find_marks(routine);
    return marked->marks | mpi;
}

bool wanted_was_met(size_t number)
{
    return met >> number & 1;
}

/* The debug information names an inlined function without its scope. */
static bool was_inlined(const char *pattern)
{
    const char *scope_end = VG_(strrchr)(pattern, ':');
    const char *last = scope_end ? scope_end + 1 : pattern;
    bool is_found = false;
    for (size_t i = 0; i < catalog->places.count && !is_found && !VG_STREQ(last, "*"); i++) {
        const char *function = catalog->places.at[i]->function;
        char *plain = function ? plain_name(function) : NULL;
        is_found = plain && matches_plain(last, plain);
        host_free(plain);
    }
    return is_found;
}

typedef struct {
    double resemblance;
    char *name;
} Candidate;

static int nearer_first(const void *first, const void *second)
{
    const Candidate *a = first, *b = second;
    int order = (a->resemblance < b->resemblance) - (a->resemblance > b->resemblance);
    return order ? order : VG_(strcmp)(a->name, b->name);
}

/* As "'a', 'b'"; or "" if no routine has run. */
static char *nearest_names(const char *pattern, unsigned *score)
{
    LIST(Candidate) candidates = {0};
    LIST_EACH (routine, catalog->routines) {
        if (is_scripted && !(*routine)->form)
            continue;
        char *plain = plain_name((*routine)->name);
        double resemblance = matches_plain(pattern, plain) ? 0 : name_resemblance(pattern, plain);
        LIST_PUSH(candidates, (Candidate){resemblance, plain});
    }
    LIST_SORT(candidates, nearer_first);
    *score = candidates.count ? (unsigned)(candidates.at->resemblance * BEST_SCORE) : 0;
    char *list = text_format("%s", "");
    for (size_t i = 0, shown = 0; i < candidates.count && shown < NEAREST; i++) {
        const char *name = candidates.at[i].name;
        if (VG_(strlen)(name) > LONGEST_SHOWN || (i && VG_STREQ(name, candidates.at[i - 1].name)))
            continue;
        char *longer = text_format("%s%s'%s'", list, shown++ ? ", " : "", name);
        host_free(list);
        list = longer;
    }
    LIST_EACH (candidate, candidates)
        host_free(candidate->name);
    LIST_FREE(candidates);
    return list;
}

char *wanted_explain(size_t number, unsigned *score)
{
    const Wanted *wanted = &options.wanted.at[number];
    char *nearest = nearest_names(wanted->pattern, score);
    bool is_inlined = was_inlined(wanted->pattern);
    *score += is_inlined ? 2 * BEST_SCORE : 0;
    char *sentence =
        text_format("%s" UNMATCHED_NAME "%s%s%s%s", wanted->argument, is_inlined ? WAS_INLINED : "",
                    *nearest ? " The nearest names are " : "", nearest, *nearest ? "." : "");
    host_free(nearest);
    return sentence;
}
