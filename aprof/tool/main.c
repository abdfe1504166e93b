/* aprof, the input-sensitive profiler, as a Valgrind tool. docs/architecture.md has the map. */
#include "tool/code/places.h"
#include "tool/control/threads.h"
#include "tool/core/options.h"
#include "tool/events/kernel.h"
#include "tool/events/requests.h"
#include "tool/instrument/instrument.h"
#include "tool/instrument/probes.h"
#include "tool/output/destination.h"

/* Borrowing a page and taking it back cost about as much as so many accesses to it while shared. */
enum { PATIENCE = 256 };

static void start(void)
{
    options_finish();
    output_start();
    /* A chased branch would have VEX run instructions ahead that the program may never reach. */
    VG_(clo_vex_control).guest_chase = False;
    fast_accesses = options.fast_path && options.resolution == FAST_CELL_BYTES;
    engine_start(&(Settings){.drms = options.drms,
                             .contexts = options.contexts,
                             .cell_shift = VG_(log2)(options.resolution),
                             .clock_headroom = options.clock_headroom,
                             .patience = options.fast_path ? PATIENCE : 0,
                             .mapped_by = kernel_mapped_by});
    code_start();
    places_start();
    guest_stacks_start();
    threads_start();
    kernel_start();
}

static void finish(Int exit_code)
{
    (void)exit_code;
    logs_finish();
}

static void introduce(void)
{
    VG_(details_name)("aprof");
    VG_(details_version)(NULL);
    VG_(details_description)("an input-sensitive profiler");
    VG_(details_copyright_author)("Copyright (C) 2026, and GNU GPL'd, by the aprof developers.");
    VG_(details_bug_reports_to)("the aprof developers");
    VG_(details_avg_translation_sizeB)(320);
    VG_(basic_tool_funcs)(start, instrument, finish);
    VG_(needs_command_line_options)(options_parse, options_print, options_print_debugging);
    VG_(needs_client_requests)(requests_handle);
    VG_(needs_syscall_wrapper)(kernel_before_call, kernel_after_call);
    VG_(clo_read_inline_info) = True;
}

VG_DETERMINE_INTERFACE_VERSION(introduce)
