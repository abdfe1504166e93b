/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A log is one future .aprof file, as in --single-log: a live profile and where it goes. There is
 * one for the process, or with --single-log=no one for each thread. Threads and guest stacks hold
 * references to it. It is written when the last of them lets go, on a dump, and before an exec. */
#ifndef APROF_TOOL_OUTPUT_LOGS_H
#define APROF_TOOL_OUTPUT_LOGS_H

#include "engine/live_profile.h"
#include "tool/code/loops.h"
#include "tool/output/destination.h"
#include "tool/output/kept_calls.h"

typedef struct {
    LiveProfile *live;
    LoopHistory loops;
    KeptCalls calls;
    Destination destination;
    size_t holders;
} Log;

Log *log_for_new_thread(void); /* the caller holds a reference */
Log *log_hold(Log *log);
void log_release(Log *log);

/* Notes that its threads have run this many more blocks, which is the clock of its loop history. */
void log_advance(Log *log, uint64_t blocks);

/* Call it when the recorded call has ended. */
void logs_offer_call(CallRecord *record);

/* Forgets all that was measured. Pending activations must be restarted too. */
void logs_zero(void);

/* Writes every log as it stands. `tell`, if given, gets each file's name, or NULL for a failure. */
void logs_dump(void (*tell)(const char *path));
void logs_before_change_of_user(void);
void logs_write_before_exec(bool is_traced);
void logs_exec_failed(void);
void logs_finish(void);

/* A forked child must not write its parent's measurements. It calls logs_stop_writing(), ends the
 * threads that it did not inherit, and calls logs_restart() to empty the logs that are left. */
void logs_stop_writing(void);
void logs_restart(void);

#endif
