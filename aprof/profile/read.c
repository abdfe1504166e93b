/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The reader of format versions 6 and 7: the run's description, and the file as a whole. */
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
    r->differs = profile_add_run(r->profile, &r->run);
    scan_expect(&r->in, !r->differs, "this profile measures something else than the others");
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
        is_one_of(tag, "pqrxuvkemitaf") || (r->version != 6 && is_one_of(tag, "njlosgwzbh"));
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

bool profile_read_chosen(ChooseProfile choose, void *user, ReadBytes read, void *source,
                         ReadError *error)
{
    Reader r = {
        .in = {.read = read, .source = source},
        .choose = choose,
        .user = user,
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
        scan_expect(&r.in, r.in.line > 1 || !has_bare_carriage_return(r.in.at),
                    "the lines end in a carriage return alone; convert them with tr '\\r' '\\n'");
        read_record(&r);
    }
    if (r.waiting && !r.in.cause)
        record_bind_without_offset(&r);
    check_whole(&r, has_records);
    *error = (ReadError){.line = r.in.line, .cause = r.in.cause, .differs = r.differs};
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

static Profile *always(void *profile, const Run *run)
{
    (void)run;
    return profile;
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
