/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/control/regions.h"

#include "engine/activation.h"
#include "tool/code/sites.h"

static bool may_be_cut;

void regions_allow_cuts(void)
{
    may_be_cut = true;
}

static bool is_region(const Activation *activation)
{
    const Routine *routine = activation->context->routine;
    return routine && routine->kind == ROUTINE_REGION;
}

const Routine *routine_around(const Activation *activation)
{
    while (is_region(activation))
        activation--;
    return activation->context->routine;
}

/* A loop could otherwise repeat a message without end. */
static bool first_time(const Routine *subject)
{
    static Arena arena;
    static Index reported = {.key_words = 1};
    size_t known = reported.count;
    index_intern(&reported, &arena, &subject, sizeof subject);
    return known < reported.count;
}

void region_begin(uint64_t address, uint64_t name)
{
    CodeRange *code = code_at(address);
    bool named = guest_text_bytes(name) > 1;
    const Routine *region = region_routine(code, named ? (const char *)name : "(unnamed region)");
    if (!named && first_time(NULL))
        say("APROF_REGION_BEGIN in %s has no readable name", routine_around(running.top)->name);
    LiveEdge *edge = live_edge(running.top->context, site_at(code, address, 0, 0), region);
    activation_enter(edge, (Frame){{running.top->frame.entry_sp}, 0}, true);
}

void region_end(void)
{
    const Routine *routine = running.top->context->routine;
    if (is_region(running.top))
        activation_leave();
    else if (!may_be_cut && first_time(routine))
        say("APROF_REGION_END in %s has no APROF_REGION_BEGIN in the same call; it is ignored",
            routine->name);
}

void region_report_if_open(const Activation *ending)
{
    const Routine *region = ending->context->routine;
    if (is_region(ending) && !may_be_cut && first_time(region))
        say("region \"%s\" has no APROF_REGION_END; it ends with %s, which began it", region->name,
            routine_around(ending)->name);
}

void regions_report_open(const Stack *ending)
{
    for (const Activation *activation = stack_top(ending); activation > ending->floor; activation--)
        region_report_if_open(activation);
}
