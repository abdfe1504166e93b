/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A probe is a call that reports one memory access to the engine. Each common size and kind of
 * access has a small helper of its own, in which the engine's fast path compiles to straight code.
 */
#ifndef APROF_TOOL_INSTRUMENT_PROBES_H
#define APROF_TOOL_INSTRUMENT_PROBES_H

#include "tool/instrument/plan.h"

void emit_probe(IRSB *out, const Access *access);

#endif
