/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The writer of format version 7. */
#include "profile/format.h"
#include "profile/measures.h"

const char *const format_cost_units[] = {"instructions", "bb-count", "events",      "allocated",
                                         "syscalls",     "io",       "clock-reads", "peak",
                                         "slowest-rank", NULL};
const char *const format_metrics[] = {"drms", "rms", "none", NULL};
const char *const format_routine_kinds[] = {"unknown", "library", "program", "region", NULL};
const char *const format_script_forms[] = {"function", "generator", "tracing", NULL};
const char *const format_warning_kinds[] = {"lost",       "unmatched", "failed-run", "stopped-run",
                                            "time-limit", "signal",    "running",    "killed",
                                            "unprofiled", "limit",     NULL};

typedef struct {
    WriteBytes write;
    void *sink;
    bool failed;
    InputMetric metric;
    const char *build; /* of the latest routine */
    size_t used;
    char buffer[1 << 16];
} Writer;

static void flush(Writer *out)
{
    out->failed = out->failed || !out->write(out->sink, out->buffer, out->used);
    out->used = 0;
}

static void put(Writer *out, char byte)
{
    if (out->used == sizeof out->buffer)
        flush(out);
    out->buffer[out->used++] = byte;
}

static void literal(Writer *out, const char *text)
{
    while (*text)
        put(out, *text++);
}

static void number(Writer *out, Wide value)
{
    char digits[40];
    size_t count = 0;
    for (; value > UINT64_MAX; value /= 10)
        digits[count++] = (char)('0' + value % 10);
    uint64_t rest = value; /* dividing 64 bits is many times faster */
    do {
        digits[count++] = (char)('0' + rest % 10);
        rest /= 10;
    } while (rest);
    put(out, ' ');
    while (count)
        put(out, digits[--count]);
}

#define NUMBERS(out, ...)                                                                          \
    do {                                                                                           \
        const Wide values[] = {__VA_ARGS__};                                                       \
        for (size_t i_ = 0; i_ < COUNT_OF(values); i_++)                                           \
            number(out, values[i_]);                                                               \
    } while (0)

static void escaped(Writer *out, const char *text)
{
    for (size_t i = 0; text[i] && i < FORMAT_MAX_TEXT; i++) {
        unsigned char byte = text[i];
        bool outer_space = byte == ' ' && (!i || !text[i + 1]); /* a reader would trim it */
        if (byte < ' ' || byte == 0x7f || byte == '"' || byte == '\\' || outer_space) {
            literal(out, "\\x");
            put(out, "0123456789abcdef"[byte >> 4]);
            put(out, "0123456789abcdef"[byte & 15]);
        } else {
            put(out, (char)byte);
        }
    }
}

static void quoted(Writer *out, const char *text)
{
    literal(out, " \"");
    escaped(out, *text ? text : "?");
    put(out, '"');
}

static void place_id(Writer *out, const Place *place)
{
    if (place)
        number(out, place->id);
    else
        literal(out, " -1");
}

static void text_record(Writer *out, const char *tag, const char *text)
{
    if (!*text)
        return;
    literal(out, tag);
    escaped(out, text);
    put(out, '\n');
}

static void number_record(Writer *out, char tag, uint64_t value)
{
    put(out, tag);
    number(out, value);
    put(out, '\n');
}

/* These share the tag `y`, since the letters have run out. */
static void write_circumstances(Writer *out, const Run *run)
{
    if (run->processor) {
        literal(out, "y cpu");
        quoted(out, run->processor);
        put(out, '\n');
    }
    if (run->is_imported)
        literal(out, "y imported\n");
    if (run->event) {
        literal(out, "y event");
        quoted(out, run->event);
        number(out, run->samples);
        put(out, '\n');
    }
    for (size_t i = 0; i < MOST_PARAMETERS && run->parameters[i].name; i++) {
        literal(out, "y param");
        quoted(out, run->parameters[i].name);
        number(out, run->parameters[i].value);
        put(out, '\n');
    }
    if (run->shape.text) {
        literal(out, "y shape");
        quoted(out, run->shape.text);
        quoted(out, run->shape.sample);
        if (run->shape.timing) {
            quoted(out, run->shape.timing);
            quoted(out, run->shape.command);
            number(out, run->shape.levels_off);
        }
        put(out, '\n');
    }
    if (run->ranks) {
        literal(out, "y ranks");
        NUMBERS(out, run->ranks, run->rank);
        put(out, '\n');
    }
    const NativeRuns *native = &run->native;
    if (native->median) {
        literal(out, "y native");
        NUMBERS(out, native->least, native->median, native->most, native->processor,
                native->resident);
        put(out, '\n');
    }
}

static void write_run(Writer *out, const Profile *profile)
{
    const Run *run = &profile->run;
    number_record(out, 'v', FORMAT_VERSION);
    number_record(out, 'k', profile->total_cost - profile->omitted_cost);
    number_record(out, 'e', run->modified);
    text_record(out, "m ", format_cost_units[run->cost_unit]);
    text_record(out, "i ", format_metrics[run->metric]);
    number_record(out, 't', run->resolution);
    text_record(out, "a ", run->program);
    text_record(out, "f ", run->command);
    if (run->workload)
        number_record(out, 'w', run->workload);
    write_circumstances(out, run);
}

/* A source file is named again whenever it changes; normalized places change it seldom. */
static void write_places(Writer *out, const Profile *profile)
{
    const char *file = NULL;
    LIST_EACH (each, profile->places) {
        const Place *place = *each;
        if (place->file != file) {
            file = place->file;
            put(out, 's');
            quoted(out, file);
            put(out, '\n');
        }
        put(out, 'l');
        NUMBERS(out, place->id, place->line);
        if (place->parent) {
            place_id(out, place->parent);
            quoted(out, place->function);
        }
        put(out, '\n');
    }
}

static void write_tuples(Writer *out, char tag, size_t owner, const Tuples *tuples)
{
    LIST_EACH (t, *tuples) {
        put(out, tag);
        NUMBERS(out, owner, t->size, t->min, t->max, t->sum, t->squares, t->calls, t->real_sum,
                t->self_sum, t->self_min, t->self_max, t->self_squares);
        if (out->metric == METRIC_DRMS)
            NUMBERS(out, 0, 0, t->input.kernel, t->input.thread, t->self_input.kernel,
                    t->self_input.thread);
        put(out, '\n');
    }
}

static void write_loop(Writer *out, const Routine *routine, const Loop *loop)
{
    put(out, 'g');
    NUMBERS(out, routine->id, routine->loop_weight, loop->offset, loop->head);
    place_id(out, loop->place);
    for (size_t i = 0; i < loop->moments; i++)
        number(out, loop->rounds[i]);
    put(out, '\n');
}

static void write_code(Writer *out, const Routine *routine)
{
    enum { ON_A_LINE = 100 };
    for (size_t i = 0; i < routine->code.count; i++) {
        const CodeCost *code = &routine->code.at[i];
        bool is_first = i % ON_A_LINE == 0;
        if (is_first) {
            literal(out, "y code");
            number(out, routine->id);
        }
        NUMBERS(out, code->offset - (is_first ? 0 : code[-1].offset), code->cost, code->reads);
        if ((i + 1) % ON_A_LINE == 0 || i + 1 == routine->code.count)
            put(out, '\n');
    }
}

static void write_routine(Writer *out, Routine *routine)
{
    if (routine->build != out->build) {
        out->build = routine->build;
        literal(out, "y build");
        if (routine->build)
            quoted(out, routine->build);
        put(out, '\n');
    }
    put(out, 'r');
    quoted(out, routine->name);
    quoted(out, routine->path);
    number(out, routine->id);
    literal(out, "\no");
    NUMBERS(out, routine->id, routine->offset);
    place_id(out, routine->place);
    text_record(out, " ", format_routine_kinds[routine->kind]);
    if (routine->form) {
        literal(out, "y script");
        number(out, routine->id);
        text_record(out, " ", format_script_forms[routine->form - FORM_FUNCTION]);
    }
    if (routine->mangled) {
        put(out, 'u');
        number(out, routine->id);
        quoted(out, routine->mangled);
        put(out, '\n');
    }
    write_tuples(out, 'p', routine->id, routine_own_tuples(routine));
    LIST_EACH (line, routine->lines) {
        put(out, 'n');
        NUMBERS(out, routine->id, (*line)->place->id, (*line)->cost, (*line)->reads);
        put(out, '\n');
    }
    write_code(out, routine);
    LIST_EACH (loop, routine->loops)
        write_loop(out, routine, loop);
}

static void write_edge(Writer *out, const Edge *edge)
{
    const CallTotals *t = &edge->totals;
    put(out, 'j');
    NUMBERS(out, edge->caller->id, edge->callee->id, edge->offset);
    place_id(out, edge->place);
    NUMBERS(out, t->calls, t->cost, t->size_sum, t->size_max, t->rises, t->falls);
    if (edge->timeline) {
        NUMBERS(out, edge->timeline->calls, edge->timeline->stride);
        for (size_t i = 0; i < timeline_length(edge->timeline); i++)
            NUMBERS(out, edge->timeline->slices[i].size_sum, edge->timeline->slices[i].cost);
    }
    put(out, '\n');
}

static void write_repetition(Writer *out, const Repetition *repetition)
{
    put(out, 'b');
    number(out, repetition->owner->id);
    if (repetition->callee)
        number(out, repetition->callee->id);
    else
        literal(out, " -1");
    NUMBERS(out, repetition->offset, repetition->head);
    place_id(out, repetition->place);
    NUMBERS(out, repetition->executions, repetition->runs);
    for (size_t i = 0; i < repetition->bin_count; i++) {
        const Bin *b = &repetition->bins[i];
        if (b->count)
            NUMBERS(out, repetition->first_bin + i, b->count, b->cost, b->streak_squares,
                    b->longest_streak, b->early, b->late, b->reads.again, b->reads.earlier,
                    b->reads.fresh);
    }
    put(out, '\n');
}

static void write_context(Writer *out, const Context *context)
{
    write_tuples(out, 'q', context->id, &context->tuples);
    put(out, 'x');
    NUMBERS(out, context->routine->id, context->id);
    if (context->parent)
        number(out, context->parent->id);
    else
        literal(out, " -1");
    put(out, '\n');
}

static void write_warning(Writer *out, const Warning *warning)
{
    literal(out, "h ");
    literal(out, format_warning_kinds[warning->kind]);
    number(out, warning->workload);
    quoted(out, warning->text);
    put(out, '\n');
}

typedef struct {
    Writer *out;
    bool is_in_line;
} Nesting;

static bool write_nested(void *sink, const char *bytes, size_t count)
{
    Nesting *nesting = sink;
    for (size_t i = 0; i < count; i++) {
        literal(nesting->out, nesting->is_in_line ? "" : "y ");
        put(nesting->out, bytes[i]);
        nesting->is_in_line = bytes[i] != '\n';
    }
    return true;
}

static void write_part(Writer *out, const Part *part)
{
    literal(out, part->routine ? "y call" : "y process");
    number(out, part->profile->total_cost);
    if (part->routine) {
        number(out, part->call);
        quoted(out, part->routine);
    }
    put(out, '\n');
    profile_write(part->profile, write_nested, &(Nesting){.out = out});
}

static void write_measures(Writer *out, const Profile *profile)
{
    for (CostUnit unit = 0; unit < COST_UNITS; unit++) {
        const Profile *measure = profile_measure(profile, unit);
        if (!measure)
            continue;
        literal(out, "y measure");
        number(out, measure->total_cost);
        put(out, '\n');
        profile_write(measure, write_nested, &(Nesting){.out = out});
    }
}

bool profile_write(const Profile *profile, WriteBytes write, void *sink)
{
    Writer *out = host_alloc(sizeof *out);
    out->write = write;
    out->sink = sink;
    out->metric = profile->run.metric;
    write_run(out, profile);
    write_places(out, profile);
    LIST_EACH (routine, profile->routines)
        write_routine(out, *routine);
    LIST_EACH (routine, profile->routines)
        LIST_EACH (edge, (*routine)->callees)
            write_edge(out, *edge);
    LIST_EACH (routine, profile->routines)
        LIST_EACH (repetition, (*routine)->repetitions)
            write_repetition(out, *repetition);
    LIST_EACH (context, profile->contexts)
        write_context(out, *context);
    LIST_EACH (warning, profile->warnings)
        write_warning(out, *warning);
    LIST_EACH (part, profile->parts)
        write_part(out, part);
    write_measures(out, profile);
    literal(out, "z end\n");
    flush(out);
    bool written = !out->failed;
    host_free(out);
    return written;
}

static bool add_to_digest(void *sink, const char *bytes, size_t count)
{
    uint64_t *digest = sink;
    for (size_t i = 0; i < count; i++)
        *digest = (*digest ^ (unsigned char)bytes[i]) * 0x100000001b3U; /* FNV-1a's prime */
    return true;
}

uint64_t profile_digest(const Profile *profile)
{
    uint64_t digest = 0;
    profile_write(profile, add_to_digest, &digest);
    return digest;
}
