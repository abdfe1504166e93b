/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "totals/tuple.h"

static Wide add_wide_capped(Wide a, Wide b)
{
    return a + b < a ? ~(Wide)0 : a + b;
}

void tuple_merge(Tuple *into, const Tuple *from)
{
    into->calls = add_capped(into->calls, from->calls);
    into->min = from->min < into->min ? from->min : into->min;
    into->max = from->max > into->max ? from->max : into->max;
    into->sum = add_wide_capped(into->sum, from->sum);
    into->squares = add_wide_capped(into->squares, from->squares);
    into->real_sum = add_capped(into->real_sum, from->real_sum);
    into->self_sum = add_capped(into->self_sum, from->self_sum);
    into->self_min = from->self_min < into->self_min ? from->self_min : into->self_min;
    into->self_max = from->self_max > into->self_max ? from->self_max : into->self_max;
    into->self_squares = add_wide_capped(into->self_squares, from->self_squares);
    origins_add(&into->input, from->input);
    origins_add(&into->self_input, from->self_input);
}
