/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The files of Callgrind and Cachegrind, as Valgrind's manual specifies them. */
#include "analysis/import/import.h"

#include <string.h>

enum { OBJECTS, FILES, FUNCTIONS, NAME_KINDS };
enum { MOST_POSITIONS = 3 };

typedef struct {
    Routine *routine;
    uint64_t all, self, calls;
} Tally;

typedef struct {
    Import *import;
    GHashTable *names[NAME_KINDS]; /* by their "(number)" */
    Arena arena;
    Index tallies;
    size_t positions, line_position; /* the second is `positions` if there is no line */
    uint64_t position[MOST_POSITIONS];
    size_t column;
    bool has_version, has_events, needs_totals;
    uint64_t part_cost, cost;
    const char *object, *file, *function, *called_object, *called_function;
    uint64_t calls; /* that the next line has the cost of; or 0 */
} Callgrind;

static bool expect(const Callgrind *reader, bool condition, const char *cause)
{
    if (!condition && !reader->import->cause)
        reader->import->cause = cause;
    return !reader->import->cause;
}

/* NAME, "(1) NAME" which numbers it, or "(1)". */
static const char *read_name(Callgrind *reader, size_t kind, char *text)
{
    size_t digits = *g_strchug(text) == '(' ? strspn(text + 1, "0123456789") : 0;
    if (!digits || text[1 + digits] != ')')
        return profile_text(reader->import->profile, text);
    text[1 + digits] = '\0';
    const char *name = g_strchug(text + digits + 2);
    if (*name)
        g_hash_table_insert(reader->names[kind], g_strdup(text),
                            (void *)profile_text(reader->import->profile, name));
    name = g_hash_table_lookup(reader->names[kind], text);
    expect(reader, name, "no earlier line gives a name to this number");
    return name;
}

/* The length of the name before any ' outside brackets. */
static size_t own_length(const char *function)
{
    size_t length = 0;
    for (int depth = 0; function[length] && (depth > 0 || !length || function[length] != '\'');
         length++)
        depth += !!strchr("<({", function[length]) - !!strchr(">)}", function[length]);
    return length;
}

/* The deeper levels of a recursion are named f'2, and a context is f'caller. */
static Tally *tally_of(Callgrind *reader, const char *function, const char *object,
                       bool *is_outermost)
{
    size_t length = own_length(function),
           digits = function[length] ? strspn(function + length + 1, "0123456789") : 0;
    *is_outermost =
        !digits || (function[length + 1 + digits] && function[length + 1 + digits] != '\'');
    g_autofree char *name = g_strndup(function, length);
    object = object && *object && !g_str_equal(object, "???") ? object : UNKNOWN_OBJECT;
    Routine *routine = profile_routine(reader->import->profile, *name ? name : "???", object, 0);
    routine->kind = kind_of_object(object);
    return index_intern(&reader->tallies, &reader->arena, &routine, sizeof(Tally));
}

static bool read_position(char **at, uint64_t *position)
{
    char sign = **at;
    uint64_t number = 0;
    *at += sign && strchr("+-*", sign);
    if (sign == '*')
        *at += strspn(*at, " \t");
    else if (!import_number(at, &number))
        return false;
    *position = sign == '-'                  ? *position - number
                : sign == '+' || sign == '*' ? *position + number
                                             : number;
    return true;
}

/* Missing columns are 0, and so is a dot. */
static bool read_amount(const Callgrind *reader, char *at, uint64_t *amount)
{
    *amount = 0;
    for (size_t column = 0; *at; column++) {
        uint64_t number = 0;
        if (*at == '.')
            at += 1 + strspn(at + 1, " \t");
        else if (!import_number(&at, &number))
            return false;
        *amount = column == reader->column ? number : *amount;
    }
    return true;
}

static void add_call(Callgrind *reader, Tally *caller, const Place *place, uint64_t cost,
                     bool is_outermost)
{
    bool is_first_level;
    Tally *callee =
        tally_of(reader, reader->called_function,
                 reader->called_object ? reader->called_object : reader->object, &is_first_level);
    bool is_nested = !is_first_level || callee == caller;
    callee->calls = add_capped(callee->calls, reader->calls);
    caller->all =
        add_capped(caller->all, is_outermost && !(callee == caller && is_first_level) ? cost : 0);
    profile_add_edge(reader->import->profile, caller->routine, callee->routine,
                     &(Edge){.offset = place ? place->line : 0,
                             .place = place,
                             .totals = {reader->calls, .cost = is_nested ? 0 : cost}});
    reader->called_object = NULL;
    reader->calls = 0;
}

static void read_cost(Callgrind *reader, char *at)
{
    Profile *profile = reader->import->profile;
    uint64_t cost = 0;
    bool is_read = true, is_outermost;
    for (size_t i = 0; i < reader->positions; i++)
        is_read = is_read && read_position(&at, &reader->position[i]);
    expect(reader, is_read && read_amount(reader, at, &cost),
           "a line of costs holds something that is no whole number");
    expect(reader, reader->has_events, "no `events:` line says what these costs are");
    if (!expect(reader, reader->function, "no `fn=` line says whose costs these are"))
        return;
    Tally *tally = tally_of(reader, reader->function, reader->object, &is_outermost);
    uint64_t line =
        reader->line_position < reader->positions ? reader->position[reader->line_position] : 0;
    const Place *place = line && reader->file && !g_str_equal(reader->file, "???")
                             ? profile_place(profile, reader->file, line, NULL, NULL)
                             : NULL;
    if (reader->calls) {
        add_call(reader, tally, place, cost, is_outermost);
        return;
    }
    expect(reader, !__builtin_add_overflow(reader->cost, cost, &reader->cost),
           "the costs add up to more than the limit of 64 bits");
    reader->part_cost += cost;
    tally->self += cost;
    tally->all = add_capped(tally->all, is_outermost ? cost : 0);
    if (!tally->routine->place)
        tally->routine->place = place;
    if (place && cost)
        profile_add_line(profile, tally->routine, place, cost, 0);
}

static bool is_one_of(const char *key, const char *first, const char *second, const char *third)
{
    return g_strv_contains((const char *const[]){first, second, third, NULL}, key);
}

static void read_specification(Callgrind *reader, const char *key, char *value)
{
    if (is_one_of(key, "fl", "fi", "fe")) {
        reader->file = read_name(reader, FILES, value);
    } else if (is_one_of(key, "cfi", "cfl", "jfi")) {
        read_name(reader, FILES, value);
    } else if (is_one_of(key, "ob", "cob", NULL)) {
        *(*key == 'c' ? &reader->called_object : &reader->object) =
            read_name(reader, OBJECTS, value);
    } else if (is_one_of(key, "fn", "cfn", NULL)) {
        *(*key == 'c' ? &reader->called_function : &reader->function) =
            read_name(reader, FUNCTIONS, value);
    } else if (is_one_of(key, "jfn", "frfn", NULL)) {
        read_name(reader, FUNCTIONS, value);
    } else if (g_str_equal(key, "calls")) {
        g_strchug(value);
        expect(reader, import_number(&value, &reader->calls), "the number of calls is missing");
        expect(reader, reader->called_function, "no `cfn=` line says what is called");
        reader->calls =
            MAX(1, reader->calls); /* a call that was pending when the part began has 0 */
    } else {
        expect(reader, is_one_of(key, "jump", "jcnd", "rec"),
               "this is no line of a Callgrind file");
    }
}

static void read_events(Callgrind *reader, char *const *events)
{
    Import *import = reader->import;
    reader->has_events = true;
    reader->column = SIZE_MAX;
    for (size_t column = 0; events[column]; column++) {
        if (!import_wants(import, events[column]))
            continue;
        reader->column = column;
        bool is_instructions = g_str_equal(events[column], "Ir");
        import->run.cost_unit = is_instructions ? COST_INSTRUCTIONS : COST_EVENTS;
        import->run.event = is_instructions ? NULL : profile_text(import->profile, events[column]);
    }
}

static void read_header(Callgrind *reader, const char *key, char *value)
{
    g_auto(GStrv) words = g_regex_split_simple("\\s+", g_strchug(value), G_REGEX_RAW, 0);
    uint64_t total;
    if (g_str_equal(key, "events")) {
        read_events(reader, words);
    } else if (g_str_equal(key, "positions")) {
        reader->positions = reader->line_position = MIN(g_strv_length(words), MOST_POSITIONS);
        for (size_t i = 0; i < reader->positions; i++)
            reader->line_position = g_str_equal(words[i], "line") ? i : reader->line_position;
    } else if (g_str_equal(key, "cmd")) {
        reader->import->run.command = profile_text(reader->import->profile, value);
    } else if (g_str_equal(key, "creator")) {
        reader->needs_totals = g_str_has_prefix(value, "callgrind");
    } else if (g_str_equal(key,
                           "desc")) { /* only Cachegrind, which ends with a summary, begins so */
        reader->needs_totals |=
            !reader->import->run.command && !reader->has_events && !reader->has_version;
    } else if (g_str_equal(key, "version")) {
        reader->has_version = true;
    } else if (g_str_equal(key, "totals") ||
               (g_str_equal(key, "summary") && reader->part_cost && !reader->has_version)) {
        expect(reader,
               read_amount(reader, value, &total) &&
                   (total == reader->part_cost || total == reader->cost),
               "the total is not the sum of the costs: lines were lost or changed");
        reader->part_cost = 0;
    }
}

static void read_line(Callgrind *reader, char *line)
{
    size_t length = strspn(line, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ");
    char sign = line[length];
    if (!length) {
        read_cost(reader, line);
        return;
    }
    expect(reader, !reader->calls, "the cost of a call must follow its `calls=` line");
    if (!expect(reader, sign == '=' || sign == ':', "this is no line of a Callgrind file"))
        return;
    g_autofree char *key = g_ascii_strdown(line, (gssize)length);
    (sign == '=' ? read_specification : read_header)(reader, key, line + length + 1);
}

void import_callgrind(Import *import)
{
    Callgrind reader = {import, .tallies.key_words = 1, .positions = 1};
    for (size_t kind = 0; kind < NAME_KINDS; kind++)
        reader.names[kind] = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    do {
        if (*g_strchug(import->line) && *import->line != '#')
            read_line(&reader, import->line);
    } while (import_next(import));
    expect(&reader, !reader.calls && !(reader.needs_totals && reader.part_cost),
           "the file ends before its `totals:` or `summary:` line: it was cut short");
    uint64_t calls = 0;
    INDEX_EACH (Tally, tally, reader.tallies) {
        uint64_t all = CLAMP(tally->all, tally->self, reader.cost);
        expect(&reader, !__builtin_add_overflow(calls, MAX(1, tally->calls), &calls),
               "the calls add up to more than the limit of 64 bits");
        tuples_add(&tally->routine->tuples, &(Tuple){.calls = MAX(1, tally->calls),
                                                     .max = all,
                                                     .sum = all,
                                                     .real_sum = all,
                                                     .self_sum = tally->self,
                                                     .self_max = tally->self});
    }
    for (size_t kind = 0; kind < NAME_KINDS; kind++)
        g_hash_table_unref(reader.names[kind]);
    index_free(&reader.tallies);
    arena_free(&reader.arena);
}
