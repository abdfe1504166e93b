/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/control/focus.h"

#include "engine/engine.h"
#include "tool/code/wanted.h"
#include "tool/control/regions.h"
#include "tool/control/threads.h"
#include "tool/core/options.h"

/* An activation that flipped collection. */
typedef struct {
    size_t depth;
    uint64_t marks; /* of the names that it is the outermost call of */
} Toggle;

/* A stack has one while it has a toggle or a record. */
typedef struct {
    LIST(Toggle) toggles;
    uint64_t inside; /* all their marks */
    CallRecord *record;
} Watch;

bool is_instrumenting;
static bool program_toggles;

static uint64_t inside_of(const GuestStack *stack)
{
    const Watch *watch = stack ? stack->shadow->watch : NULL;
    return watch ? watch->inside : 0;
}

/* A call covers the handlers that interrupt it. One on a thread's own stack also covers the
 * coroutines that it resumes. */
static bool is_collecting(void)
{
    uint64_t inside = guest ? inside_of(guest->home) : 0;
    for (const GuestStack *under = guest_stack; under; under = under->interrupted)
        inside |= inside_of(under);
    return !(inside & MPI_MARK) &&
           options.collect_at_start ^ (guest && guest->is_toggled) ^ __builtin_parityll(inside);
}

static void refocus(void)
{
    const Watch *watch = running.stack ? running.stack->watch : NULL;
    CallRecord *record = watch ? watch->record : NULL;
    call_record_run(record);
    if (running.stack && !running.stack->muted)
        engine_focus(!is_collecting(), record);
}

static size_t top_depth(void)
{
    return running.top - running.stack->floor;
}

static void entered(void)
{
    Watch *watch = running.stack->watch;
    if (watch && watch->record)
        call_record_entered();
    uint64_t marks = running.top->context->flat->marks;
    if (!marks || running.stack->muted)
        return;
    if (!watch)
        watch = running.stack->watch = host_alloc(sizeof *watch);
    uint64_t toggled = marks & (options.toggle_marks | MPI_MARK) & ~watch->inside;
    if (toggled)
        LIST_PUSH(watch->toggles, (Toggle){top_depth(), toggled});
    watch->inside |= toggled;
    if ((marks & options.per_marks) && !watch->record)
        watch->record = call_record_new(routine_around(running.top));
    refocus();
}

static void leaving(void)
{
    Watch *watch = running.stack->watch;
    if (!watch)
        return;
    if (watch->record)
        call_record_leaving();
    if (!running.top->context->flat->marks)
        return;
    if (watch->record && watch->record->depth == top_depth()) {
        logs_offer_call(watch->record);
        call_record_free(watch->record);
        watch->record = NULL;
    }
    size_t count = watch->toggles.count;
    if (count && watch->toggles.at[count - 1].depth == top_depth())
        watch->inside &= ~watch->toggles.at[--watch->toggles.count].marks;
    if (!watch->record && !watch->inside) {
        LIST_FREE(watch->toggles);
        host_free(watch);
        running.stack->watch = NULL;
    }
    refocus();
}

const Watcher focus_watcher = {wanted_marks, entered, leaving, call_record_round, refocus};

void focus_toggle(void)
{
    program_toggles = true;
    guest->is_toggled = !guest->is_toggled;
    refocus();
}

void focus_collect_all(void)
{
    if (options.toggle_marks || program_toggles)
        return;
    options.collect_at_start = True;
    options_pass_on("--collect-atstart", "yes");
    refocus();
}
