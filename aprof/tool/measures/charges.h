/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Counts an amount of a measure on the running stack. It is charged to the call site from which the
 * program went into the standard library or the allocator, since that is the line to change. */
#ifndef APROF_TOOL_MEASURES_CHARGES_H
#define APROF_TOOL_MEASURES_CHARGES_H

#include "engine/usage.h"
#include "profile/measures.h"
#include "tool/code/sites.h"

/* The engine's kinds of usage are the measures that add up. */
_Static_assert(COST_PEAK - FIRST_MEASURE == USAGES, "one kind for each");

typedef struct {
    Activation *owner; /* NULL if nothing is being collected */
    LiveEdge *from;    /* its edge at the site */
} Payer;

Payer payer_of_call(Activation *callee);
Payer payer_of_instruction(uint64_t address); /* which is the top activation's */

static inline void charge(Payer payer, CostUnit measure, uint64_t amount)
{
    if (payer.owner && amount)
        usage_add(measure - FIRST_MEASURE, amount, payer.owner, payer.from);
}

#endif
