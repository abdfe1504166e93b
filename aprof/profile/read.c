/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The reader of format versions 6 and 7: the run's description, and the file as a whole. */
#include "profile/parts.h"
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

static void read_run(Reader *r, char tag)
{
    Scanner *in = &r->in;
    Run *run = &r->run;
    scan_expect(in, !r->profile, "this record belongs before the first routine");
    uint32_t bit = 1U << (tag - 'a');
    scan_expect(in, !(r->described & bit), "an earlier record already says this of the run");
    r->described |= bit;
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
    if (r->profile)
        return;
    r->profile = r->choose(r->user, &r->run);
    scan_expect(&r->in, !profile_add_run(r->profile, &r->run),
                "this profile measures something else than the others");
}

/* The lines of a part's profile, without their `y`. They are handed on one at a time, so that the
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

static const char *const part_kinds[] = {"process", "call", NULL};

/* Any other word makes it an unknown record; but a part's own lines must not lose their head. */
static bool starts_a_part(const Scanner *in)
{
    Scanner ahead = {.at = in->at};
    scan_choice(&ahead, part_kinds, "unknown");
    return !ahead.cause || scan_tag(&(Scanner){.at = in->at}) == 'v';
}

static void read_part(Reader *r)
{
    Scanner *in = &r->in;
    scan_expect(in, !r->is_of_part, "a part has no parts of its own");
    bool is_call = scan_choice(in, part_kinds, "a part begins with `y process` or `y call`");
    uint64_t cost = scan_number(in);
    Part part = {.call = is_call ? scan_number(in) : 0};
    part.routine = is_call ? profile_text(r->profile, scan_quoted(in)) : NULL;
    scan_expect(in, !is_call || part.call, "calls are numbered from 1");
    if (!scan_end(in))
        return;
    Profile *own = part.profile = profile_new();
    ReadError error;
    bool is_read = read_whole((Reader){.in = {.read = read_nested, .source = &(Nested){.in = in}},
                                       .choose = always,
                                       .user = own,
                                       .is_of_part = true},
                              &error);
    scan_expect(in, is_read, error.cause);
    size_t known = r->profile->routines.count;
    for (size_t i = 0; is_read && i < own->routines.count; i++) {
        const Routine *routine = own->routines.at[i];
        profile_routine(r->profile, routine->name, routine->path, routine->offset);
    }
    scan_expect(in, r->profile->routines.count == known,
                "a part has a routine that the whole lacks");
    if (!scan_expect(in, own->cost_read <= cost, "a part costs less than its routines do")) {
        profile_free(own);
        return;
    }
    own->omitted_cost = cost - own->cost_read;
    profile_normalize(own);
    profile_add_part(r->profile, part);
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
        (r->version != 6 && (is_one_of(tag, "njlosgwzbh") || (tag == 'y' && starts_a_part(in))));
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
        add_run(r);
        read_part(r);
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
    r.run = (Run){COST_BLOCKS, METRIC_RMS, .resolution = 4, .program = "", .command = ""};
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
