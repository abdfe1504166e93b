/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/output/snapshot_measures.h"

#include "profile/pool.h"
#include "tool/measures/holders.h"
#include "tool/output/copies.h"

static void add_tuple(Snapshot *snapshot, const Routine *routine, const Tuple *tuple)
{
    tuples_add(&copy_routine(snapshot, routine)->tuples, tuple);
}

static void add_line(Snapshot *snapshot, const Routine *routine, const Site *site, uint64_t amount,
                     uint64_t charges)
{
    if (!site || !amount || (!site->place && !site->code->defers_lines))
        return;
    Routine *copy = copy_routine(snapshot, routine);
    if (site->place)
        profile_add_line(snapshot->profile, copy, copy_place(snapshot, site->place), amount,
                         charges);
    else
        LIST_PUSH(copy->code, (CodeCost){code_offset(site->code, site->address), amount, charges});
}

/* The run's own profile has the number of calls. */
static void add_edge(Snapshot *snapshot, const Routine *caller, const Site *site,
                     const Routine *callee, uint64_t amount)
{
    if (amount)
        copy_edge(snapshot, caller, site, callee, (Edge){.totals = {.calls = 1, .cost = amount}});
}

static void add_ended(Snapshot *snapshots, const LiveProfile *live)
{
    INDEX_EACH (LiveTuple, kept, live->tuples)
        for (size_t kind = 0; kept->usage && kind < USAGES; kind++)
            if (kept->usage[kind])
                add_tuple(&snapshots[kind], kept->context->routine, kept->usage[kind]);
    INDEX_EACH (LiveEdge, edge, live->edges) {
        const Routine *caller = edge->caller->routine;
        const Site *site = edge->site;
        for (size_t kind = 0; edge->usage && kind < USAGES; kind++) {
            const EdgeUsage *usage = &edge->usage[kind];
            add_edge(&snapshots[kind], caller, site, edge->routine, usage->inside);
            add_line(&snapshots[kind], caller, site, usage->charged, usage->charges);
        }
    }
}

static void add_pending(Snapshot *snapshot, const Stack *stack, size_t kind)
{
    uint64_t all = 0;
    int64_t size = 0;
    for (size_t depth = stack_top(stack) - stack->floor; depth; depth--) {
        const Activation *activation = &stack->floor[depth];
        const Usage *usage = depth < stack->usage_count ? &stack->usages[depth] : &(Usage){0};
        const Extra *extra = &stack->extras[depth];
        size += activation->size;
        all += usage->all[kind];
        if (!all)
            continue;
        Tuple tuple = tuple_empty(extra->declared ? extra->declared_size : (uint64_t)size);
        tuple_count(&tuple, all, usage->self[kind], activation->outermost ? all : 0);
        const LiveEdge *edge = activation->edge;
        add_tuple(snapshot, edge->routine, &tuple);
        add_edge(snapshot, edge->caller->routine, edge->site, edge->routine, tuple.real_sum);
    }
}

/* What a routine holds, with its callees and by itself. */
typedef struct {
    const Routine *routine;
    uint64_t all, self;
} Held;

static void add_holders(Snapshot *snapshot)
{
    Arena arena = {0};
    Index routines = {.key_words = 1};
    uint64_t *below = host_alloc(holders.count * sizeof *below);
    for (size_t i = holders.count; i--;) {
        const Holder *holder = holders.at[i];
        uint64_t own = holder_bytes_at_peak(holder), all = own + below[i];
        if (!all)
            continue;
        if (holder->parent)
            below[holder->parent->number] += all;
        ((Held *)index_intern(&routines, &arena, &holder->routine, sizeof(Held)))->all += all;
        add_edge(snapshot, holder->caller, holder->site, holder->routine, all);
        if (own)
            ((Held *)index_intern(&routines, &arena, &holder->owner, sizeof(Held)))->self += own;
        add_line(snapshot, holder->owner, holder->charged_at, own, 0);
    }
    INDEX_EACH (Held, held, routines) {
        Tuple tuple = tuple_empty(0);
        tuple_count(&tuple, VG_MAX(held->all, held->self), held->self,
                    VG_MAX(held->all, held->self));
        add_tuple(snapshot, held->routine, &tuple);
    }
    if (holders_are_cut())
        profile_warn(
            snapshot->profile,
            (Warning){WARNING_LIMIT,
                      .text = "The program allocates along over a million paths of calls, so "
                              "callers may lack some of the peak. Self and the total are exact."});
    host_free(below);
    index_free(&routines);
    arena_free(&arena);
}

void snapshot_add_measures(Profile *profile, const LiveProfile *live, bool with_peak)
{
    Snapshot snapshots[USAGES + 1];
    for (size_t kind = 0; kind < COUNT_OF(snapshots); kind++) {
        snapshots[kind] = snapshot_new();
        profile_add_run(snapshots[kind].profile,
                        &(Run){FIRST_MEASURE + kind,
                               .metric = kind < USAGES ? profile->run.metric : METRIC_NONE,
                               .resolution = profile->run.resolution, .program = "",
                               .command = ""});
    }
    add_ended(snapshots, live);
    LIST_EACH (stack, stacks)
        for (size_t kind = 0; (*stack)->live == live && (*stack)->usages && kind < USAGES; kind++)
            add_pending(&snapshots[kind], *stack, kind);
    if (with_peak)
        add_holders(&snapshots[USAGES]);
    else
        profile_warn(
            snapshots[USAGES].profile,
            (Warning){
                WARNING_LIMIT,
                .text =
                    "This is one thread's file, and another file of its process has the peak."});
    for (size_t kind = 0; kind < COUNT_OF(snapshots); kind++)
        profile_add_measure(profile, snapshot_end(&snapshots[kind]));
}
