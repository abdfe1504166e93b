/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What each record means, and when it makes sense. */
#include "profile/records.h"

/* How many routines of one name and object have come with no offset to tell them apart. */
typedef struct {
    const char *name, *path;
    uint64_t count;
} Namesakes;

static void *look_up(Reader *r, const Index *ids, uint64_t id, const char *cause)
{
    const Binding *binding = index_find(ids, &id);
    void *record = binding ? binding->record : NULL;
    scan_expect(&r->in, record, cause);
    return record;
}

static Routine *routine_with_id(Reader *r, uint64_t id)
{
    return look_up(r, &r->routines, id, "no earlier `r` record defines this routine");
}

static Routine *routine_field(Reader *r)
{
    return routine_with_id(r, scan_id(&r->in));
}

static const Place *place_field(Reader *r)
{
    uint64_t id = scan_optional_id(&r->in);
    return id == NO_ID ? NULL
                       : look_up(r, &r->places, id, "no earlier `l` record defines this place");
}

static Binding *define(Reader *r, Index *ids, uint64_t id, size_t bytes)
{
    Binding *binding = index_intern(ids, &r->arena, &id, bytes);
    scan_expect(&r->in, !binding->record, "this id is defined twice");
    return binding;
}

static void read_routine(Reader *r)
{
    r->waiting_name = profile_text(r->profile, scan_quoted(&r->in));
    r->waiting_path = profile_text(r->profile, scan_quoted(&r->in));
    r->waiting = define(r, &r->routines, scan_id(&r->in), sizeof(Binding));
}

static Routine *bind_waiting(Reader *r, uint64_t offset)
{
    Routine *routine = profile_routine(r->profile, r->waiting_name, r->waiting_path, offset);
    profile_note_build(r->profile, routine, r->build);
    r->waiting->record = routine;
    r->waiting = NULL;
    return routine;
}

void record_bind_without_offset(Reader *r)
{
    Namesakes key = {.name = r->waiting_name, .path = r->waiting_path};
    Namesakes *namesakes = index_intern(&r->namesakes, &r->arena, &key, sizeof key);
    bind_waiting(r, namesakes->count++);
}

static void read_offset(Reader *r)
{
    uint64_t id = scan_id(&r->in);
    uint64_t offset = scan_number(&r->in);
    const Place *place = place_field(r);
    RoutineKind kind = scan_choice(&r->in, format_routine_kinds, "unknown kind of routine");
    if (scan_expect(&r->in, r->waiting && r->waiting->id == id,
                    "an `o` record must follow its routine's `r` record"))
        profile_describe(r->profile, bind_waiting(r, offset), kind, NULL, place);
}

static void read_mangled(Reader *r)
{
    Routine *routine = routine_field(r);
    const char *mangled = scan_quoted(&r->in);
    if (scan_end(&r->in))
        profile_describe(r->profile, routine, ROUTINE_UNKNOWN, mangled, NULL);
}

static void read_form(Reader *r)
{
    Routine *routine = routine_field(r);
    Routine copy = {.form = FORM_FUNCTION + scan_choice(&r->in, format_script_forms,
                                                        "unknown form of a script's routine")};
    if (scan_end(&r->in))
        profile_describe_as(r->profile, routine, &copy, NULL);
}

static void read_build(Reader *r)
{
    r->build = scan_more(&r->in) ? profile_text(r->profile, scan_quoted(&r->in)) : NULL;
    for (const char *at = r->build; at && *at; at++)
        scan_expect(&r->in, (*at >= '0' && *at <= '9') || (*at >= 'a' && *at <= 'f') || *at == '-',
                    "a build is written in the digits 0 to 9 and a to f, and dashes");
}

static void read_code(Reader *r)
{
    Routine *routine = routine_field(r);
    CodeCost code = {0};
    do {
        code.offset += scan_number(&r->in);
        code.cost = scan_number(&r->in);
        code.reads = scan_number(&r->in);
        if (r->in.cause)
            return;
        LIST_PUSH(routine->code, code);
    } while (scan_more(&r->in));
}

RecordReader keyword_reader(Keyword keyword)
{
    static const RecordReader readers[] = {
        [KEYWORD_SCRIPT] = read_form, [KEYWORD_BUILD] = read_build, [KEYWORD_CODE] = read_code};
    return readers[keyword];
}

static bool sum_is_possible(Wide sum, uint64_t calls, uint64_t min, uint64_t max)
{
    return min <= max && (Wide)calls * min <= sum && sum <= (Wide)calls * max;
}

static bool read_tuple(Reader *r, Tuple *t)
{
    Scanner *in = &r->in;
    t->size = scan_number(in);
    t->min = scan_number(in);
    t->max = scan_number(in);
    t->sum = scan_wide(in);
    t->squares = scan_wide(in);
    t->calls = scan_number(in);
    t->real_sum = scan_number(in);
    t->self_sum = scan_number(in);
    t->self_min = scan_number(in);
    t->self_max = scan_number(in);
    t->self_squares = scan_wide(in);
    if (r->run.metric == METRIC_DRMS) {
        scan_number(in); /* two fields that are always 0 */
        scan_number(in);
        t->input.kernel = scan_number(in);
        t->input.thread = scan_number(in);
        t->self_input.kernel = scan_number(in);
        t->self_input.thread = scan_number(in);
    }
    scan_end(in);
    r->self_costs += t->self_sum;
    scan_expect(
        in,
        !__builtin_add_overflow(r->profile->calls_read, t->calls, &r->profile->calls_read) &&
            !__builtin_add_overflow(r->profile->cost_read, t->self_sum, &r->profile->cost_read),
        "the calls or costs so far add up to more than the limit of 64 bits");
    scan_expect(in, t->calls, "the tuple has no calls");
    scan_expect(in,
                sum_is_possible(t->sum, t->calls, t->min, t->max) &&
                    sum_is_possible(t->self_sum, t->calls, t->self_min, t->self_max),
                "the tuple's minimum, maximum, sum and calls contradict each other");
    return scan_expect(in, t->real_sum <= t->sum && t->self_sum <= t->sum,
                       "a part of the tuple's cost is greater than the whole");
}

static void read_routine_tuple(Reader *r)
{
    Routine *routine = routine_field(r);
    Tuple tuple = {0};
    if (read_tuple(r, &tuple))
        tuples_add(routine_own_tuples(routine), &tuple);
}

static void read_context_tuple(Reader *r)
{
    uint64_t id = scan_id(&r->in);
    Tuple tuple = {0};
    if (!read_tuple(r, &tuple))
        return;
    ContextBinding *entry = index_intern(&r->contexts, &r->arena, &id, sizeof *entry);
    Context *context = entry->binding.record;
    entry->first_line = entry->first_line ? entry->first_line : r->in.line;
    tuples_add(context ? &context->tuples : &entry->early, &tuple);
}

static void read_context(Reader *r)
{
    Routine *routine = routine_field(r);
    ContextBinding *entry = (void *)define(r, &r->contexts, scan_id(&r->in), sizeof *entry);
    uint64_t id = scan_optional_id(&r->in);
    const Context *parent =
        id == NO_ID ? NULL : look_up(r, &r->contexts, id, "no earlier `x` record is this parent");
    if (!scan_expect(&r->in, !parent || parent->depth + 1 < FORMAT_MAX_CONTEXT_DEPTH,
                     "contexts nest deeper than the limit of 100,000"))
        return;
    Context *context = profile_context(r->profile, parent, routine);
    entry->binding.record = context;
    if (context->tuples.count) {
        tuples_add_all(&context->tuples, &entry->early);
        tuples_free(&entry->early);
    } else {
        context->tuples = entry->early;
        entry->early = (Tuples){0};
    }
}

static void read_place(Reader *r)
{
    Binding *binding = define(r, &r->places, scan_id(&r->in), sizeof *binding);
    uint64_t line = scan_number(&r->in);
    const Place *parent = scan_more(&r->in) ? place_field(r) : NULL;
    const char *function = parent ? scan_quoted(&r->in) : NULL;
    scan_expect(&r->in, r->file, "no earlier `s` record names this place's source file");
    if (scan_expect(&r->in, !parent || parent->depth + 1 < FORMAT_MAX_INLINE_DEPTH,
                    "inlined functions nest deeper than the limit of 1,000"))
        binding->record = (void *)profile_place(r->profile, r->file, line, function, parent);
}

static void read_line_cost(Reader *r)
{
    Routine *routine = routine_field(r);
    const Place *place = place_field(r);
    uint64_t cost = scan_number(&r->in);
    uint64_t reads = scan_number(&r->in);
    if (scan_expect(&r->in, place, "a line's cost needs a place"))
        profile_add_line(r->profile, routine, place, cost, reads);
}

static void read_timeline(Scanner *in, Timeline *timeline)
{
    timeline->calls = scan_number(in);
    timeline->stride = scan_number(in);
    bool fits = timeline->stride && timeline_length(timeline) <= TIMELINE_SLICES;
    scan_expect(in, fits, "the timeline is over the limit of 16 slices");
    for (size_t i = 0; fits && i < timeline_length(timeline); i++) {
        timeline->slices[i].size_sum = scan_number(in);
        timeline->slices[i].cost = scan_number(in);
    }
}

static void read_edge(Reader *r)
{
    Scanner *in = &r->in;
    Routine *caller = routine_field(r);
    Routine *callee = routine_field(r);
    Edge edge = {.offset = scan_number(in)};
    Timeline timeline = {0};
    edge.place = place_field(r);
    edge.totals.calls = scan_number(in);
    edge.totals.cost = scan_number(in);
    edge.totals.size_sum = scan_number(in);
    edge.totals.size_max = scan_number(in);
    edge.totals.rises = scan_number(in);
    edge.totals.falls = scan_number(in);
    if (scan_more(in)) {
        read_timeline(in, &timeline);
        edge.timeline = timeline.calls ? &timeline : NULL;
    }
    if (scan_expect(in, edge.totals.calls, "the call edge has no calls"))
        profile_add_edge(r->profile, caller, callee, &edge);
}

static void read_loop(Reader *r)
{
    Scanner *in = &r->in;
    Routine *routine = routine_field(r);
    uint64_t weight = scan_number(in);
    Loop loop = {.offset = scan_number(in)};
    loop.head = scan_number(in);
    loop.place = place_field(r);
    do
        loop.rounds[loop.moments++] = scan_number(in);
    while (loop.moments < LOOP_MOMENTS && scan_more(in));
    for (size_t i = 1; i < loop.moments; i++)
        scan_expect(in, loop.rounds[i - 1] <= loop.rounds[i], "a loop's rounds go down");
    if (!scan_end(in))
        return;
    routine_add_loop(routine, weight, &loop);
    scan_expect(in, routine->loops.count <= FORMAT_MAX_LOOPS,
                "a routine has more loops than the limit of 1,000");
}

static void read_bin(Scanner *in, Bin *bin)
{
    bin->count = scan_number(in);
    bin->cost = scan_number(in);
    bin->streak_squares = scan_number(in);
    bin->longest_streak = scan_number(in);
    bin->early = scan_number(in);
    bin->late = scan_number(in);
    bin->reads.again = scan_number(in);
    bin->reads.earlier = scan_number(in);
    bin->reads.fresh = scan_number(in);
    scan_expect(in,
                bin->longest_streak && bin->longest_streak <= bin->count && bin->count <= bin->cost,
                "a bin's executions, cost and longest streak contradict each other");
}

static void read_repetition(Reader *r)
{
    Scanner *in = &r->in;
    Routine *owner = routine_field(r);
    uint64_t id = scan_optional_id(in);
    const Routine *callee = id == NO_ID ? NULL : routine_with_id(r, id);
    Repetition repetition = {.offset = scan_number(in)};
    repetition.head = scan_number(in);
    repetition.place = place_field(r);
    repetition.executions = scan_number(in);
    repetition.runs = scan_number(in);
    Bin bins[BINS] = {0};
    size_t end = 0;
    do {
        uint64_t number = scan_number(in);
        if (!scan_expect(in, number >= end && number < BINS,
                         "the bins are out of order, or past the last one"))
            return;
        repetition.first_bin = end ? repetition.first_bin : number;
        end = number + 1;
        read_bin(in, &bins[number]);
    } while (scan_more(in));
    repetition.bins = bins + repetition.first_bin;
    repetition.bin_count = end - repetition.first_bin;
    if (scan_expect(in, repetition.runs, "the repetition belongs to no run"))
        profile_add_repetition(r->profile, owner, callee, &repetition);
}

static void read_warning(Reader *r)
{
    Warning warning = {scan_choice(&r->in, format_warning_kinds, "unknown kind of warning"), 0,
                       NULL};
    warning.workload = scan_number(&r->in);
    warning.text = scan_quoted(&r->in);
    if (scan_end(&r->in))
        profile_warn(r->profile, warning);
}

static void read_source(Reader *r)
{
    r->file = profile_text(r->profile, scan_quoted(&r->in));
}

static void read_end(Reader *r)
{
    static const char *const words[] = {"end", NULL};
    scan_choice(&r->in, words, "the end mark is damaged; was the file cut short?");
    r->ended = true;
}

RecordReader record_reader(char tag)
{
    static const RecordReader readers[] = {
        ['b'] = read_repetition,    ['g'] = read_loop,          ['j'] = read_edge,
        ['l'] = read_place,         ['n'] = read_line_cost,     ['o'] = read_offset,
        ['p'] = read_routine_tuple, ['q'] = read_context_tuple, ['r'] = read_routine,
        ['s'] = read_source,        ['u'] = read_mangled,       ['x'] = read_context,
        ['z'] = read_end,           ['h'] = read_warning,
    };
    return (unsigned char)tag < COUNT_OF(readers) ? readers[(unsigned char)tag] : NULL;
}
