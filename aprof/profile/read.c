/* The reader of format versions 6 and 7: what each record means, and when it makes sense. */
#include "profile/scan.h"

/* What one of the file's ids stands for in the profile. */
typedef struct {
    uint64_t id;
    void *record; /* NULL until the id is defined */
} Binding;

/* A context's tuples come before the `x` record that says whose they are. */
typedef struct {
    Binding binding;
    Tuples early;
    uint64_t first_line;
} ContextBinding;

/* How many routines of one name and object have come without an offset to part them. */
typedef struct {
    const char *name, *path;
    uint64_t count;
} Namesakes;

typedef struct {
    Scanner in;
    Profile *profile;
    uint64_t version;
    Run run;
    bool run_added, ended;
    const char *differs;
    uint64_t stated_cost, stated_cost_line, self_costs;
    const char *file; /* of the places that follow */

    /* An `r` record waits here for the `o` record that may follow with the rest of its key. */
    Binding *waiting;
    const char *waiting_name, *waiting_path;

    Arena arena;
    Index routines, contexts, places, namesakes;
} Reader;

static void *look_up(Reader *r, const Index *ids, uint64_t id, const char *cause)
{
    const Binding *binding = index_find(ids, &id);
    void *record = binding ? binding->record : NULL;
    scan_expect(&r->in, record, cause);
    return record;
}

static Routine *routine_field(Reader *r)
{
    return look_up(r, &r->routines, scan_id(&r->in), "no earlier `r` record defines this routine");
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

static void read_version(Reader *r)
{
    scan_expect(&r->in, !r->version, "a second profile starts here; pool files with aprof merge");
    r->version = scan_number(&r->in);
    r->in.escapes = r->version >= 7;
    scan_expect(&r->in, r->version <= FORMAT_VERSION,
                "the format is newer than version 7; it takes a newer aprof to read it");
    scan_expect(&r->in, r->version >= FORMAT_OLDEST_VERSION,
                "the format is older than version 6; profile the program again");
}

static void read_run(Reader *r, char tag)
{
    Scanner *in = &r->in;
    Run *run = &r->run;
    scan_expect(in, !r->run_added, "this record belongs before the first routine");
    if (tag == 'e') {
        run->modified = scan_number(in);
    } else if (tag == 'm') {
        run->cost_unit =
            scan_choice(in, format_cost_units, "the cost unit is not instructions or bb-count");
    } else if (tag == 'i') {
        run->metric = scan_choice(in, format_metrics, "the input metric is not rms or drms");
    } else if (tag == 't') {
        uint64_t bytes = scan_number(in);
        scan_expect(in, bytes && bytes <= 16 && !(bytes & (bytes - 1)),
                    "the memory resolution is not 1, 2, 4, 8 or 16");
        run->resolution = bytes;
    } else if (tag == 'w') {
        run->workload = scan_number(in);
    } else {
        const char *text = scan_rest(in);
        *(tag == 'a' ? &run->program : &run->command) =
            arena_copy(&r->arena, text, host_text_length(text) + 1);
    }
}

static void add_run(Reader *r)
{
    if (r->run_added)
        return;
    r->run_added = true;
    r->differs = profile_add_run(r->profile, &r->run);
    scan_expect(&r->in, !r->differs, "this profile measures something else than the others");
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
    r->waiting->record = routine;
    r->waiting = NULL;
    return routine;
}

static void bind_without_offset(Reader *r)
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
    r->self_costs = add_capped(r->self_costs, t->self_sum);
    scan_end(in);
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
    if (!scan_expect(in, timeline->stride && timeline_length(timeline) <= TIMELINE_SLICES,
                     "the timeline is over the limit of 16 slices"))
        return;
    for (size_t i = 0; i < timeline_length(timeline); i++) {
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
    edge.traffic.calls = scan_number(in);
    edge.traffic.cost = scan_number(in);
    edge.traffic.size_sum = scan_number(in);
    edge.traffic.size_max = scan_number(in);
    edge.traffic.rises = scan_number(in);
    edge.traffic.falls = scan_number(in);
    if (scan_more(in)) {
        read_timeline(in, &timeline);
        edge.timeline = timeline.calls ? &timeline : NULL;
    }
    if (scan_expect(in, edge.traffic.calls, "the call edge has no calls"))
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

/* The records that follow the run's description, by tag; NULL for any other. */
static void (*body_reader(char tag))(Reader *)
{
    static void (*const readers[])(Reader *) = {
        ['g'] = read_loop,          ['j'] = read_edge,    ['l'] = read_place,
        ['n'] = read_line_cost,     ['o'] = read_offset,  ['p'] = read_routine_tuple,
        ['q'] = read_context_tuple, ['r'] = read_routine, ['s'] = read_source,
        ['u'] = read_mangled,       ['x'] = read_context, ['z'] = read_end,
    };
    return (unsigned char)tag < COUNT_OF(readers) ? readers[(unsigned char)tag] : NULL;
}

static bool is_one_of(char tag, const char *tags)
{
    while (*tags && *tags != tag)
        tags++;
    return *tags;
}

static void read_record(Reader *r)
{
    Scanner *in = &r->in;
    char tag = scan_tag(in);
    /* Version 6 does not know the newer tags, whatever a file may use them for. */
    bool known = is_one_of(tag, "pqrxuvkemitaf") || (r->version != 6 && is_one_of(tag, "njlosgwz"));
    if (!known ||
        !scan_expect(in, r->version || tag == 'v',
                     "this is not a profile: it does not start with a version, such as `v 7`") ||
        !scan_expect(in, !r->ended || tag == 'v', "a record follows the end mark"))
        return;
    if (r->waiting && tag != 'o')
        bind_without_offset(r);
    if (body_reader(tag)) {
        add_run(r);
        body_reader(tag)(r);
    } else if (tag == 'v') {
        read_version(r);
    } else if (tag == 'k') {
        r->stated_cost = scan_number(in);
        r->stated_cost_line = in->line;
    } else {
        read_run(r, tag);
    }
    scan_end(in);
}

static void fail_at(Reader *r, uint64_t line, const char *cause)
{
    if (!r->in.cause)
        r->in.line = line;
    scan_expect(&r->in, false, cause);
}

static void check_whole(Reader *r, bool has_records)
{
    if (!r->version)
        fail_at(r, 1,
                has_records ? "this is not a profile: it has no version, such as `v 7`"
                            : "the file is empty");
    scan_expect(&r->in, r->ended || r->version < 7,
                "the end mark is missing: the file was cut short");
    scan_expect(&r->in, r->run_added, "the file holds no routine; was it cut short?");
    INDEX_EACH (ContextBinding, entry, r->contexts)
        if (!entry->binding.record)
            fail_at(r, entry->first_line, "no `x` record defines this context");
    if (r->version >= 7 && r->stated_cost_line && r->stated_cost != r->self_costs)
        fail_at(r, r->stated_cost_line,
                "the total cost is not the sum of the self costs: tuples were lost or changed");
}

bool profile_read(Profile *profile, ReadBytes read, void *source, ReadError *error)
{
    Reader r = {
        .in = {.read = read, .source = source},
        .profile = profile,
        .run = {.cost_unit = COST_BLOCKS,
                .metric = METRIC_RMS,
                .resolution = 4,
                .program = "",
                .command = ""},
        .routines.key_words = 1,
        .contexts.key_words = 1,
        .places.key_words = 1,
        .namesakes.key_words = 2,
    };
    bool has_records = false;
    while (scan_line(&r.in)) {
        has_records = has_records || scan_more(&r.in);
        read_record(&r);
    }
    if (r.waiting && !r.in.cause)
        bind_without_offset(&r);
    check_whole(&r, has_records);
    *error = (ReadError){.line = r.in.line, .cause = r.in.cause, .differs = r.differs};

    INDEX_EACH (ContextBinding, entry, r.contexts)
        tuples_free(&entry->early);
    index_free(&r.routines);
    index_free(&r.contexts);
    index_free(&r.places);
    index_free(&r.namesakes);
    arena_free(&r.arena);
    scan_free(&r.in);
    return !error->cause;
}
