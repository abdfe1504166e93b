/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The backtrace of a crash under --defer-lines. The core has no lines to print, so the frames are
 * also left for the aprof command; and if it has no unwind tables, they are the activations'. */
#include "tool/code/sites.h"
#include "tool/control/focus.h"
#include "tool/control/threads.h"
#include "tool/core/deferral.h"
#include "tool/core/options.h"
#include "tool/output/roll_call.h"

#include "pub_tool_stacktrace.h"

/* In a tool that reports no errors, the core calls it only for a fatal signal. */
void core_print_backtrace(ExeContext *) CORE_REAL(vgPlain_pp_ExeContext);
void on_backtrace(ExeContext *) CORE_WRAP(vgPlain_pp_ExeContext);

typedef LIST(Addr) Addresses;

static void add_callers(Addresses *frames, size_t most)
{
    for (const GuestStack *stack = guest_stack; stack; stack = stack->interrupted) {
        for (const Activation *a = stack_top(stack->shadow); a > stack->shadow->floor; a--) {
            const Site *site = a->edge->site;
            const Routine *routine = a->edge->routine;
            if (site && routine->kind != ROUTINE_REGION && frames->count < most)
                LIST_PUSH(*frames, site->address);
        }
        if (stack->kind == STACK_OF_HANDLER && stack->interrupted && frames->count < most)
            LIST_PUSH(*frames, stack->interrupted->stopped_ip);
    }
}

static Addresses backtrace_of(ThreadId id)
{
    size_t most = VG_(clo_backtrace_size);
    Addresses frames = {host_alloc(most * sizeof(Addr)), .capacity = most};
    if (!core_cannot_unwind() || !is_instrumenting) {
        frames.count = VG_(get_StackTrace)(id, frames.at, most, NULL, NULL, 0);
        return frames;
    }
    thread_run(id);
    LIST_PUSH(frames, VG_(get_IP)(id));
    add_callers(&frames, most);
    return frames;
}

static void leave_for_command(const Addresses *frames)
{
    XArray *text = VG_(newXA)(VG_(malloc), "aprof", VG_(free), sizeof(char));
    LIST_EACH (address, *frames) {
        const CodeRange *code = code_at(*address);
        const char *name = "";
        VG_(get_fnname)(VG_(current_DiEpoch)(), *address, &name);
        const char *fields[] = {name, code_path(code), code_build(code) ? code_build(code) : ""};
        for (size_t i = 0; i < COUNT_OF(fields); i++)
            VG_(addBytesToXA)(text, fields[i], (Word)VG_(strlen)(fields[i]) + 1);
        VG_(xaprintf)(text, "%lu", offset_in_file(code_offset(code, *address)));
        VG_(addBytesToXA)(text, "", 1);
        if (VG_STREQ(name, "main") || VG_STREQ(name, "main.cold"))
            break;
    }
    roll_note_crash(VG_(indexXA)(text, 0), VG_(sizeXA)(text));
    VG_(deleteXA)(text);
}

void on_backtrace(ExeContext *unwound)
{
    ThreadId id = VG_(get_running_tid)();
    if (!options.defer_lines || id == VG_INVALID_THREADID || !guests[id].shadow) {
        core_print_backtrace(unwound);
        return;
    }
    Addresses frames = backtrace_of(id);
    VG_(pp_StackTrace)(VG_(current_DiEpoch)(), frames.at, frames.count);
    leave_for_command(&frames);
    LIST_FREE(frames);
}
