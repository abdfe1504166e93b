/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/output/snapshot.h"

#include "engine/rounds.h"
#include "profile/format.h"
#include "profile/pool.h"
#include "tool/arch/arch.h"
#include "tool/code/catalog.h"
#include "tool/code/script_code.h"
#include "tool/code/segments.h"
#include "tool/core/options.h"
#include "tool/output/copies.h"
#include "tool/output/snapshot_measures.h"

/* Loops are kept for routines with a hundredth of the cost: less makes no finding. */
enum { LOOP_SHARE = 100 };
/* Bins are kept if they hold this many executions, and a thousandth of the cost. */
enum { FEWEST_BINNED = 4, BINNED_SHARE = 1000 };

static Context *copy_context(Snapshot *snapshot, const LiveContext *live)
{
    LIST(const LiveContext *) path = {0}; /* can be too long for recursion on Valgrind's stack */
    for (; live->routine && !*copy_of(snapshot, live); live = live->parent)
        LIST_PUSH(path, live);
    Context *context = *copy_of(snapshot, live);
    while (path.count) {
        live = path.at[--path.count];
        context =
            profile_context(snapshot->profile, context, copy_routine(snapshot, live->routine));
        *copy_of(snapshot, live) = context;
    }
    LIST_FREE(path);
    return context;
}

static void add_tuple(Snapshot *snapshot, const LiveContext *context, const Tuple *tuple)
{
    tuples_add(context->live->has_contexts
                   ? &copy_context(snapshot, context)->tuples
                   : routine_own_tuples(copy_routine(snapshot, context->routine)),
               tuple);
}

static void add_edge(Snapshot *snapshot, const LiveEdge *edge, CallTotals totals,
                     Timeline *timeline)
{
    copy_edge(snapshot, edge->caller->routine, edge->site, edge->routine,
              (Edge){.totals = totals, .timeline = timeline});
}

static void add_pending(void *snapshot, const LiveEdge *edge, const Tuple *tuple)
{
    add_tuple(snapshot, edge->callee, tuple);
    add_edge(
        snapshot, edge,
        (CallTotals){
            .calls = 1, .cost = tuple->real_sum, .size_sum = tuple->size, .size_max = tuple->size},
        NULL);
}

static void add_calls(Snapshot *snapshot, const LiveProfile *live)
{
    INDEX_EACH (LiveTuple, kept, live->tuples)
        add_tuple(snapshot, kept->context, &kept->tuple);
    INDEX_EACH (LiveEdge, edge, live->edges) {
        Timeline timeline;
        if (edge->totals.calls)
            add_edge(snapshot, edge, edge->totals,
                     live_edge_timeline(edge, &timeline) ? &timeline : NULL);
    }
}

static void add_lines(Snapshot *snapshot, const uint64_t *counters)
{
    LIST_EACH (each, counted_segments) {
        const Segment *segment = *each;
        uint64_t count = counters[segment->counter];
        Routine *routine = count ? owner_of(snapshot, segment->code) : NULL;
        for (size_t i = 0; routine && i < segment->place_count; i++) {
            const PlaceCost *part = &segment->costs[i];
            uint64_t cost = count * part->cost, reads = count * part->reads;
            if (segment->code->defers_lines)
                LIST_PUSH(routine->code, (CodeCost){part->offset, cost, reads});
            else
                profile_add_line(snapshot->profile, routine, copy_place(snapshot, part->place),
                                 cost, reads);
        }
    }
}

static void add_loops(Snapshot *snapshot, LiveProfile *live, const LoopHistory *history)
{
    const uint64_t *counters = live_profile_counters(live);
    for (size_t i = 0; i < live_loops.count; i++) {
        const LiveLoop *live_loop = live_loops.at[i];
        Routine *routine =
            counters[live_loop->counter] ? owner_of(snapshot, live_loop->code) : NULL;
        if (!routine || routine->loops.count == FORMAT_MAX_LOOPS)
            continue;
        /* A script's loop may leave nearly all its work to native code. */
        uint64_t cost = routine->form ? routine->total.real_sum : routine->total.self_sum;
        if (cost <= snapshot->profile->total_cost / LOOP_SHARE)
            continue;
        Loop loop = {.offset = code_offset(live_loop->code, live_loop->address),
                     .head = code_offset(live_loop->code, live_loop->head),
                     .place = copy_place(snapshot, live_loop->place)};
        loops_recall(history, live, i, &loop);
        routine_add_loop(routine, routine->total.self_sum, &loop);
    }
}

static void add_repetition(Snapshot *snapshot, Routine *owner, const Routine *callee,
                           Repetition repetition, const LiveRepetition *live)
{
    Bin bins[BINS], all = {0};
    for (size_t i = 0; i < live->count; i++) {
        bins[i] = live->bins[i].bin;
        bins[i].late = live->bins[i].streak;
        bin_merge(&all, &bins[i]);
    }
    if (all.count < FEWEST_BINNED || all.cost <= snapshot->profile->total_cost / BINNED_SHARE)
        return;
    repetition.place = copy_place(snapshot, repetition.place);
    repetition.runs = 1;
    repetition.first_bin = live->first;
    repetition.bin_count = live->count;
    repetition.bins = bins;
    profile_add_repetition(snapshot->profile, owner, callee, &repetition);
}

/* A script's line calls native code only when that takes long. A statement of several lines, or a
 * loop's first line, is also come back to. */
static uint64_t executions_of(const LiveEdge *edge, const uint64_t *counters)
{
    const Site *site = edge->site;
    if (!site->arrivals || ((const Routine *)edge->routine)->form)
        return edge->totals.calls;
    const uint64_t *arrivals = &counters[site->arrivals];
    return VG_MAX(edge->totals.calls, VG_MAX(arrivals[ARRIVAL_ON], arrivals[ARRIVAL_BACK]));
}

static void add_repetitions(Snapshot *snapshot, LiveProfile *live)
{
    const uint64_t *counters = live_profile_counters(live);
    INDEX_EACH (LiveEdge, edge, live->edges) {
        const Site *site = edge->site;
        if (edge->repetition && site && edge->caller->routine)
            add_repetition(snapshot, copy_routine(snapshot, edge->caller->routine),
                           copy_routine(snapshot, edge->routine),
                           (Repetition){.offset = code_offset(site->code, site->address),
                                        .place = site->place,
                                        .executions = executions_of(edge, counters)},
                           edge->repetition);
    }
    LIST_EACH (each, live_loops) {
        const LiveLoop *loop = *each;
        const LiveRepetition *rounds = rounds_of_loop(live, loop->counter);
        Routine *owner = rounds ? owner_of(snapshot, loop->code) : NULL;
        if (owner)
            add_repetition(snapshot, owner, NULL,
                           (Repetition){.offset = code_offset(loop->code, loop->address),
                                        .head = code_offset(loop->code, loop->head),
                                        .place = loop->place,
                                        .executions = counters[loop->counter + LOOP_ROUNDS]},
                           rounds);
    }
}

static void add_run(Profile *profile)
{
    XArray *command = VG_(newXA)(VG_(malloc), "aprof", VG_(free), sizeof(char));
    VG_(xaprintf)(command, "%s", VG_(args_the_exename));
    for (Word i = 0; i < VG_(sizeXA)(VG_(args_for_client)); i++)
        VG_(xaprintf)(command, " %s", *(char **)VG_(indexXA)(VG_(args_for_client), i));
    VG_(addBytesToXA)(command, "", 1);
    profile_add_run(profile, &(Run){.cost_unit = options.cost_unit,
                                    .metric = !options.input_sizes ? METRIC_NONE
                                              : options.drms       ? METRIC_DRMS
                                                                   : METRIC_RMS,
                                    .resolution = options.resolution,
                                    .processor = ARCH_NAME,
                                    .program = VG_(args_the_exename),
                                    .command = VG_(indexXA)(command, 0),
                                    .modified = code_modified(),
                                    .workload = options.workload});
    VG_(deleteXA)(command);
    LIST_EACH (warning, catalog->warnings)
        profile_warn(profile, **warning);
}

/* Once the calls are in, adds all that depends on their costs. */
static Profile *finish(Snapshot *snapshot, LiveProfile *live, const LoopHistory *loops)
{
    add_run(snapshot->profile);
    profile_normalize(snapshot->profile); /* for the shares of the cost */
    add_lines(snapshot, live_profile_counters(live));
    add_loops(snapshot, live, loops);
    add_repetitions(snapshot, live);
    return snapshot_end(snapshot);
}

Profile *snapshot_take(LiveProfile *live, const LoopHistory *loops, bool with_peak)
{
    Snapshot snapshot = snapshot_new();
    add_calls(&snapshot, live);
    LIST_EACH (stack, stacks)
        if ((*stack)->live == live)
            stack_preview(*stack, SIZE_MAX, add_pending, &snapshot);
    Profile *profile = finish(&snapshot, live, loops);
    snapshot_add_measures(profile, live, with_peak);
    return profile;
}

Part snapshot_of_call(CallRecord *record)
{
    Snapshot snapshot = snapshot_new();
    call_record_count(record);
    add_calls(&snapshot, record->live);
    call_record_preview(record, add_pending, &snapshot);
    /* The routine around a region is not in the part, so the region takes its lines and loops. */
    if (record->around && !*copy_of(&snapshot, record->around)) {
        Routine *region = copy_routine(&snapshot, record->routine);
        *copy_of(&snapshot, record->around) = region;
    }
    Profile *whole = finish(&snapshot, record->live, &record->history);
    Part part = {record->routine->name, record->number, .profile = profile_excerpt(whole)};
    profile_free(whole);
    return part;
}
