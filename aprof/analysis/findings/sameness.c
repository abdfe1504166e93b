/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analysis/findings/sameness.h"

#include "analysis/findings/blame.h"
#include "analysis/findings/thresholds.h"
#include "analysis/names/users_code.h"

/* Programs that are built in different folders spell the path of one file differently. */
static bool are_within(const Place *a, const Place *b, uint64_t lines)
{
    if (MAX(a->line, b->line) - MIN(a->line, b->line) > lines)
        return false;
    g_autofree char *first = g_canonicalize_filename(a->file, "/");
    g_autofree char *second = g_canonicalize_filename(b->file, "/");
    return g_str_equal(first, second);
}

/* One line may be inlined into many routines, or linked into many programs. */
static bool are_at_one_place(const Routine *a, const Place *at_a, const Routine *b,
                             const Place *at_b)
{
    bool is_one_routine = g_str_equal(a->name, b->name);
    if (!at_a || !at_b)
        return is_one_routine && g_str_equal(a->object, b->object);
    bool is_one_function = at_a->function || at_b->function
                               ? !g_strcmp0(at_a->function, at_b->function)
                               : is_one_routine;
    return are_within(at_a, at_b, is_one_function ? NEAR_LINES : 0);
}

static const Place *place_of_scan(const Finding *finding)
{
    return finding->routine == finding_owner(finding) ? finding->place : finding->scan_place;
}

bool share_a_loop(const Finding *a, const Finding *b)
{
    if ((is_standard(finding_owner(a)) || is_told_at_entry(a)) && a->entry && b->entry &&
        !are_at_one_place(a->entry, entry_place(a), b->entry, entry_place(b)))
        return false;
    return are_at_one_place(finding_owner(a), a->place, finding_owner(b), b->place);
}

bool share_a_cause(const Finding *a, const Finding *b)
{
    bool is_one_loop = share_a_loop(a, b);
    if (is_standard(a->routine) || is_standard(b->routine))
        return is_one_loop;
    return (is_one_loop && g_str_equal(a->routine->name, b->routine->name)) ||
           are_at_one_place(a->routine, place_of_scan(a), b->routine, place_of_scan(b));
}
