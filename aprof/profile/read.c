/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The reader of format versions 6 and 7: the file as a whole, and the profiles inside it. */
#include "profile/measures.h"
#include "profile/parts.h"
#include "profile/pool.h"
#include "profile/records.h"

/* Version 6 has no end mark, and its total includes a little start-up code that no tuple lists. So
 * the only sign of a cut is that over a tenth of the total is missing. */
enum { UNLISTED_PART = 10 };

/* With carriage returns alone, the whole file is its first line. */
static bool has_bare_carriage_return(const char *line)
{
    while (*line && *line != '\r')
        line++;
    return *line;
}

static void read_version(Reader *r)
{
    scan_expect(&r->in, !r->version, "a second profile starts here; pool files with aprof merge");
    r->version = scan_number(&r->in);
    r->in.escapes = r->version >= 7;
    scan_expect(&r->in, r->version <= FORMAT_VERSION,
                "the format is newer than version 7; it takes a newer aprof to read it");
    scan_expect(&r->in, r->version >= FORMAT_OLDEST_VERSION,
                "this format, older than version 6, was written by the original aprof before its "
                "release 0.1.2; profile the program again");
}

static void add_run(Reader *r)
{
    if (r->profile)
        return;
    const Run *run = &r->run;
    scan_expect(&r->in, r->is_of_measure == (run->cost_unit >= (CostUnit)FIRST_MEASURE),
                "this cost unit belongs to a measure, and no other does");
    scan_expect(&r->in, (run->cost_unit == COST_EVENTS) == (run->event != NULL),
                "`m events` and a `y event` record go together");
    r->profile = r->choose(r->user, run);
    scan_expect(&r->in, !profile_add_run(r->profile, &r->run),
                "this profile measures something else than the others");
}

/* The lines of an inner profile, without their `y`. They are handed on one at a time, so that the
 * file's own scanner is at the line of any fault. */
typedef struct {
    Scanner *in;
    bool is_in_line, is_last;
} Nested;

static long read_nested(void *source, char *buffer, size_t room)
{
    Nested *nested = source;
    Scanner *in = nested->in;
    while (!nested->is_in_line) {
        if (nested->is_last || !scan_line(in))
            return 0;
        char tag = scan_tag(in);
        nested->is_in_line = tag == 'y';
        nested->is_last =
            tag && tag != 'c' && (tag != 'y' || scan_tag(&(Scanner){.at = in->at}) == 'z');
    }
    size_t count = 0;
    while (count < room && *in->at)
        buffer[count++] = *in->at++;
    nested->is_in_line = count == room;
    if (!nested->is_in_line)
        buffer[count++] = '\n';
    return (long)count;
}

static bool read_whole(Reader r, ReadError *error);

static Profile *always(void *profile, const Run *run)
{
    (void)run;
    return profile;
}

static const char *const keywords[] = {"process", "call",   "measure",  "event", "param",
                                       "ranks",   "native", "imported", "cpu",   "shape",
                                       "script",  "build",  "code",     NULL};

/* Any other word makes it an unknown record; but a part's own lines must not lose their head. */
static bool has_keyword(const Scanner *in)
{
    Scanner ahead = {.at = in->at};
    scan_choice(&ahead, keywords, "unknown");
    return !ahead.cause || scan_tag(&(Scanner){.at = in->at}) == 'v';
}

/* Returns it normalized, or NULL after a failure. */
static Profile *read_inner(Reader *r, uint64_t cost, bool is_a_measure)
{
    Scanner *in = &r->in;
    scan_expect(in, !r->is_of_part && !r->is_of_measure, "a part or a measure has none of its own");
    if (!scan_end(in))
        return NULL;
    Profile *own = profile_new();
    ReadError error;
    bool is_read = read_whole((Reader){.in = {.read = read_nested, .source = &(Nested){.in = in}},
                                       .choose = always,
                                       .user = own,
                                       .is_of_part = !is_a_measure,
                                       .is_of_measure = is_a_measure},
                              &error);
    scan_expect(in, is_read, error.cause);
    if (!scan_expect(in, own->cost_read <= cost,
                     "a part or a measure costs less than its routines do")) {
        profile_free(own);
        return NULL;
    }
    own->omitted_cost = cost - own->cost_read;
    profile_normalize(own);
    return own;
}

static void read_part(Reader *r, bool is_call)
{
    Scanner *in = &r->in;
    uint64_t cost = scan_number(in);
    Part part = {.call = is_call ? scan_number(in) : 0};
    part.routine = is_call ? profile_text(r->profile, scan_quoted(in)) : NULL;
    scan_expect(in, !is_call || part.call, "calls are numbered from 1");
    part.profile = read_inner(r, cost, false);
    if (!part.profile)
        return;
    size_t known = r->profile->routines.count;
    LIST_EACH (routine, part.profile->routines)
        profile_routine(r->profile, (*routine)->name, (*routine)->path, (*routine)->offset);
    scan_expect(in, r->profile->routines.count == known,
                "a part has a routine that the whole lacks");
    profile_add_part(r->profile, part);
}

static void read_measure(Reader *r)
{
    Scanner *in = &r->in;
    Profile *measure = read_inner(r, scan_number(in), true);
    if (!measure)
        return;
    Run *run = &measure->run;
    scan_expect(in, !(r->measures >> run->cost_unit & 1), "the profile has this measure twice");
    r->measures |= 1U << run->cost_unit;
    /* Its sizes are the run's, so that it pools whenever the run does. */
    run->resolution = r->run.resolution;
    run->metric = run->cost_unit == COST_PEAK ? METRIC_NONE : r->run.metric;

    scan_expect(in, profile_add_measure(r->profile, measure),
                "a measure adds up to more than the limit of 64 bits");
}

static void read_by_keyword(Reader *r)
{
    Keyword keyword =
        scan_choice(&r->in, keywords,
                    "a profile inside this one begins with `y process`, `y call` or `y measure`");
    if (keyword > KEYWORD_MEASURE && !keyword_reader(keyword)) {
        record_describe_further(r, keyword);
        return;
    }
    add_run(r);
    if (keyword_reader(keyword))
        keyword_reader(keyword)(r);
    else if (keyword == KEYWORD_MEASURE)
        read_measure(r);
    else
        read_part(r, keyword == KEYWORD_CALL);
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
    bool known =
        is_one_of(tag, "pqrxuvkemitaf") ||
        (r->version != 6 && (is_one_of(tag, "njlosgwzbh") || (tag == 'y' && has_keyword(in))));
    if (!known ||
        !scan_expect(in, r->version || tag == 'v',
                     "this is not a profile: it does not start with a version, such as `v 7`") ||
        !scan_expect(in, !r->ended || tag == 'v', "a record follows the end mark"))
        return;
    if (r->waiting && tag != 'o')
        record_bind_without_offset(r);
    if (record_reader(tag)) {
        add_run(r);
        record_reader(tag)(r);
    } else if (tag == 'y') {
        read_by_keyword(r);
    } else if (tag == 'v') {
        read_version(r);
    } else if (tag == 'k') {
        r->stated_cost = scan_number(in);
        r->stated_cost_line = in->line;
    } else {
        record_describe_run(r, tag);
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
    scan_expect(&r->in, r->profile, "the file holds no routine; was it cut short?");
    INDEX_EACH (ContextBinding, entry, r->contexts)
        if (!entry->binding.record)
            fail_at(r, entry->first_line, "no `x` record defines this context");
    if (r->version >= 7 && r->stated_cost_line && r->stated_cost != r->self_costs)
        fail_at(r, r->stated_cost_line,
                "the total cost is not the sum of the self costs: tuples were lost or changed");
}

static bool read_whole(Reader r, ReadError *error)
{
    r.run = (Run){COST_BLOCKS, .metric = METRIC_RMS, .resolution = 4, .program = "", .command = ""};
    r.routines.key_words = r.contexts.key_words = r.places.key_words = 1;
    r.namesakes.key_words = 2;
    bool has_records = false;
    while (scan_line(&r.in)) {
        has_records = has_records || scan_more(&r.in);
        scan_expect(&r.in, r.in.line > 1 || !has_bare_carriage_return(r.in.at),
                    "the lines end in a carriage return alone; convert them with tr '\\r' '\\n'");
        read_record(&r);
    }
    if (r.waiting && !r.in.cause)
        record_bind_without_offset(&r);
    check_whole(&r, has_records);
    *error = (ReadError){.line = r.in.line, .cause = r.in.cause};
    if (r.self_costs < r.stated_cost - r.stated_cost / UNLISTED_PART)
        error->doubt = "the tuples hold much less than the total cost; was the file cut short?";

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

bool profile_read_chosen(ChooseProfile choose, void *user, ReadBytes read, void *source,
                         ReadError *error)
{
    return read_whole(
        (Reader){.in = {.read = read, .source = source}, .choose = choose, .user = user}, error);
}

bool profile_read(Profile *profile, ReadBytes read, void *source, ReadError *error)
{
    return profile_read_chosen(always, profile, read, source, error);
}

bool profile_may_replace(ReadBytes read, void *source)
{
    Scanner in = {.read = read, .source = source};
    char tag = 0;
    bool is_empty = true;
    while ((!tag || tag == 'c') && scan_line(&in)) {
        is_empty &= !in.filled;
        tag = scan_tag(&in);
    }
    is_empty &= !in.cause;
    scan_number(&in);
    bool has_version = tag == 'v' && scan_end(&in);
    scan_free(&in);
    return is_empty || has_version;
}
