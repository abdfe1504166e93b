/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the gates of a diff found, in words and as JSON. The caller frees every result. Texts are
 * not escaped. */
#ifndef APROF_RENDER_TEXT_GATES_H
#define APROF_RENDER_TEXT_GATES_H

#include "analysis/compare/gates.h"
#include "render/formats/table.h"

/* One sentence for each failure; or else, for each gate, what it checked. */
GStrv gates_lines(const Gates *gates);
char *gate_failure_text(const Gates *gates, const GateFailure *failure); /* as after "Failed: " */
json_t *gates_json(const Gates *gates); /* null if there is no gate */

char *excess_text(double excess); /* "+10.2%", or "from nothing" */

/* "self cost", "calls" and so on; not a copy. */
const char *quantity_title(Quantity quantity, bool of_whole_run);

#endif
