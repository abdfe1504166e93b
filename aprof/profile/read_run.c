/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The records that describe a run. */
#include "profile/records.h"

static void expect_to_describe(Reader *r, unsigned bit)
{
    scan_expect(&r->in, !r->profile, "this record belongs before the first routine");
    scan_expect(&r->in, !(r->described >> bit & 1),
                "an earlier record already says this of the run");
    r->described |= (uint64_t)1 << bit;
}

static const char *kept(Reader *r, const char *text)
{
    return arena_copy(&r->arena, text, host_text_length(text) + 1);
}

void record_describe_run(Reader *r, char tag)
{
    Scanner *in = &r->in;
    Run *run = &r->run;
    expect_to_describe(r, tag - 'a');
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
        *(tag == 'a' ? &run->program : &run->command) = kept(r, scan_rest(in));
    }
}

void record_describe_further(Reader *r, Keyword keyword)
{
    enum { LETTERS = 26 };
    Scanner *in = &r->in;
    Run *run = &r->run;
    size_t second = keyword == KEYWORD_PARAM && run->parameters[0].name;
    expect_to_describe(r, LETTERS + 2 * keyword + second);
    if (keyword == KEYWORD_IMPORTED) {
        run->is_imported = true;
    } else if (keyword == KEYWORD_CPU) {
        run->processor = kept(r, scan_quoted(in));
    } else if (keyword == KEYWORD_SHAPE) {
        run->shape.text = kept(r, scan_quoted(in));
        run->shape.sample = kept(r, scan_quoted(in));
        if (scan_more(in)) {
            run->shape.timing = kept(r, scan_quoted(in));
            run->shape.command = kept(r, scan_quoted(in));
            run->shape.levels_off = scan_number(in);
        }
    } else if (keyword == KEYWORD_EVENT) {
        run->event = kept(r, scan_quoted(in));
        run->samples = scan_number(in);
    } else if (keyword == KEYWORD_PARAM) {
        run->parameters[second].name = kept(r, scan_quoted(in));
        run->parameters[second].value = scan_number(in);
        scan_expect(in, run->parameters[second].value, "a parameter's value is 1 or more");
    } else if (keyword == KEYWORD_RANKS) {
        run->ranks = scan_number(in);
        run->rank = scan_number(in);
    } else {
        NativeRuns *native = &run->native;
        native->least = scan_number(in);
        native->median = scan_number(in);
        native->most = scan_number(in);
        native->processor = scan_number(in);
        native->resident = scan_number(in);
        scan_expect(
            in, native->least && native->least <= native->median && native->median <= native->most,
            "the least, median and greatest time contradict each other");
    }
}
