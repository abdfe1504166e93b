/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/output/logs.h"

#include "tool/code/sites.h"
#include "tool/code/touched.h"
#include "tool/core/options.h"
#include "tool/measures/heap.h"
#include "tool/output/expectations.h"
#include "tool/output/files.h"
#include "tool/output/held_folder.h"
#include "tool/output/roll_call.h"
#include "tool/output/snapshot.h"

static LIST(Log *) logs;
static LIST(char *) files_of_ended; /* threads, with --single-log=no */
static unsigned threads_begun;
static bool suspended;

Log *log_hold(Log *log)
{
    log->holders++;
    return log;
}

Log *log_for_new_thread(void)
{
    if (options.single_log && logs.count)
        return log_hold(logs.at[0]);
    Log *log = host_alloc(sizeof *log);
    log->live = live_profile_new();
    log->destination.thread = options.single_log ? 0 : ++threads_begun;
    log->holders = 1;
    LIST_PUSH(logs, log);
    return options.single_log ? log_hold(log) : log; /* the process holds its own */
}

/* Of a process's logs, one that lasts to its end gets the peak. */
static const char *write_log(Log *log, Occasion occasion)
{
    Profile *profile = snapshot_take(log->live, &log->loops, log == logs.at[0]);
    kept_calls_add_to(&log->calls, log->live, profile);
    const char *path = destination_write(&log->destination, profile, occasion);
    profile_free(profile);
    return path;
}

void log_release(Log *log)
{
    if (--log->holders)
        return;
    const char *path = suspended ? NULL : write_log(log, AT_END);
    if (path && !file_is_special(path))
        LIST_PUSH(files_of_ended, text_format("%s", path));
    LIST_EACH (each, logs)
        if (*each == log)
            *each = logs.at[--logs.count];
    sites_forget_edges();
    touched_forget(log->live);
    live_profile_free(log->live);
    kept_calls_clear(&log->calls);
    loops_clear(&log->loops);
    destination_forget(&log->destination);
    host_free(log);
}

void log_advance(Log *log, uint64_t blocks)
{
    loops_advance(&log->loops, log->live, blocks);
    call_record_advance(blocks);
    roll_note_progress(blocks);
}

void logs_offer_call(CallRecord *record)
{
    LIST_EACH (log, logs)
        if ((*log)->live == record->stack->live && !suspended)
            kept_calls_offer(&(*log)->calls, record);
}

void logs_zero(void)
{
    LIST_EACH (path, files_of_ended) {
        if (!suspended)
            file_remove(*path);
        host_free(*path);
    }
    files_of_ended.count = 0;
    LIST_EACH (log, logs) {
        touched_forget((*log)->live);
        live_profile_clear((*log)->live);
        loops_clear(&(*log)->loops);
        kept_calls_clear(&(*log)->calls);
    }
    call_records_restart();
    heap_forget();
}

void logs_dump(void (*tell)(const char *path))
{
    expectations_tell(AT_DUMP);
    LIST_EACH (log, logs) {
        const char *path = write_log(*log, AT_DUMP);
        if (tell)
            tell(path);
    }
}

void logs_before_change_of_user(void)
{
    held_folder_take();
    LIST_EACH (log, logs) {
        if (options.roll_call ||
            (*log)->destination.reserved) /* the command's folder is open to all */
            continue;
        Profile *profile = snapshot_take((*log)->live, &(*log)->loops, true);
        destination_reserve(&(*log)->destination, profile);
        profile_free(profile);
    }
}

void logs_write_before_exec(bool is_traced)
{
    expectations_tell(AT_EXEC);
    LIST_EACH (log, logs)
        write_log(*log, AT_EXEC);
    held_folder_pass_on(is_traced);
    roll_note_progress(ROLL_ALL_BLOCKS);
    if (!is_traced)
        roll_sign_out();
}

void logs_exec_failed(void)
{
    destination_undo_additions();
    held_folder_pass_on(false);
    roll_sign_in();
}

void logs_finish(void)
{
    expectations_tell(AT_END);
    LIST_EACH (log, logs)
        write_log(*log, AT_END);
    roll_sign_out();
}

void logs_stop_writing(void)
{
    suspended = true;
}

void logs_restart(void)
{
    logs_zero();
    suspended = false;
    held_folder_inherit();
    roll_sign_in();
    LIST_EACH (log, logs)
        destination_forget(&(*log)->destination);
}
