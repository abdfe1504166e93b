/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The call graph without its circles. Going up along edges that lead down always ends at a root, so
 * this is what paths of calls are estimated from where a profile has no contexts. */
#ifndef APROF_ANALYSIS_NAMES_CALL_ORDER_H
#define APROF_ANALYSIS_NAMES_CALL_ORDER_H

#include "analysis/names/names.h"

typedef struct CallOrder CallOrder;

CallOrder *call_order_new(const Profile *profile);
void call_order_free(CallOrder *order);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CallOrder, call_order_free)

/* False for an edge that closes a circle. */
bool leads_down(const CallOrder *order, const Edge *edge);

/* The cost of the routine's calls that had no caller, as those at the start of a thread. */
uint64_t cost_as_root(const Routine *routine);

#endif
