/* The history of the program's loops: how often each backward branch had been taken at evenly
 * spaced moments. It shows an inner loop that gets longer as the run goes on, where no call marks
 * the rounds. Moments are the scheduler's pauses, so keeping them costs the running code nothing.
 */
#ifndef APROF_TOOL_LOOPS_H
#define APROF_TOOL_LOOPS_H

#include "engine/live_profile.h"
#include "tool/code/map.h"

/* A branch back to an earlier instruction of its piece. The first two fields are its key. */
typedef struct {
    const Piece *piece;
    uint64_t address, head;
    const Place *place;
    size_t counter;
} Latch;

typedef LIST(const Latch *) Latches;
extern Latches latches;

/* The latch that a jump is, or NULL. */
const Latch *latch_at(const Piece *piece, uint64_t address, uint64_t target);

/* All zeros is an empty one. */
typedef struct {
    uint64_t blocks;    /* run so far */
    unsigned doublings; /* of the time between two moments */
    size_t count;
    LIST(uint64_t) moments[LOOP_MOMENTS]; /* each has the counts of `latches` */
} LoopHistory;

void loops_advance(LoopHistory *history, Ledger *ledger, uint64_t blocks);
void loops_clear(LoopHistory *history);

/* Puts the counts of one of `latches` in `loop`, with the present as the last moment. */
void loops_recall(const LoopHistory *history, Ledger *ledger, size_t latch, Loop *loop);

#endif
