/* Copies what has been measured so far into a profile, and changes nothing. */
#ifndef APROF_TOOL_SNAPSHOT_H
#define APROF_TOOL_SNAPSHOT_H

#include "tool/code/loops.h"

/* A settled profile, in which pending activations count as if they ended now. */
Profile *snapshot_take(Ledger *ledger, const LoopHistory *loops);

#endif
