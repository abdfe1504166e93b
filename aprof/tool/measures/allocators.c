/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/measures/allocators.h"

#include "tool/core/core.h"

typedef struct {
    const char *name;
    Allocator allocator;
} Named;

/* A symbol is a prefix, a name and a suffix of one family. Each list ends with NULL. */
typedef struct {
    const char *const *prefixes;
    const Named *names;
    const char *const *suffixes;
} Family;

static const Named c_names[] = {
    {"malloc", {.bytes = 1}},
    {"valloc", {.bytes = 1}},
    {"pvalloc", {.bytes = 1}},
    {"mallocx", {.bytes = 1}},
    {"calloc", {.bytes = 2, .count = 1}},
    {"memalign", {.bytes = 2}},
    {"aligned_alloc", {.bytes = 2}},
    {"posix_memalign", {.bytes = 3, .result = 1}},
    {"realloc", {.bytes = 2, .freed = 1}},
    {"rallocx", {.bytes = 2, .freed = 1}},
    {"reallocarray", {.bytes = 3, .count = 2, .freed = 1}},
    {"free", {.freed = 1}},
    {"cfree", {.freed = 1}},
    {"free_sized", {.freed = 1}},
    {"dallocx", {.freed = 1}},
    {"sdallocx", {.freed = 1}},
    {0},
};

/* The forms of new and delete with other parameters place objects, and allocate nothing. */
static const Named cxx_names[] = {{"_Znwm", {.bytes = 1}},
                                  {"_Znam", {.bytes = 1}},
                                  {"_ZdlPv", {.freed = 1}},
                                  {"_ZdaPv", {.freed = 1}},
                                  {0}};

static const Named rust_names[] = {{"alloc", {.bytes = 1}},
                                   {"alloc_zeroed", {.bytes = 1}},
                                   {"realloc", {.bytes = 4, .freed = 1}},
                                   {"dealloc", {.freed = 1}},
                                   {0}};

static const char *const nothing[] = {"", NULL};

static const Family families[] = {
    {(const char *const[]){"", "__libc_", "je_", "_rjem_", "mi_", "tc_", NULL}, c_names, nothing},
    {nothing, cxx_names,
     (const char *const[]){"", "m", "RKSt9nothrow_t", "St11align_val_t", "mSt11align_val_t",
                           "St11align_val_tRKSt9nothrow_t", NULL}},
    {(const char *const[]){"__rust_", "__rg_", "__rdl_", "__rustc::__rust_", "__rustc::__rdl_",
                           NULL},
     rust_names, nothing},
};

/* The rest of the text, or NULL if it starts otherwise. */
static const char *after(const char *start, const char *text)
{
    while (*start && *start == *text)
        start++, text++;
    return *start ? NULL : text;
}

static const Allocator *in_family(const Family *family, const char *symbol)
{
    for (const char *const *prefix = family->prefixes; *prefix; prefix++) {
        const char *name = after(*prefix, symbol);
        for (const Named *named = family->names; name && named->name; named++) {
            const char *rest = after(named->name, name);
            for (const char *const *suffix = family->suffixes; rest && *suffix; suffix++)
                if (VG_STREQ(rest, *suffix))
                    return &named->allocator;
        }
    }
    return NULL;
}

const Allocator *allocator_of(const Routine *routine)
{
    const Allocator *found = NULL;
    const char *symbol = routine->mangled ? routine->mangled : routine->name;
    REQUIRE(routine->name);
    for (size_t i = 0; !found && i < COUNT_OF(families); i++)
        found = in_family(&families[i], families[i].names == cxx_names ? symbol : routine->name);
    return found;
}
