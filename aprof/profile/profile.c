/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Making and merging a profile's records. Wherever two runs disagree on something that cannot be
 * summed, a fixed order picks one, so that the order of merging never shows. */
#include "profile/profile.h"

Profile *profile_new(void)
{
    Profile *profile = host_alloc(sizeof *profile);
    profile->routine_index.key_words = offsetof(Routine, path) / sizeof(uint64_t);
    profile->context_index.key_words = offsetof(Context, depth) / sizeof(uint64_t);
    profile->place_index.key_words = offsetof(Place, depth) / sizeof(uint64_t);
    profile->edge_index.key_words = offsetof(Edge, place) / sizeof(uint64_t);
    profile->line_index.key_words = offsetof(LineCost, cost) / sizeof(uint64_t);
    profile->repetition_index.key_words = offsetof(Repetition, head) / sizeof(uint64_t);
    profile->warning_index.key_words = sizeof(Warning) / sizeof(uint64_t);
    return profile;
}

static void routine_free(Routine *routine)
{
    tuples_free(&routine->tuples);
    tuples_free(&routine->outside_context);
    LIST_FREE(routine->twin_objects);
    LIST_FREE(routine->contexts);
    LIST_FREE(routine->callers);
    LIST_FREE(routine->callees);
    LIST_FREE(routine->lines);
    LIST_FREE(routine->code);
    LIST_FREE(routine->loops);
    LIST_EACH (repetition, routine->repetitions)
        host_free((*repetition)->bins);
    LIST_FREE(routine->repetitions);
}

void profile_free(Profile *profile)
{
    if (!profile)
        return;
    LIST_EACH (routine, profile->routines)
        routine_free(*routine);
    LIST_EACH (context, profile->contexts)
        tuples_free(&(*context)->tuples);
    LIST_EACH (part, profile->parts)
        profile_free(part->profile);
    LIST_FREE(profile->parts);
    for (CostUnit unit = 0; unit < COST_UNITS; unit++)
        profile_free(profile->measures[unit]);
    LIST_FREE(profile->routines);
    LIST_FREE(profile->contexts);
    LIST_FREE(profile->places);
    LIST_FREE(profile->warnings);
    index_free(&profile->warning_index);
    index_free(&profile->texts);
    index_free(&profile->routine_index);
    index_free(&profile->context_index);
    index_free(&profile->place_index);
    index_free(&profile->edge_index);
    index_free(&profile->line_index);
    index_free(&profile->repetition_index);
    arena_free(&profile->arena);
    host_free(profile);
}

const char *profile_text(Profile *profile, const char *text)
{
    return text ? index_intern_text(&profile->texts, &profile->arena, text) : NULL;
}

/* Orders texts by their bytes; NULL comes last. */
static int text_compare(const char *a, const char *b)
{
    return a && b ? host_text_compare(a, b) : !a - !b;
}

static void keep_first_text(Profile *profile, const char **kept, const char *other)
{
    if (text_compare(other, *kept) < 0)
        *kept = profile_text(profile, other);
}

bool run_has_parameters_of(const Run *run, const Run *other)
{
    for (size_t i = 0; i < MOST_PARAMETERS; i++)
        if (text_compare(run->parameters[i].name, other->parameters[i].name) ||
            run->parameters[i].value != other->parameters[i].value)
            return false;
    return true;
}

static NativeRuns native_sum(NativeRuns a, NativeRuns b)
{
    if (!a.median || !b.median)
        return (NativeRuns){0};
    return (NativeRuns){add_capped(a.least, b.least), add_capped(a.median, b.median),
                        add_capped(a.most, b.most), add_capped(a.processor, b.processor),
                        a.resident > b.resident ? a.resident : b.resident};
}

static bool same_shape(const InputShape *a, const InputShape *b)
{
    return !text_compare(a->text, b->text) && !text_compare(a->sample, b->sample) &&
           !text_compare(a->timing, b->timing) && !text_compare(a->command, b->command) &&
           a->levels_off == b->levels_off;
}

static void pool_run(Run *pool, const Run *run)
{
    if (pool->modified < run->modified)
        pool->modified = run->modified;
    if (pool->workload != run->workload)
        pool->workload = 0;
    if (!run_has_parameters_of(pool, run))
        __builtin_memset(pool->parameters, 0, sizeof pool->parameters);
    if (!same_shape(&pool->shape, &run->shape))
        pool->shape = (InputShape){0};
    pool->is_imported |= run->is_imported;
    pool->samples = add_capped(pool->samples, run->samples);
    pool->ranks = add_capped(pool->ranks, run->ranks);
    pool->native = native_sum(pool->native, run->native);
}

/* Releases that did not record it ran on one processor only. */
const char *run_processor(const Run *run)
{
    return run->processor || run->is_imported ? run->processor : "amd64";
}

void profile_keep_run_texts(Profile *profile)
{
    Run *run = &profile->run;
    const char **texts[] = {&run->event,        &run->processor,    &run->program,
                            &run->command,      &run->shape.text,   &run->shape.sample,
                            &run->shape.timing, &run->shape.command};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        *texts[i] = profile_text(profile, *texts[i]);
    for (size_t i = 0; i < MOST_PARAMETERS; i++)
        run->parameters[i].name = profile_text(profile, run->parameters[i].name);
}

const char *profile_add_run(Profile *profile, const Run *run)
{
    Run *pool = &profile->run;
    if (!profile->runs) {
        *pool = *run;
        pool->program = pool->command = NULL;
        profile_keep_run_texts(profile);
    }
    if (run_processor(pool) && run_processor(run) &&
        text_compare(run_processor(pool), run_processor(run)))
        return "processors";
    if (pool->cost_unit != run->cost_unit || text_compare(pool->event, run->event) ||
        !pool->samples != !run->samples)
        return "cost units";
    if (pool->metric != run->metric)
        return "input metrics";
    if (pool->resolution != run->resolution)
        return "memory resolutions";
    keep_first_text(profile, &pool->processor, run->processor);
    if (!pool->processor && pool->is_imported != run->is_imported) /* or it would be lost */
        pool->processor = run_processor(run->is_imported ? pool : run);
    keep_first_text(profile, &pool->program, run->program);
    keep_first_text(profile, &pool->command, run->command);
    if (profile->runs++)
        pool_run(pool, run);
    return NULL;
}

static const char *last_part(const char *path)
{
    const char *part = path;
    for (const char *at = path; *at; at++)
        if (at[0] == '/' && at[1])
            part = at + 1;
    return part;
}

Routine *profile_routine(Profile *profile, const char *name, const char *path, uint64_t offset)
{
    /* The folder is no part of the key: it differs from machine to machine. */
    Routine key = {.name = profile_text(profile, name),
                   .object = profile_text(profile, last_part(path)),
                   .offset = offset};
    Routine *routine = index_intern(&profile->routine_index, &profile->arena, &key, sizeof key);
    if (!routine->path)
        LIST_PUSH(profile->routines, routine);
    keep_first_text(profile, &routine->path, path);
    return routine;
}

int place_compare(const Place *a, const Place *b)
{
    for (; a && b && a != b; a = a->parent, b = b->parent) {
        int order = text_compare(a->file, b->file);
        order = order ? order : compare_numbers(a->line, b->line);
        order = order ? order : text_compare(a->function, b->function);
        if (order)
            return order;
    }
    return !a - !b;
}

static void keep_first_place(const Place **kept, const Place *other)
{
    if (place_compare(other, *kept) < 0)
        *kept = other;
}

void profile_describe(Profile *profile, Routine *routine, RoutineKind kind, const char *mangled,
                      const Place *place)
{
    if (routine->kind < kind)
        routine->kind = kind;
    keep_first_text(profile, &routine->mangled, mangled);
    keep_first_place(&routine->place, place);
}

void profile_describe_as(Profile *profile, Routine *routine, const Routine *copy,
                         const Place *place)
{
    profile_describe(profile, routine, copy->kind, copy->mangled, place);
    if (routine->form < copy->form)
        routine->form = copy->form;
    profile_note_build(profile, routine, copy->build);
}

void profile_note_build(Profile *profile, Routine *routine, const char *build)
{
    if (build && text_compare(build, routine->build))
        routine->build = profile_text(profile, routine->build ? MIXED_BUILDS : build);
}

const Place *profile_place(Profile *profile, const char *file, uint64_t line, const char *function,
                           const Place *parent)
{
    Place key = {.file = profile_text(profile, file),
                 .line = line,
                 .function = profile_text(profile, function),
                 .parent = parent};
    Place *place = index_intern(&profile->place_index, &profile->arena, &key, sizeof key);
    if (profile->places.count < profile->place_index.count) {
        place->depth = parent ? parent->depth + 1 : 0;
        LIST_PUSH(profile->places, place);
    }
    return place;
}

Context *profile_context(Profile *profile, const Context *parent, Routine *routine)
{
    Context key = {.parent = parent, .routine = routine};
    Context *context = index_intern(&profile->context_index, &profile->arena, &key, sizeof key);
    if (profile->contexts.count == profile->context_index.count)
        return context;
    context->depth = parent ? parent->depth + 1 : 0;
    if (!routine->contexts.count) {
        routine->outside_context = routine->tuples;
        routine->tuples = (Tuples){0};
    }
    LIST_PUSH(routine->contexts, context);
    LIST_PUSH(profile->contexts, context);
    return context;
}

Tuples *routine_own_tuples(Routine *routine)
{
    return routine->contexts.count ? &routine->outside_context : &routine->tuples;
}

void profile_add_line(Profile *profile, Routine *routine, const Place *place, uint64_t cost,
                      uint64_t reads)
{
    size_t known = profile->line_index.count;
    LineCost key = {.routine = routine, .place = place};
    LineCost *line = index_intern(&profile->line_index, &profile->arena, &key, sizeof key);
    if (known < profile->line_index.count)
        LIST_PUSH(routine->lines, line);
    line->cost = add_capped(line->cost, cost);
    line->reads = add_capped(line->reads, reads);
}

static uint64_t timeline_cost(const Timeline *timeline)
{
    uint64_t cost = 0;
    for (size_t i = 0; i < timeline_length(timeline); i++)
        cost = add_capped(cost, timeline->slices[i].cost);
    return cost;
}

static int timeline_compare(const Timeline *a, const Timeline *b)
{
    int order = compare_numbers(timeline_cost(a), timeline_cost(b));
    order = order ? order : compare_numbers(a->calls, b->calls);
    order = order ? order : compare_numbers(a->stride, b->stride);
    for (size_t i = 0; !order && i < timeline_length(a); i++) {
        order = compare_numbers(a->slices[i].cost, b->slices[i].cost);
        order = order ? order : compare_numbers(a->slices[i].size_sum, b->slices[i].size_sum);
    }
    return order;
}

static void totals_merge(CallTotals *into, const CallTotals *from)
{
    into->calls = add_capped(into->calls, from->calls);
    into->cost = add_capped(into->cost, from->cost);
    into->size_sum = add_capped(into->size_sum, from->size_sum);
    into->size_max = from->size_max > into->size_max ? from->size_max : into->size_max;
    into->rises = add_capped(into->rises, from->rises);
    into->falls = add_capped(into->falls, from->falls);
}

void profile_add_edge(Profile *profile, Routine *caller, Routine *callee, const Edge *edge)
{
    size_t known = profile->edge_index.count;
    Edge key = {.caller = caller, .callee = callee, .offset = edge->offset};
    Edge *pool = index_intern(&profile->edge_index, &profile->arena, &key, sizeof key);
    if (known < profile->edge_index.count) {
        LIST_PUSH(caller->callees, pool);
        LIST_PUSH(callee->callers, pool);
    }
    keep_first_place(&pool->place, edge->place);
    totals_merge(&pool->totals, &edge->totals);
    if (edge->timeline && !pool->timeline)
        pool->timeline = arena_copy(&profile->arena, edge->timeline, sizeof(Timeline));
    else if (edge->timeline && timeline_compare(edge->timeline, pool->timeline) > 0)
        *pool->timeline = *edge->timeline;
}

static void merge_bins(Repetition *into, const Repetition *from)
{
    size_t first =
        into->bins && into->first_bin < from->first_bin ? into->first_bin : from->first_bin;
    size_t end = from->first_bin + from->bin_count;
    end = end < into->first_bin + into->bin_count ? into->first_bin + into->bin_count : end;
    Bin *bins = host_alloc((end - first) * sizeof *bins);
    const Repetition *both[] = {into, from};
    for (size_t k = 0; k < COUNT_OF(both); k++)
        for (size_t i = 0; i < both[k]->bin_count; i++)
            bin_merge(&bins[both[k]->first_bin + i - first], &both[k]->bins[i]);
    host_free(into->bins);
    into->bins = bins;
    into->first_bin = first;
    into->bin_count = end - first;
}

void profile_add_repetition(Profile *profile, Routine *owner, const Routine *callee,
                            const Repetition *repetition)
{
    Repetition key = {.owner = owner, .callee = callee, .offset = repetition->offset};
    Repetition *pool = index_intern(&profile->repetition_index, &profile->arena, &key, sizeof key);
    if (!pool->bins)
        LIST_PUSH(owner->repetitions, pool);
    pool->head = repetition->head > pool->head ? repetition->head : pool->head;
    keep_first_place(&pool->place, repetition->place);
    pool->executions = add_capped(pool->executions, repetition->executions);
    pool->runs = add_capped(pool->runs, repetition->runs);
    merge_bins(pool, repetition);
}

static int loop_compare(const Loop *a, const Loop *b)
{
    int order = compare_numbers(a->moments, b->moments);
    for (size_t i = a->moments; !order && i--;)
        order = compare_numbers(a->rounds[i], b->rounds[i]);
    order = order ? order : compare_numbers(a->head, b->head);
    return order ? order : place_compare(a->place, b->place);
}

void routine_add_loop(Routine *routine, uint64_t weight, const Loop *loop)
{
    if (weight < routine->loop_weight)
        return;
    if (weight > routine->loop_weight)
        routine->loops.count = 0;
    routine->loop_weight = weight;
    LIST_EACH (known, routine->loops) {
        if (known->offset == loop->offset) {
            if (loop_compare(loop, known) > 0)
                *known = *loop;
            return;
        }
    }
    LIST_PUSH(routine->loops, *loop);
}

void profile_warn(Profile *profile, Warning warning)
{
    size_t known = profile->warning_index.count;
    warning.text = profile_text(profile, warning.text);
    Warning *kept =
        index_intern(&profile->warning_index, &profile->arena, &warning, sizeof warning);
    if (known < profile->warning_index.count)
        LIST_PUSH(profile->warnings, kept);
}
