/* Reports a planned access to the engine. Each common size and kind has a small helper of its own,
 * in which the engine's fast path folds to straight code. */
#ifndef APROF_TOOL_INSTRUMENT_PROBES_H
#define APROF_TOOL_INSTRUMENT_PROBES_H

#include "engine/fast.h"
#include "tool/instrument/plan.h"

void emit_probe(IRSB *out, const Access *access);

void probe_return_address(uint64_t address);

/* Whether engine/fast.h may be used. */
extern bool fast_accesses;

#endif
