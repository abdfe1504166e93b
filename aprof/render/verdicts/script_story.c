/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "render/verdicts/script_story.h"

#include "analysis/findings/blame.h"
#include "analysis/growth/measures.h"
#include "analysis/names/matching.h"
#include "analysis/names/users_code.h"
#include "render/formats/text.h"

static void add_taken(GStrvBuilder *sentences, char *sentence)
{
    g_strv_builder_add(sentences, sentence);
    g_free(sentence);
}

bool repeats_a_line(const Finding *finding)
{
    return finding->edge && finding->edge->caller->form && !finding->edge->callee->form &&
           !is_allocator(finding->edge->callee) && run_counts_code(&finding->profile->run);
}

uint64_t finding_repeats(const Finding *finding)
{
    const Repetition *repetition =
        repeats_a_line(finding) ? repetition_of(finding->profile, finding->edge) : NULL;
    return repetition ? repetition->executions : finding->edge->totals.calls;
}

char *line_repeats_clause(const Finding *finding)
{
    uint64_t repeats = finding_repeats(finding);
    g_autofree char *name = name_bare(finding->edge->caller->name),
                    *count = text_count((double)repeats);
    return g_strdup_printf("%s runs %s line %s time%s", name,
                           is_told_at_entry(finding) ? "that" : "this", count,
                           repeats == 1 ? "" : "s");
}

bool tells_library_loop(const Finding *finding)
{
    return is_told_at_entry(finding) && finding_owner(finding)->form && finding->place;
}

void add_library_loop(GStrvBuilder *sentences, const Finding *finding)
{
    const Routine *owner = finding_owner(finding);
    g_autofree char *name = name_bare(owner->name), *where = text_place(finding->place);
    if (tells_library_loop(finding))
        add_taken(sentences,
                  g_strdup_printf("It grows inside a library: in %s, at %s.", name, where));
}

static char *native_name(const Routine *routine)
{
    if (routine_is_nameless(routine))
        return g_strdup_printf("native code of %s that has no symbol", routine->object);
    g_autofree char *name = name_in_a_sentence(routine);
    return g_strconcat("the native routine ", name, NULL);
}

bool tells_scan_line(const Finding *finding)
{
    return finding->routine->form && finding->routine->form != FORM_TRACING &&
           finding->routine != finding_owner(finding) && finding->scan_place;
}

void add_script_landing(GStrvBuilder *sentences, const Finding *finding)
{

    g_autofree char *scan = name_bare(finding->routine->name),
                    *where = text_place(finding->scan_place);
    g_autofree char *native = finding->landing->form || !run_counts_code(&finding->profile->run)
                                  ? NULL
                                  : native_name(finding->landing);
    if (tells_scan_line(finding))
        add_taken(sentences, g_strdup_printf(LANDING_OPENS "%s at %s%s%s.", scan, where,
                                             native ? ", in " : "", native ? native : ""));
    else if (native)
        add_taken(sentences, g_strdup_printf(LANDING_OPENS "%s.", native));
}
