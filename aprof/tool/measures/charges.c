/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/measures/charges.h"

static bool is_collecting(void)
{
    return running.stack && !running.stack->muted && !running.is_paused &&
           running.top > running.stack->floor;
}

/* The nearest call on the way to this activation from outside the standard libraries, or NULL. */
static Activation *way_into_library(Activation *callee)
{
    for (; callee - 1 > running.stack->floor; callee--) {
        const Site *site = callee->edge->site;
        if (site && !site_is_in_library(site))
            return callee;
    }
    return NULL;
}

Payer payer_of_call(Activation *callee)
{
    if (!is_collecting() || callee - 1 == running.stack->floor)
        return (Payer){0};
    Activation *entry = way_into_library(callee);
    entry = entry ? entry : callee;
    return (Payer){entry - 1, entry->edge};
}

/* An edge that is never called along stands for the instruction. */
Payer payer_of_instruction(uint64_t address)
{
    if (!is_collecting())
        return (Payer){0};
    const Routine *routine = running.top->context->routine;
    const Site *site =
        routine->form ? running.top->frame.line : site_at(code_at(address), address, 0, 0);
    Activation *entry = site_is_in_library(site) ? way_into_library(running.top) : NULL;
    if (entry)
        return (Payer){entry - 1, entry->edge};
    LiveContext *context = running.top->context;
    return (Payer){running.top, live_edge(context, site, routine)};
}
