/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/events/requests.h"

#include "aprof.h"
#include "engine/activation.h"
#include "tool/control/regions.h"
#include "tool/control/threads.h"

static void tell_vgdb(const char *path)
{
    VG_(gdb_printf)(path ? "aprof: wrote %s\n" : "aprof: the profile could not be written\n", path);
}

static bool monitor(const char *request)
{
    enum { HELP, DUMP, AMBIGUOUS = -2 };
    char *words = text_format("%s", request);
    char *rest;
    Int command = VG_(keyword_id)("help dump", VG_(strtok_r)(words, " ", &rest),
                                  kwd_report_duplicated_matches);
    host_free(words);
    if (command == HELP)
        VG_(gdb_printf)("aprof monitor commands:\n  dump\n        write the profile so far\n");
    else if (command == DUMP)
        logs_dump(tell_vgdb);
    return command >= 0 || command == AMBIGUOUS;
}

Bool requests_handle(ThreadId id, UWord *arguments, UWord *result)
{
    if (arguments[0] == VG_USERREQ__GDB_MONITOR_COMMAND)
        return *result = monitor((const char *)arguments[1]);
    if (!VG_IS_TOOL_USERREQ('A', 'P', arguments[0]))
        return False;
    *result = 0;
    thread_run(id);
    if (running.top == running.stack->floor)
        return True;
    switch (arguments[0]) {
    case VG_USERREQ__APROF_INPUT_SIZE:
        activation_declare_size(arguments[1]);
        return True;
    case VG_USERREQ__APROF_REGION_BEGIN:
        region_begin(VG_(get_IP)(id) - 1, arguments[1]);
        return True;
    case VG_USERREQ__APROF_REGION_END:
        region_end();
        return True;
    case VG_USERREQ__APROF_DUMP:
        logs_dump(NULL);
        return True;
    default:
        return False;
    }
}
