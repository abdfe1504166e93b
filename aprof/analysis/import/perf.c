/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The output of perf script. A sample is a header, with its one frame on the same line or with a
 * line for each frame below it. A frame may be followed by its source line. */
#include "analysis/import/import.h"

#include <string.h>

#define INLINED " (inlined)"

typedef struct {
    StackFrame frame;
    uint64_t address, offset;
    bool has_offset;
} PerfFrame;

typedef struct {
    Import *import;
    Sampler *sampler;
    LIST(PerfFrame) frames; /* of the sample at hand */
    bool is_open, is_wanted;
    uint64_t period;
} Perf;

#define TIME "(?:^|\\s)\\d+\\.\\d+:"
#define EVENT "\\s+([A-Za-z]\\S*):"
/* Without an event, what follows the period is an address and a symbol, or nothing. */
#define PERIOD_AFTER_TIME                                                                          \
    "(\\s+\\d+)(?="                                                                                \
    "\\s+[A-Za-z]\\S*:(?:\\s|$)|\\s+[0-9a-f]+ [^(]|$)"
/* Without a time, only its ten columns tell a period from a thread's number. */
#define WIDE_PERIOD "(?= {5}| {4}\\d{7}| {3}\\d{8}| {2}\\d{9}| \\d{10})( +\\d+)"

/* COMMAND PID [CPU] TIME: PERIOD EVENT: REST, of which the time or the event must be there. */
static const GRegex *header_pattern(void)
{
    static GRegex *pattern;
    if (!pattern)
        pattern = g_regex_new("(?|" TIME "(?:" PERIOD_AFTER_TIME ")?(?:" EVENT ")?|(?:" WIDE_PERIOD
                              ")?" EVENT ")(?:\\s+(.*))?$",
                              G_REGEX_RAW | G_REGEX_OPTIMIZE, 0, NULL);
    return pattern;
}

/* A folded stack ends in its count, and its names may hold anything. */
bool perf_has_header(const char *line)
{
    bool has_count = g_regex_match_simple("\\s\\d+$", line, G_REGEX_RAW, 0);
    return g_regex_match(header_pattern(), line, 0, NULL) &&
           (!has_count || (!strchr(line, ';') && g_regex_match_simple(TIME, line, G_REGEX_RAW, 0)));
}

static bool cut_suffix(char *text, const char *suffix)
{
    bool has_it = g_str_has_suffix(text, suffix);
    if (has_it)
        text[strlen(text) - strlen(suffix)] = '\0';
    return has_it;
}

/* ADDRESS SYMBOL+0xOFFSET (OBJECT) */
static bool read_frame(Perf *perf, char *line)
{
    Profile *profile = perf->import->profile;
    PerfFrame read = {0};
    char *symbol;
    line += strspn(line, " \t");
    read.address = g_ascii_strtoull(line, &symbol, 16);
    if (!g_ascii_isxdigit(*line) || !g_ascii_isspace(*symbol))
        return false;
    read.frame.is_inlined = cut_suffix(symbol, INLINED);
    char *object = strstr(symbol, " (/") ? strstr(symbol, " (/") : strstr(symbol, " ([");
    if (object && !cut_suffix(object, ")"))
        return false;
    if (object) {
        cut_suffix(object, " (deleted)");
        *object = '\0';
    }
    char *plus = g_strrstr(symbol, "+0x");
    read.has_offset = plus;
    if (plus) {
        read.offset = g_ascii_strtoull(plus + 1, NULL, 16);
        *plus = '\0';
    }
    read.frame.name = profile_text(profile, *g_strstrip(symbol) ? symbol : "[unknown]");
    read.frame.object = profile_text(profile, object ? object + strlen(" (") : UNKNOWN_OBJECT);
    LIST_PUSH(perf->frames, read);
    return true;
}

/* FILE:LINE, or where that is not known ??:0 or OBJECT[ADDRESS] */
static bool read_source_line(Perf *perf, char *line)
{
    if (!perf->frames.count || *line != ' ')
        return false;
    StackFrame *frame = &perf->frames.at[perf->frames.count - 1].frame;
    frame->is_inlined |= cut_suffix(line, INLINED);
    char *colon = strrchr(g_strstrip(line), ':'), *at = colon ? colon + 1 : NULL;
    if (!colon || !import_number(&at, &frame->line))
        return g_str_has_suffix(line, "]") || g_str_has_suffix(line, "?");
    *colon = '\0';
    frame->file = frame->line ? profile_text(perf->import->profile, line) : NULL;
    return true;
}

/* The frames of one address: any inlined ones, and the routine. Where perf calls them all inlined,
 * the last is the routine. The object's own debug information knows more, if it is at hand. */
static void add_group(const Perf *perf, StackFrames *stack, const PerfFrame *first,
                      const PerfFrame *last)
{
    CodePoint point = {last->frame.object, last->frame.name, last->address, last->offset,
                       first > perf->frames.at};
    const StackFrames *known =
        last->has_offset ? perf->import->look_up(perf->import->user, &point) : NULL;
    for (size_t i = 0; known && i < known->count; i++)
        LIST_PUSH(*stack, known->at[i]);
    for (; !known && first <= last; first++)
        LIST_PUSH(*stack, first->frame);
    REQUIRE(stack->count);
    StackFrame *routine = &stack->at[stack->count - 1];
    *routine =
        (StackFrame){last->frame.name, last->frame.object, routine->file, .line = routine->line};
}

static void end_sample(Perf *perf)
{
    Import *import = perf->import;
    StackFrames stack = {0};
    const PerfFrame *first = perf->frames.at, *end = first + perf->frames.count;
    for (const PerfFrame *last = first; perf->is_wanted && last < end; last++) {
        if (last->frame.is_inlined && last + 1 < end && last[1].address == last->address)
            continue;
        add_group(perf, &stack, first, last);
        first = last + 1;
    }
    if (perf->is_wanted && !stack.count)
        LIST_PUSH(stack, (StackFrame){"[unknown]", .object = UNKNOWN_OBJECT});
    if (stack.count && !import->cause) {
        import->cause = sampler_add(perf->sampler, &stack, perf->period);
        import->run.samples++;
    }
    LIST_FREE(stack);
    perf->frames.count = 0;
    perf->is_open = perf->is_wanted = false;
}

static bool read_header(Perf *perf, const char *line)
{
    Import *import = perf->import;
    g_autoptr(GMatchInfo) match = NULL;
    if (*line == '\t' || !g_regex_match(header_pattern(), line, 0, &match))
        return false;
    end_sample(perf);
    g_autofree char *period = g_match_info_fetch(match, 1), *event = g_match_info_fetch(match, 2),
                    *rest = g_match_info_fetch(match, 3);
    char *modifiers = event ? strrchr(event, ':') : NULL,
         *digits = period ? g_strchug(period) : NULL;
    if (modifiers && !modifiers[1 + strspn(modifiers + 1, "ukhpPGHSDIW")])
        *modifiers = '\0';
    char *terms = event ? strstr(event, "-clock/") : NULL;
    if (terms)
        terms[strlen("-clock")] = '\0';
    bool has_period = period && *period;
    const char *name = event && *event ? event : has_period ? "events" : "samples";
    perf->period = 1;
    if (has_period && !import_number(&digits, &perf->period))
        import->cause = "the period is past the limit of 64 bits";
    perf->is_open = true;
    perf->is_wanted = import_wants(import, name);
    if (perf->is_wanted && !import->run.event)
        import->run.event = !has_period ? "samples"
                            : g_str_has_suffix(name, "-clock")
                                ? "nanoseconds"
                                : profile_text(import->profile, name);
    if (rest && *rest)
        read_frame(perf, rest);
    return true;
}

static void note_losses(const Import *import, const char *line)
{
    if (strstr(line, "PERF_RECORD_LOST"))
        profile_warn(import->profile,
                     (Warning){WARNING_LIMIT,
                               .text = "perf lost some of its samples, so costs are too low."});
}

void import_perf(Import *import)
{
    Perf perf = {import, .sampler = sampler_new(import->profile)};
    do {
        char *line = import->line;
        if (*line == '#' || strstr(line, "PERF_RECORD_"))
            note_losses(import, line);
        else if (*line && !read_header(&perf, line) &&
                 !(perf.is_open && (read_frame(&perf, line) || read_source_line(&perf, line))))
            import->cause = "this is no sample, frame or source line of perf script; run that with "
                            "its usual fields";
    } while (import_next(import));
    end_sample(&perf);
    LIST_FREE(perf.frames);
    sampler_end(perf.sampler);
}
