/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/output/logs.h"

#include "tool/code/sites.h"
#include "tool/core/options.h"
#include "tool/output/held_folder.h"
#include "tool/output/roll_call.h"
#include "tool/output/snapshot.h"

static LIST(Log *) logs;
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

static const char *write_log(Log *log, Occasion occasion)
{
    Profile *profile = snapshot_take(log->live, &log->loops);
    const char *path = destination_write(&log->destination, profile, occasion);
    profile_free(profile);
    return path;
}

void log_release(Log *log)
{
    if (--log->holders)
        return;
    if (!suspended)
        write_log(log, AT_END);
    LIST_EACH (each, logs)
        if (*each == log)
            *each = logs.at[--logs.count];
    sites_forget_edges();
    live_profile_free(log->live);
    loops_clear(&log->loops);
    destination_forget(&log->destination);
    host_free(log);
}

void log_advance(Log *log, uint64_t blocks)
{
    loops_advance(&log->loops, log->live, blocks);
}

void logs_dump(void (*tell)(const char *path))
{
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
        Profile *profile = snapshot_take((*log)->live, &(*log)->loops);
        destination_reserve(&(*log)->destination, profile);
        profile_free(profile);
    }
}

void logs_write_before_exec(bool is_traced)
{
    LIST_EACH (log, logs)
        write_log(*log, AT_EXEC);
    held_folder_pass_on(is_traced);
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
    suspended = false;
    held_folder_inherit();
    roll_sign_in();
    LIST_EACH (log, logs) {
        live_profile_clear((*log)->live);
        loops_clear(&(*log)->loops);
        destination_forget(&(*log)->destination);
    }
}
