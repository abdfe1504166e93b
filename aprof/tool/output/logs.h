/* A log is a profile in the making: the whole process's, or with --single-log=no one thread's. It
 * lasts while a thread or a stack holds it, and is written when it ends, on a dump, and before an
 * exec. */
#ifndef APROF_TOOL_OUTPUT_LOGS_H
#define APROF_TOOL_OUTPUT_LOGS_H

#include "engine/live_profile.h"
#include "tool/code/loops.h"
#include "tool/output/destination.h"

typedef struct {
    LiveProfile *live;
    LoopHistory loops;
    Output output;
    size_t holders;
} Log;

Log *log_for_new_thread(void); /* held */
Log *log_hold(Log *log);
void log_release(Log *log);

/* Its threads have run so many more blocks. */
void log_advance(Log *log, uint64_t blocks);

/* `tell`, unless NULL, hears of each file written, or gets NULL for a failure. */
void logs_dump(void (*tell)(const char *path));
void logs_write_before_exec(void);
void logs_exec_failed(void);
void logs_finish(void);

/* In a forked child: logs that end after the first are not written, and the second empties those
 * that are left. */
void logs_suspend(void);
void logs_restart(void);

#endif
