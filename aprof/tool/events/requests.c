/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/events/requests.h"

#include "aprof.h"
#include "engine/activation.h"
#include "tool/control/focus.h"
#include "tool/control/regions.h"
#include "tool/control/scripts.h"
#include "tool/control/threads.h"
#include "tool/core/options.h"
#include "tool/events/steering.h"
#include "tool/output/roll_call.h"

static void tell_vgdb(const char *path)
{
    if (!path)
        VG_(gdb_printf)("aprof: the profile could not be written\n");
    else if (!options.hand_over_dumps)
        VG_(gdb_printf)("aprof: wrote %s\n", path);
}

static void hand_over_dump(void)
{
    const char *outcome = roll_hand_over_dump() ? "has stored" : "has not yet stored";
    VG_(gdb_printf)("aprof: aprof run %s the profile\n", outcome);
}

/* Programs that it goes on to execute start as it is now. */
static void steer_from_outside(bool is_on)
{
    steer_instrumentation(is_on);
    options_pass_on("--instr-atstart", is_on ? "yes" : "no");
    if (is_on)
        focus_collect_all();
}

/* `write` is for the aprof command, which then collects the files itself. */
static bool monitor(const char *request)
{
    static const char help[] =
        "aprof monitor commands:\n"
        "  dump\n        write the profile so far\n"
        "  start\n        start measuring\n"
        "  stop\n        stop measuring, and run at the speed of --tool=none\n"
        "  zero\n        forget all that was measured\n";
    enum { HELP, DUMP, WRITE, START, STOP, ZERO, AMBIGUOUS = -2 };
    char *words = text_format("%s", request);
    char *rest;
    Int command = VG_(keyword_id)("help dump write start stop zero",
                                  VG_(strtok_r)(words, " ", &rest), kwd_report_duplicated_matches);
    host_free(words);
    if (command == HELP)
        VG_(gdb_printf)("%s", help);
    else if (command == DUMP || command == WRITE)
        logs_dump(tell_vgdb);
    else if (command == START || command == STOP)
        steer_from_outside(command == START);
    else if (command == ZERO)
        steer_zero();
    if (command == DUMP && options.hand_over_dumps)
        hand_over_dump();
    return command >= 0 || command == AMBIGUOUS;
}

/* Callgrind's requests count once an option says that a part of the run is wanted. Otherwise a
 * program that has them would lose from its profile just the part that they mark. */
static UWord own_request(UWord request)
{
    static const UWord of_callgrind[] = {[1] = VG_USERREQ__APROF_ZERO_STATS,
                                         [2] = VG_USERREQ__APROF_TOGGLE_COLLECT,
                                         [4] = VG_USERREQ__APROF_START_INSTRUMENTATION,
                                         [5] = VG_USERREQ__APROF_STOP_INSTRUMENTATION};
    UWord number = request - VG_USERREQ_TOOL_BASE('C', 'T');
    return options.picks_a_part && number < COUNT_OF(of_callgrind) ? of_callgrind[number] : request;
}

/* Returns whether the function, if it names one, is defined. */
static bool follow_script(ThreadId id, const UWord *arguments)
{
    if (!is_scripted)
        steer_to_script();
    thread_run(id);
    if (arguments[0] == VG_USERREQ__APROF_SCRIPT_DEFINE)
        script_define(arguments[1], arguments[2], arguments[3], arguments[4], arguments[5]);
    if (guest->at_root && is_instrumenting) {
        guest->at_root = false;
        script_begin_stack();
    }
    if (!is_instrumenting)
        return true;
    if (arguments[0] == VG_USERREQ__APROF_SCRIPT_PAUSE)
        script_pause(VG_(get_SP)(id));
    else if (arguments[0] == VG_USERREQ__APROF_SCRIPT_RESUME)
        script_resume();
    return script_follow(arguments);
}

Bool requests_handle(ThreadId id, UWord *arguments, UWord *result)
{
    if (arguments[0] == VG_USERREQ__GDB_MONITOR_COMMAND)
        return *result = monitor((const char *)arguments[1]);
    UWord request = own_request(arguments[0]);
    if (!VG_IS_TOOL_USERREQ('A', 'P', request))
        return False;
    if (request >= VG_USERREQ__APROF_SCRIPT_DEFINE && request <= VG_USERREQ__APROF_SCRIPT_RESUME) {
        *result = follow_script(id, arguments);
        return True;
    }
    *result = 0;
    thread_run(id);
    bool is_in_a_call = running.top > running.stack->floor;
    switch (request) {
    case VG_USERREQ__APROF_INPUT_SIZE:
        if (is_in_a_call)
            activation_declare_size(arguments[1]);
        return True;
    case VG_USERREQ__APROF_REGION_BEGIN:
        if (is_in_a_call && !is_scripted)
            region_begin(VG_(get_IP)(id) - 1, arguments[1]);
        return True;
    case VG_USERREQ__APROF_REGION_END:
        if (is_in_a_call)
            region_end();
        return True;
    case VG_USERREQ__APROF_DUMP:
        logs_dump(NULL);
        roll_hand_over_dump();
        return True;
    case VG_USERREQ__APROF_START_INSTRUMENTATION:
    case VG_USERREQ__APROF_STOP_INSTRUMENTATION:
        steer_instrumentation(request == VG_USERREQ__APROF_START_INSTRUMENTATION);
        return True;
    case VG_USERREQ__APROF_TOGGLE_COLLECT:
        focus_toggle();
        return True;
    case VG_USERREQ__APROF_ZERO_STATS:
        steer_zero();
        return True;
    default:
        return False;
    }
}
