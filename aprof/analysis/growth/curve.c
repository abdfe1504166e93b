/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analysis/growth/curve.h"

Curve curve_of_tuples(const Tuples *tuples, CostKind kind)
{
    Curve curve = {.at = host_alloc((tuples->count + 1) * sizeof(Point)),
                   .capacity = tuples->count + 1};
    LIST_EACH (tuple, *tuples)
        curve.at[curve.count++] = (Point){
            (double)tuple->size, (double)(kind == COST_SELF ? tuple->self_max : tuple->max)};
    return curve;
}
