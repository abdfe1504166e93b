/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/output/call_record.h"

#include "engine/rounds.h"
#include "tool/code/touched.h"

typedef struct {
    size_t first;
    uint64_t by[COUNTERS_PER_FLAG];
} Rises;

typedef struct {
    const Routine *routine;
    uint64_t calls;
} Tally;

CallRecords call_records;
static CallRecord *current; /* that of the running stack, or NULL */

static void push(CallRecord *record)
{
    size_t count = record->pending.count;
    const LiveEdge *original = running.top->edge;
    LiveEdge *edge =
        live_edge(count ? record->pending.at[count - 1].edge->callee : &record->live->root,
                  original->site, original->routine);
    LIST_PUSH(record->pending, (RecordedCall){edge, edge->nested_cost, !edge->callee->pending});
    edge->callee->pending = true;
}

CallRecord *call_record_new(const Routine *around)
{
    static Arena arena;
    static Index tallies = {.key_words = 1};
    const Routine *routine = running.top->context->routine;
    Tally *tally = index_intern(&tallies, &arena, &routine, sizeof *tally);
    CallRecord *record = host_alloc(sizeof *record);
    record->routine = routine;
    record->around = around == routine ? NULL : around;
    record->number = ++tally->calls;
    record->stack = running.stack;
    record->depth = running.top - running.stack->floor;
    record->live = live_profile_new();
    record->live->has_contexts = false;
    record->loops.key_words = record->rises.key_words = 1;
    record->position = call_records.count;
    LIST_PUSH(call_records, record);
    push(record);
    return record;
}

static void forget_counts(CallRecord *record)
{
    loops_clear(&record->history);
    index_free(&record->loops);
    index_free(&record->rises);
    arena_free(&record->arena);
}

void call_record_free(CallRecord *record)
{
    current = current == record ? NULL : current;
    call_records.at[record->position] = call_records.at[--call_records.count];
    call_records.at[record->position]->position = record->position;
    forget_counts(record);
    live_profile_free(record->live);
    LIST_FREE(record->pending);
    host_free(record);
}

static void add_rises(void *user, size_t first, const uint64_t *rises)
{
    CallRecord *record = user;
    Rises *sum = index_intern(&record->rises, &record->arena, &first, sizeof *sum);
    for (size_t i = 0; i < COUNTERS_PER_FLAG; i++)
        sum->by[i] += rises[i];
}

void call_record_run(CallRecord *record)
{
    if (record == current)
        return;
    if (current)
        touched_gather(add_rises, current);
    current = record;
    if (record)
        touched_reset(record->stack->live);
}

void call_record_entered(void)
{
    push(current);
}

static void count_call(void *user, const LiveEdge *original, const Tuple *tuple)
{
    (void)original;
    const RecordedCall *call = user;
    LiveEdge *edge = call->edge;
    Tuple own = *tuple;
    own.real_sum = call->outermost ? tuple->max : 0;
    tuple_merge(&live_tuple_find(edge->callee, own.size)->tuple, &own);
    live_edge_count(edge, own.size, own.real_sum, WITH_SIZES);
    if (edge->totals.calls == edge->slice_end)
        live_edge_end_slice(edge);
    if (own.max >= LONG_COST)
        live_edge_count_long(edge, own.max, call->nested_before, call->outermost, *running.begin,
                             running.cells_read - running.top->cells_read_before, WITH_SIZES);
}

void call_record_leaving(void)
{
    RecordedCall *call = &current->pending.at[--current->pending.count];
    call->edge->callee->pending = !call->outermost;
    stack_preview(current->stack, 1, count_call, call);
}

void call_record_round(size_t loop, uint64_t cost, Stamp begin, uint32_t cells)
{
    RecordedLoop *known = index_intern(&current->loops, &current->arena, &loop, sizeof *known);
    if (!known->number) {
        LIST_PUSH(current->live->loops, NULL);
        known->number = current->live->loops.count;
    }
    repetition_count_any(&current->live->loops.at[known->number - 1], cost, begin, cells);
}

uint64_t call_record_cost(const CallRecord *record)
{
    return stack_cost(record->stack) - record->stack->floor[record->depth].cost_before;
}

void call_record_count(CallRecord *record)
{
    if (record == current)
        touched_gather(add_rises, record);
    uint64_t *counters = live_profile_counters(record->live);
    INDEX_EACH (Rises, rises, record->rises)
        for (size_t i = 0;
             i < COUNTERS_PER_FLAG && rises->first + i < record->live->counter_capacity; i++)
            counters[rises->first + i] = rises->by[i];
    LIST_EACH (loop, live_loops)
        counters[(*loop)->counter + LOOP_REPETITION] = 0;
    INDEX_EACH (RecordedLoop, loop, record->loops)
        counters[loop->loop + LOOP_REPETITION] = loop->number;
}

void call_record_advance(uint64_t blocks)
{
    if (!current)
        return;
    if (loops_are_due(&current->history, blocks))
        call_record_count(current);
    loops_advance(&current->history, current->live, blocks);
}

typedef struct {
    const RecordedCall *next; /* those above it have been shown */
    void (*visit)(void *user, const LiveEdge *, const Tuple *);
    void *user;
} Preview;

/* The engine passes over activations that collected nothing, and those are the topmost. */
static void count_shown(void *count, const LiveEdge *edge, const Tuple *tuple)
{
    (void)edge, (void)tuple;
    ++*(size_t *)count;
}

static void show_pending(void *user, const LiveEdge *original, const Tuple *tuple)
{
    (void)original;
    Preview *preview = user;
    const RecordedCall *call = --preview->next;
    Tuple own = *tuple;
    own.real_sum = call->outermost ? tuple->max : 0;
    preview->visit(preview->user, call->edge, &own);
}

void call_record_preview(const CallRecord *record,
                         void (*visit)(void *user, const LiveEdge *, const Tuple *), void *user)
{
    size_t shown = 0;
    stack_preview(record->stack, record->pending.count, count_shown, &shown);
    stack_preview(record->stack, record->pending.count, show_pending,
                  &(Preview){record->pending.at + shown, visit, user});
}

void call_records_restart(void)
{
    LIST_EACH (record, call_records) {
        live_profile_clear((*record)->live);
        forget_counts(*record);
    }
    if (current)
        touched_reset(current->stack->live);
}
