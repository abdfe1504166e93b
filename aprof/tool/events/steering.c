/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/events/steering.h"

#include "engine/engine.h"
#include "tool/control/focus.h"
#include "tool/control/regions.h"
#include "tool/control/threads.h"
#include "tool/measures/heap.h"

static void end_all_stacks(void)
{
    while (guest_stacks.count)
        guest_stack_end(guest_stacks.at[guest_stacks.count - 1]);
    guest = NULL;
    for (ThreadId id = 1; id < VG_N_THREADS; id++)
        if (guests[id].shadow)
            thread_begin_stack(&guests[id]);
}

static void translate_anew(void)
{
    VG_(discard_translations_safely)(VKI_PAGE_SIZE, -2UL * VKI_PAGE_SIZE, "aprof");
}

void steer_to_script(void)
{
    is_scripted = true;
    regions_allow_cuts();
    end_all_stacks();
    logs_zero();
    translate_anew();
}

void steer_instrumentation(bool is_on)
{
    if (is_on == is_instrumenting)
        return;
    is_instrumenting = is_on;
    regions_allow_cuts();
    if (!is_on) {
        end_all_stacks();
        heap_release_all();
    }
    translate_anew();
}

void steer_zero(void)
{
    LIST_EACH (stack, guest_stacks)
        guest_stack_restart(*stack);
    logs_zero();
}
