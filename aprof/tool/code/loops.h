/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The history of the program's loops: how often each backward branch had been taken at evenly
 * spaced moments. It shows an inner loop that gets longer as the run goes on, even where there are
 * no calls. The counts are copied when Valgrind's scheduler pauses the program anyway, so the
 * history costs the running code nothing.
 */
#ifndef APROF_TOOL_CODE_LOOPS_H
#define APROF_TOOL_CODE_LOOPS_H

#include "engine/live_profile.h"
#include "tool/code/map.h"

/* A loop: a branch back to an earlier instruction of its code range. The first two fields are its
 * key. */
typedef struct {
    const CodeRange *code;
    uint64_t address, head;
    const Place *place;
    size_t counter; /* the first of those that engine/rounds.h lists */
} LiveLoop;

typedef LIST(const LiveLoop *) LiveLoops;
extern LiveLoops live_loops;

/* The loop that the jump at `address` closes, or NULL if it does not go backward. */
const LiveLoop *live_loop_at(const CodeRange *code, uint64_t address, uint64_t target);

/* All zeros is an empty one. */
typedef struct {
    uint64_t blocks;    /* run so far */
    unsigned doublings; /* of the time between two moments */
    size_t count;
    LIST(uint64_t) moments[LOOP_MOMENTS]; /* each has the counts of `live_loops` */
} LoopHistory;

/* Notes that this many more blocks have run, and copies the counts if a moment is due. */
void loops_advance(LoopHistory *history, LiveProfile *live, uint64_t blocks);
bool loops_are_due(const LoopHistory *history, uint64_t blocks); /* after so many more */
void loops_clear(LoopHistory *history);

/* Puts the counts of one of `live_loops` in `loop`, with the present as the last moment. */
void loops_recall(const LoopHistory *history, LiveProfile *live, size_t index, Loop *loop);

#endif
