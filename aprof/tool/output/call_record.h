/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The record of one call that --per names. All that its stack does until it ends is counted a
 * second time, in a live profile of its own; the whole run's is the same as without --per. Time and
 * memory follow what the call does, so a million short ones are cheap. */
#ifndef APROF_TOOL_OUTPUT_CALL_RECORD_H
#define APROF_TOOL_OUTPUT_CALL_RECORD_H

#include "engine/stack.h"
#include "tool/code/loops.h"

/* One of the call's pending activations. */
typedef struct {
    LiveEdge *edge; /* the record's own */
    uint64_t nested_before;
    bool outermost; /* within the call */
} RecordedCall;

/* One of its loops that has had a long round. */
typedef struct {
    size_t loop, number; /* that of its bins in the live profile, from 1 */
} RecordedLoop;

typedef struct {
    const Routine *routine;
    const Routine *around; /* for a region, the routine that it is in; else NULL */
    uint64_t number;       /* among that routine's recorded calls, from 1 */
    const Stack *stack;
    size_t depth; /* of the call on it */
    LiveProfile *live;
    LoopHistory history;
    LIST(RecordedCall) pending;
    Index loops, rises; /* the live profile's counters are made from these only when needed */
    Arena arena;
    size_t position; /* in `call_records` */
} CallRecord;

typedef LIST(CallRecord *) CallRecords;
extern CallRecords call_records;

/* A record of the top activation, which has just begun. */
CallRecord *call_record_new(const Routine *around);
void call_record_free(CallRecord *record);

/* Call it whenever the record of the running stack changes; NULL for none. */
void call_record_run(CallRecord *record);

/* What the engine's watcher hears while a record runs. The first is not for the call itself. */
void call_record_entered(void);
void call_record_leaving(void);
void call_record_round(size_t loop, uint64_t cost, Stamp begin, uint32_t cells);

void call_record_advance(uint64_t blocks); /* as loops_advance(), for the one that runs, if any */

uint64_t call_record_cost(const CallRecord *record);

/* Brings the counters of the record's live profile up to date. */
void call_record_count(CallRecord *record);

/* As stack_preview(), for the record's pending activations and with its own edges. */
void call_record_preview(const CallRecord *record,
                         void (*visit)(void *user, const LiveEdge *, const Tuple *), void *user);

/* Empties every record. Call it when the live profiles have been cleared. */
void call_records_restart(void);

#endif
