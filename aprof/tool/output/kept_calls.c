/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/output/kept_calls.h"

#include "profile/parts.h"
#include "profile/pool.h"
#include "tool/output/snapshot.h"

/* Both are looser than what a finding takes. */
enum { FEWEST_EXECUTIONS = 16, LONG_STREAK = 4, FEWEST_STEPS = 2 };

/* A call must beat a kept one by one part in so many, or ever costlier calls would each be copied.
 */
enum { MARGIN = 8 };

typedef enum { CLAIM_COST, CLAIM_CLIMB, CLAIM_REREADING } ClaimKind;

typedef struct KeptCall {
    const struct KeptCall *self; /* its key */
    Part part;
    size_t claims;
} KeptCall;

/* The first four fields are its key. */
typedef struct {
    const void *subject; /* a routine, a call site, or the number of a loop */
    const void *callee;
    uint64_t kind, is_by_share;
    uint64_t weights[PARTS_PER_CAUSE];
    KeptCall *holders[PARTS_PER_CAUSE];
} Claim;

typedef struct {
    KeptCalls *kept;
    CallRecord *record;
    KeptCall *copy; /* NULL until it wins a claim */
} Offer;

static void let_go(KeptCalls *kept, KeptCall *call)
{
    if (!call || --call->claims)
        return;
    index_remove(&kept->calls, call);
    profile_free(call->part.profile);
    host_free(call);
}

static void contest(Offer *offer, Claim key, uint64_t weight)
{
    KeptCalls *kept = offer->kept;
    Claim *claim = index_intern(&kept->claims, &kept->arena, &key, sizeof key);
    size_t weakest = 0;
    for (size_t i = 1; i < PARTS_PER_CAUSE; i++)
        weakest = claim->weights[i] < claim->weights[weakest] ? i : weakest;
    if (weight - weight / MARGIN <= claim->weights[weakest])
        return;
    if (!offer->copy) {
        offer->copy = host_alloc(sizeof *offer->copy);
        *offer->copy = (KeptCall){offer->copy, .part = snapshot_of_call(offer->record)};
        index_add(&kept->calls, offer->copy);
    }
    offer->copy->claims++;
    let_go(kept, claim->holders[weakest]);
    claim->holders[weakest] = offer->copy;
    claim->weights[weakest] = weight;
}

/* A call is judged by shares, so the costliest must not keep out those that are all one loop. */
static void contest_cost_and_share(Offer *offer, Claim key, uint64_t cost)
{
    enum { SHARE_STEPS = 1024 };
    if (cost < LEAST_PART_COST)
        return;
    contest(offer, key, cost);
    key.is_by_share = true;
    contest(offer, key, cost / (call_record_cost(offer->record) / SHARE_STEPS));
}

static void contest_repetition(Offer *offer, const void *subject, const void *callee,
                               const LiveRepetition *repetition)
{
    uint64_t executions = 0, climbing = 0, rereading = 0, climb = 0, steps = 0;
    for (size_t i = 0; i < repetition->count; i++) {
        const Bin *bin = &repetition->bins[i].bin;
        const Bin *below = i ? &repetition->bins[i - 1].bin : &(Bin){0};
        bool is_a_step =
            bin->count && below->count && below->streak_squares / below->count >= LONG_STREAK;
        steps = is_a_step ? steps + 1 : 0;
        climb = (is_a_step ? climb : 0) + bin->cost;
        climbing = steps >= FEWEST_STEPS ? VG_MAX(climbing, climb) : climbing;
        executions += bin->count;
        rereading += bin->reads.again > bin->reads.fresh || settings.without_sizes ? bin->cost : 0;
    }
    if (executions < FEWEST_EXECUTIONS)
        return;
    contest_cost_and_share(offer, (Claim){subject, callee, .kind = CLAIM_CLIMB}, climbing);
    contest_cost_and_share(offer, (Claim){subject, callee, .kind = CLAIM_REREADING}, rereading);
}

void kept_calls_offer(KeptCalls *kept, CallRecord *record)
{
    uint64_t cost = call_record_cost(record);
    if (cost < LEAST_PART_COST)
        return;
    kept->claims.key_words = offsetof(Claim, weights) / sizeof(uint64_t);
    kept->calls.key_words = 1;
    Offer offer = {kept, record, NULL};
    contest(&offer, (Claim){record->routine, .kind = CLAIM_COST}, cost);
    INDEX_EACH (LiveEdge, edge, record->live->edges)
        if (edge->repetition)
            contest_repetition(&offer, edge->site, edge->routine, edge->repetition);
    INDEX_EACH (RecordedLoop, loop, record->loops)
        contest_repetition(&offer, (const void *)loop->loop, NULL,
                           record->live->loops.at[loop->number - 1]);
}

void kept_calls_add_to(const KeptCalls *kept, const LiveProfile *live, Profile *profile)
{
    INDEX_EACH (KeptCall, call, kept->calls) {
        Part copy = call->part;
        copy.profile = profile_excerpt(call->part.profile);
        profile_add_part(profile, copy);
    }
    LIST_EACH (record, call_records)
        if ((*record)->stack->live == live && call_record_cost(*record) >= LEAST_PART_COST)
            profile_add_part(profile, snapshot_of_call(*record));
    if (profile->parts.count)
        profile_normalize(profile);
}

void kept_calls_clear(KeptCalls *kept)
{
    INDEX_EACH (Claim, claim, kept->claims)
        for (size_t i = 0; i < PARTS_PER_CAUSE; i++)
            let_go(kept, claim->holders[i]);
    index_free(&kept->claims);
    index_free(&kept->calls);
    arena_free(&kept->arena);
}
