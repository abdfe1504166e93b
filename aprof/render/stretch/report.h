/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The report of aprof stretch. docs/inputs.md describes it. */
#ifndef APROF_RENDER_STRETCH_REPORT_H
#define APROF_RENDER_STRETCH_REPORT_H

#include "analysis/search/outcome.h"
#include "render/formats/table.h"
#include "render/stretch/shapes.h"

void stretch_print(FILE *out, Format format, const Outcome *outcome, const Invocation *invocation);

/* Notes the shape in one of its profiles, with what the report says of it. */
void discovery_describe(const Discovery *discovery, const Invocation *invocation, Profile *profile);

/* What a table of the findings has no place for: leads, crashes and the shapes tried. `format` is
 * one for people. */
void stretch_print_rest(FILE *out, Format format, const Outcome *outcome,
                        const Invocation *invocation);

#endif
