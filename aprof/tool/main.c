/* SPDX-License-Identifier: GPL-2.0-or-later */
/* aprof, the input-sensitive profiler, as a Valgrind tool. docs/architecture.md has the map. */
#include "engine/engine.h"
#include "engine/fast.h"
#include "tool/arch/arch.h"
#include "tool/code/catalog.h"
#include "tool/code/places.h"
#include "tool/control/focus.h"
#include "tool/control/threads.h"
#include "tool/core/deferral.h"
#include "tool/core/options.h"
#include "tool/core/stats.h"
#include "tool/events/execs.h"
#include "tool/events/mappings.h"
#include "tool/events/requests.h"
#include "tool/events/scheduler.h"
#include "tool/events/shim.h"
#include "tool/events/syscalls.h"
#include "tool/instrument/instrument.h"
#include "tool/output/destination.h"
#include "tool/output/roll_call.h"

/* Borrowing a page and taking it back cost about as much as this many accesses while it is shared.
 */
enum { PATIENCE = 256 };
/* Up to this much, threads that share pages pay nothing for packing and unpacking. */
enum { UNPACKED_BYTES = 128 << 20 };

static void start(void)
{
    options_finish();
    arch_start();
    deferral_start();
    if (options.language)
        shim_preload(options.language);
    destination_start();
    roll_sign_in();
    execs_start();
    /* A chased branch would have VEX run instructions ahead that the program may never reach. */
    VG_(clo_vex_control).guest_chase = False;
    engine_start(&(Settings){
        .without_sizes = !options.input_sizes,
        .drms = options.drms && options.input_sizes,
        .contexts = options.contexts,
        .cell_shift = VG_(log2)(options.resolution),
        .fast_path = options.fast_path && options.resolution == FAST_CELL_BYTES,
        .clock_headroom = options.clock_headroom,
        .patience = options.fast_path ? PATIENCE : 0,
        .unpacked_copies = UNPACKED_BYTES / (PAGE_BYTES / options.resolution * sizeof(Stamp)),
        .mapped_by = mapping_writer,
        .watcher = &focus_watcher});
    is_instrumenting = options.instrument_at_start;
    catalog_start();
    code_start(roll_note_object, arch_kind_of_symbol);
    places_start();
    guest_stacks_start();
    threads_start();
    scheduler_start();
    syscalls_start();
    mappings_start();
}

static void finish(Int exit_code)
{
    (void)exit_code;
    logs_finish();
    if (VG_(clo_stats))
        stats_print();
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
    VG_(needs_syscall_wrapper)(syscall_before, syscall_after);
    VG_(needs_print_stats)(stats_print);
    VG_(clo_read_inline_info) = True;
}

VG_DETERMINE_INTERFACE_VERSION(introduce)
