/* The history of the program's loops: how often each backward branch had run at evenly spaced
 * moments. It shows an inner loop that gets longer as the run goes on, where no call marks the
 * rounds. Moments are the scheduler's pauses, so keeping them costs the running code nothing. */
#ifndef APROF_TOOL_LOOPS_H
#define APROF_TOOL_LOOPS_H

#include "engine/ledger.h"
#include "profile/profile.h"

/* All zeros is an empty one. */
typedef struct {
    uint64_t blocks;    /* run so far */
    unsigned doublings; /* of the time between two moments */
    size_t count;
    LIST(uint64_t) moments[LOOP_MOMENTS]; /* each has the counts of `loop_segments` */
} LoopHistory;

void loops_advance(LoopHistory *history, Ledger *ledger, uint64_t blocks);
void loops_clear(LoopHistory *history);

/* Adds the counts of one of `loop_segments` to `loop`, with the present as the last moment. */
void loops_recall(const LoopHistory *history, Ledger *ledger, size_t segment, Loop *loop);

#endif
