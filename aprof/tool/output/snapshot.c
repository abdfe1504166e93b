#include "tool/output/snapshot.h"

#include "profile/format.h"
#include "tool/code/segments.h"
#include "tool/code/sites.h"
#include "tool/core/options.h"

/* Loops are kept for routines with a hundredth of the cost: less makes no finding. */
enum { LOOP_SHARE = 100 };

typedef struct {
    const void *original; /* a routine or place of the catalog, or a node */
    void *copy;
} Copy;

typedef struct {
    Profile *profile;
    Arena arena;
    Index copies;
} Snapshot;

static void **copy_of(Snapshot *snapshot, const void *original)
{
    Copy *copy = index_intern(&snapshot->copies, &snapshot->arena, &original, sizeof *copy);
    return &copy->copy;
}

static const Place *copy_place(Snapshot *snapshot, const Place *place)
{
    if (!place)
        return NULL;
    void **copy = copy_of(snapshot, place);
    if (!*copy)
        *copy = (void *)profile_place(snapshot->profile, place->file, place->line, place->function,
                                      copy_place(snapshot, place->parent));
    return *copy;
}

static Routine *copy_routine(Snapshot *snapshot, const Routine *routine)
{
    void **copy = copy_of(snapshot, routine);
    if (!*copy) {
        *copy = profile_routine(snapshot->profile, routine->name, routine->path, routine->offset);
        profile_describe(snapshot->profile, *copy, routine->kind, routine->mangled,
                         copy_place(snapshot, routine->place));
    }
    return *copy;
}

static Context *copy_context(Snapshot *snapshot, const Node *node)
{
    LIST(const Node *) path = {0}; /* too long, at times, for recursion on Valgrind's stack */
    for (; node->routine && !*copy_of(snapshot, node); node = node->parent)
        LIST_PUSH(path, node);
    Context *context = *copy_of(snapshot, node);
    while (path.count) {
        node = path.at[--path.count];
        context =
            profile_context(snapshot->profile, context, copy_routine(snapshot, node->routine));
        *copy_of(snapshot, node) = context;
    }
    LIST_FREE(path);
    return context;
}

static void add_tuple(Snapshot *snapshot, const Node *node, const Tuple *tuple)
{
    tuples_add(options.contexts ? &copy_context(snapshot, node)->tuples
                                : routine_own_tuples(copy_routine(snapshot, node->routine)),
               tuple);
}

static void add_edge(Snapshot *snapshot, const Link *link, Traffic traffic, Timeline *timeline)
{
    if (!link->caller->routine)
        return;
    const Site *site = link->site;
    profile_add_edge(snapshot->profile, copy_routine(snapshot, link->caller->routine),
                     copy_routine(snapshot, link->routine),
                     &(Edge){.offset = site ? piece_offset(site->piece, site->address) : 0,
                             .place = site ? copy_place(snapshot, site->place) : NULL,
                             .traffic = traffic,
                             .timeline = timeline});
}

static void add_pending(void *snapshot, const Link *link, const Tuple *tuple)
{
    add_tuple(snapshot, link->callee, tuple);
    add_edge(
        snapshot, link,
        (Traffic){
            .calls = 1, .cost = tuple->real_sum, .size_sum = tuple->size, .size_max = tuple->size},
        NULL);
}

static void add_calls(Snapshot *snapshot, const Ledger *ledger)
{
    INDEX_EACH (Entry, entry, ledger->entries)
        add_tuple(snapshot, entry->node, &entry->tuple);
    INDEX_EACH (Link, link, ledger->links) {
        Timeline timeline;
        if (link->traffic.calls)
            add_edge(snapshot, link, link->traffic,
                     link_timeline(link, &timeline) ? &timeline : NULL);
    }
    LIST_EACH (stack, stacks)
        if ((*stack)->ledger == ledger)
            stack_preview(*stack, add_pending, snapshot);
}

/* The profile's routine that ran the piece, or NULL if it has no calls. */
static Routine *owner_of(const Snapshot *snapshot, const Piece *piece)
{
    const Copy *copy = index_find(&snapshot->copies, &piece->owner);
    return copy ? copy->copy : NULL;
}

static void add_lines(Snapshot *snapshot, const uint64_t *counters)
{
    LIST_EACH (each, counted_segments) {
        const Segment *segment = *each;
        uint64_t count = counters[segment->counter];
        Routine *routine = count ? owner_of(snapshot, segment->piece) : NULL;
        for (size_t i = 0; routine && i < segment->share_count; i++) {
            const Share *share = &segment->shares[i];
            profile_add_line(snapshot->profile, routine, copy_place(snapshot, share->place),
                             count * share->cost, count * share->reads);
        }
    }
}

static void add_loops(Snapshot *snapshot, Ledger *ledger, const LoopHistory *history)
{
    const uint64_t *counters = ledger_counters(ledger);
    for (size_t i = 0; i < latches.count; i++) {
        const Latch *latch = latches.at[i];
        Routine *routine = counters[latch->counter] ? owner_of(snapshot, latch->piece) : NULL;
        if (!routine || routine->total.self_sum <= snapshot->profile->total_cost / LOOP_SHARE ||
            routine->loops.count == FORMAT_MAX_LOOPS)
            continue;
        Loop loop = {.offset = piece_offset(latch->piece, latch->address),
                     .head = piece_offset(latch->piece, latch->head),
                     .place = copy_place(snapshot, latch->place)};
        loops_recall(history, ledger, i, &loop);
        routine_add_loop(routine, routine->total.self_sum, &loop);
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
                                    .metric = options.drms ? METRIC_DRMS : METRIC_RMS,
                                    .resolution = options.resolution,
                                    .program = VG_(args_the_exename),
                                    .command = VG_(indexXA)(command, 0),
                                    .modified = code_modified(),
                                    .workload = options.workload});
    VG_(deleteXA)(command);
}

Profile *snapshot_take(Ledger *ledger, const LoopHistory *loops)
{
    Snapshot snapshot = {.profile = profile_new(), .copies.key_words = 1};
    add_run(snapshot.profile);
    add_calls(&snapshot, ledger);
    profile_settle(snapshot.profile); /* for the shares of the cost */
    add_lines(&snapshot, ledger_counters(ledger));
    add_loops(&snapshot, ledger, loops);
    profile_settle(snapshot.profile);
    index_free(&snapshot.copies);
    arena_free(&snapshot.arena);
    return snapshot.profile;
}
