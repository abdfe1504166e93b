/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "render/verdicts/story.h"

#include "analysis/findings/blame.h"
#include "analysis/growth/measures.h"
#include "analysis/names/users_code.h"
#include "render/formats/text.h"
#include "render/verdicts/script_story.h"
#include "render/verdicts/sweep_story.h"
#include "render/verdicts/whereabouts.h"

#include <math.h>

enum { LEAST_CELLS_TO_MENTION = 32 };
enum {
    INNER_ROUNDS = 8
}; /* for each of the outer loop's; a script's loop with fewer is not the scan */

/* The sentences of a finding, and the texts made for them, which are freed together. */
typedef struct {
    const Findings *findings;
    const Finding *finding;
    GStrvBuilder *lines;
    GPtrArray *scraps;
} Story;

static const char *scrap(const Story *story, char *text)
{
    g_ptr_array_add(story->scraps, text);
    return text;
}

G_GNUC_PRINTF(2, 3) static void say(const Story *story, const char *pattern, ...)
{
    va_list arguments;
    va_start(arguments, pattern);
    g_strv_builder_add(story->lines, scrap(story, g_strdup_vprintf(pattern, arguments)));
    va_end(arguments);
}

static const char *named(const Story *story, const char *name)
{
    return scrap(story, name_bare(name));
}

static const char *as_called(const Story *story, const Routine *routine)
{
    return scrap(story, name_in_a_sentence(routine));
}

static const char *counted(const Story *story, double count)
{
    return scrap(story, text_count(count));
}

static const char *in_bytes(const Story *story, double cells)
{
    return scrap(story, text_bytes(cells * story->findings->profile->run.resolution));
}

/* " at loader.c:41", or "". */
static const char *at_place(const Story *story, const Place *place)
{
    g_autofree char *where = text_place(place_for_user(place));
    return scrap(story, g_strconcat(where ? " at " : "", where, NULL));
}

static void say_headline(const Story *story)
{
    static const char *const words[GROWTH_CLASSES] = {[GROWTH_N_1_5] = "n^1.5",
                                                      [GROWTH_QUADRATIC] = "quadratic",
                                                      [GROWTH_CUBIC] = "cubic",
                                                      [GROWTH_EXPONENTIAL] = "exponential"};
    const Finding *finding = story->finding;
    const Growth *growth = &finding->growth;
    const Routine *owner = blamed_routine(finding);
    const Place *place = blamed_place(finding);
    g_autoptr(GString) line = g_string_new(scrap(story, text_place(place)));
    g_string_append(line, place ? ", in " : "In ");
    if (place && place->function)
        g_string_append_printf(line, "%s (inlined into %s)", named(story, place->function),
                               named(story, owner->name));
    else
        g_string_append(line, named(story, owner->name));
    if (owner->kind == ROUTINE_LIBRARY && !owner->form &&
        !g_str_has_prefix(owner->name, owner->object))
        g_string_append_printf(line, " of %s", owner->object);
    const Run *run = &finding->profile->run;
    bool is_usual = run->cost_unit <= COST_BLOCKS;
    say(story, "%s: %s%s%s%s%s%s, %s of %s", line->str, finding->doubt ? "perhaps " : "",
        words[growth->fits[0].class], growth->count > 1 ? " or " : "",
        growth->count > 1 ? words[growth->fits[1].class] : "", is_usual ? "" : " in ",
        is_usual ? "" : text_cost_unit(run), scrap(story, text_share(finding->share)),
        scrap(story, whole_of_finding(story->findings, finding)));
}

static void say_calls(const Story *story, const char *ending)
{
    const Edge *edge = story->finding->edge;
    if (repeats_a_line(story->finding))
        say(story, "%s%s.", scrap(story, line_repeats_clause(story->finding)), ending);
    else
        say(story, "%s calls %s %s times%s.", named(story, edge->caller->name),
            as_called(story, edge->callee), counted(story, (double)edge->totals.calls), ending);
}

static void say_repeats(const Story *story)
{
    const Finding *finding = story->finding;
    double most = (double)finding->edge->totals.size_max;
    const char *size =
        in_bytes(story, finding->doubt == DOUBT_LEVEL ? fmin(finding->cells, most) : most);
    const char *pattern = ", and each %s rereads more of the same data, up to %s";
    if (finding->doubt == DOUBT_LEVEL)
        pattern = ", and each %s rereads about %s of the same data";
    else if (finding->kind == FINDING_RESCAN)
        pattern = repeats_a_line(finding)
                      ? ", and each %s rereads up to %s: about as many items"
                      : ", and each %s rereads up to %s: as many items as there are calls";
    else if (finding->trend == TREND_FALLING)
        pattern = ", and each %s rereads the rest of %s of data";
    if (finding->kind != FINDING_RAMP && !run_has_sizes(&finding->profile->run))
        say_calls(story, ", and each takes about as many steps");
    else if (finding->kind == FINDING_RAMP &&
             (finding->cells < LEAST_CELLS_TO_MENTION ||
              (repeats_a_line(finding) && most < LEAST_CELLS_TO_MENTION)))
        say_calls(story, repeats_a_line(finding)
                             ? ", and it costs more as they go on"
                             : ", and the cost of a call grows with the number of calls");
    else
        say_calls(story,
                  scrap(story, g_strdup_printf(
                                   pattern, repeats_a_line(finding) ? "time it" : "call", size)));
}

static void say_loops(const Story *story)
{
    static const char *const trends[] = {
        [TREND_LEVEL] = "is about as long as the outer one",
        [TREND_RISING] = "gets longer each time",
        [TREND_FALLING] = "goes over all that is left each time",
    };
    const Finding *finding = story->finding;
    const Routine *owner = finding_owner(finding);
    const char *rounds =
        counted(story, finding->outer ? pooled_rounds(owner, finding->outer) : finding->executions);
    if (finding->doubt == DOUBT_LEVEL && run_has_sizes(&finding->profile->run))
        say(story, "A loop runs %s times, and each round rereads about %s of the same data.",
            rounds, in_bytes(story, finding->cells));
    else if (finding->inner && !(owner->form && pooled_rounds(owner, finding->inner) <
                                                    INNER_ROUNDS * finding->executions))
        say(story, "A loop runs %s times, and a loop inside it %s: %s steps in all.", rounds,
            trends[finding->trend], counted(story, pooled_rounds(owner, finding->inner)));
    else
        say(story, "A loop runs %s times, and the work inside it %s.", rounds,
            trends[finding->trend]);
    if (finding->edge && !(repeats_a_line(finding) && finding_repeats(finding) == 1))
        say_calls(story, " on the way");
}

static void say_curve(const Story *story)
{
    const Finding *finding = story->finding;
    const Growth *growth = &finding->growth;
    const Fit *fit = &growth->fits[0];
    const char *unit = text_cost_unit(&story->findings->profile->run);
    double middle = round(growth->max_size / 2);
    if (finding->doubt == DOUBT_RECURSION) {
        say(story, "%s is called %s times in a recursion that reads only %s.",
            named(story, finding->measured->name), counted(story, finding->executions),
            in_bytes(story, finding->cells));
        return;
    }
    say(story, "A call of %s costs about %s %s when it reads %s, and %s when it reads %s.",
        named(story, finding->measured->name), counted(story, fit_cost(fit, middle)), unit,
        in_bytes(story, middle), counted(story, fit_cost(fit, growth->max_size)),
        in_bytes(story, growth->max_size));
    if (finding->edge)
        say_calls(story, " in all");
}

static void say_workload(const Story *story)
{
    add_sweep_evidence(story->lines, story->finding);
}

/* The way on to the scan, and the way in from the user's code. */
static void say_path(const Story *story)
{
    const Finding *finding = story->finding;
    if (is_in_script(finding_owner(finding))) {
        add_script_landing(story->lines, finding);
        return;
    }
    const Edge *in = finding->entry_edge, *out = finding->scan_edge;
    const char *scan = named(story, finding->routine->name);
    bool goes_on = finding->edge && finding->routine != finding->caller;
    if (out && out != finding->edge)
        say(story, "The cost lands where %s calls %s%s.", scan, as_called(story, out->callee),
            at_place(story, finding->scan_place));
    else if (goes_on && !out && finding->scan_place)
        say(story, "The cost lands in %s%s.", scan, at_place(story, finding->scan_place));
    else if (goes_on && !g_str_equal(as_called(story, finding->edge->callee), scan))
        say(story, "The cost lands in %s.", scan);
    if (in)
        say(story, "%s gets there where %s calls %s%s.",
            is_distributed(in->caller) ? in->caller->object : "Your code",
            named(story, in->caller->name), as_called(story, in->callee),
            at_place(story, in->place));
}

static void say_other_call(const Story *story)
{
    const Finding *finding = story->finding;
    const Edge *edge = finding->other_edge;
    if (edge)
        say(story, "About %s of this cost is in the same loop's call of %s%s.",
            scrap(story, text_share(fmin(1, finding->other_cost / finding->cost))),
            as_called(story, edge->callee), at_place(story, edge->place));
}

static void say_outlook(const Story *story)
{
    static const char *const factors[GROWTH_CLASSES] = {
        [GROWTH_N_1_5] = "30", [GROWTH_QUADRATIC] = "100", [GROWTH_CUBIC] = "1,000"};
    const Finding *finding = story->finding;
    const Fit *fit = &finding->growth.fits[0];
    const char *what = finding->sweep ? workload_word(finding) : "the input";
    bool is_coincidence = finding->kind == FINDING_RESCAN ||
                          (finding->kind == FINDING_LOOP && finding->trend == TREND_LEVEL);
    if (fit->class == GROWTH_EXPONENTIAL && fit->base > 1)
        say(story, "The cost doubles each time %s grows by %s%s.", what,
            scrap(story, text_number(1 / log2(fit->base), 2)),
            story->findings->sweep ? "" : " cells");
    else if (fit->class == GROWTH_EXPONENTIAL)
        say(story, "A slightly larger %s will multiply the cost again.",
            what + (g_str_has_prefix(what, "the ") ? sizeof "the" : 0));
    else if (is_coincidence)
        say(story, "If both grow with the input, ten times the input costs about %s times as much.",
            factors[fit->class]);
    else
        say(story, "At ten times %s, expect about %s times the cost.", what, factors[fit->class]);
}

static const struct {
    const char *name, *sentence;
} doubts[] = {
    [DOUBT_SMALL] = {"small", "It is still a small part of the run."},
    [DOUBT_BRIEF] = {"brief", "It went on for too few items to be sure."},
    [DOUBT_MILD] = {"mild",
                    "It grows too slowly to tell from a table or a window that is filling."},
    [DOUBT_BOUNDED] = {"bounded", "It starts over or levels off, so it may have a limit."},
    [DOUBT_RECURSION] = {"recursion", "That is exponential if its depth grows with the input."},
    [DOUBT_TRACING] = {"tracing", "The interpreter may copy it only because it is traced."},
    [DOUBT_LEVEL] = {"rereading", "That is quadratic if the data grows with the input too."},
};

/* Windows, caches and tables are commonly limited to a thousand items or so, and until they are
 * full nothing tells them from a list that grows for ever. */
static void say_doubt(const Story *story)
{
    enum { COMMON_LIMIT = 1024 };
    const Finding *finding = story->finding;
    if (finding->doubt)
        say(story, "%s", doubt_sentence(finding));
    else if (finding->kind < FINDING_CURVE && finding->items <= COMMON_LIMIT &&
             finding->growth.fits[0].class <= GROWTH_QUADRATIC)
        say(story, "A loop this short may be filling a window or a table of fixed size; a larger "
                   "input or aprof sweep will tell.");
}

char *shape_sentence(const char *shape, const char *sample)
{
    return g_strdup_printf("The shape is %s of %s.", shape, sample);
}

static void say_shape(const Story *story)
{
    const InputShape *shape = &story->finding->profile->run.shape;
    if (shape->text)
        say(story, "%s", scrap(story, shape_sentence(shape->text, shape->sample)));
    if (shape->timing)
        say(story, "%s", shape->timing);
}

char *way_to_lines(const Run *run, const Routine *routine)
{
    if (is_in_script(routine))
        return NULL;
    if (run->is_imported)
        return g_strdup("The imported file gives no line for it.");
    if (routine->kind == ROUTINE_UNKNOWN)
        return g_strdup("A version 6 profile has no source lines; aprof run makes one that has.");
    if (is_distributed(routine))
        return g_strdup_printf("To see the file and line, install the debug package for %s (on "
                               "Debian, find-dbgsym-packages names it).",
                               routine->path);
    if (routine->mangled && g_regex_match_simple("^_R|17h[0-9a-f]{16}E", routine->mangled, 0, 0))
        return g_strdup("Build it with -g, or in cargo with CARGO_PROFILE_RELEASE_DEBUG=true, to "
                        "see the file and line.");
    return g_strdup_printf("Build %s with -g to see the file and line.",
                           routine->kind == ROUTINE_LIBRARY ? routine->object : "its source");
}

GStrv finding_lines(const Findings *all, const Finding *finding)
{
    const Findings around = findings_around(all, finding), *findings = &around;
    static void (*const evidence[])(const Story *) = {[FINDING_RAMP] = say_repeats,
                                                      [FINDING_RESCAN] = say_repeats,
                                                      [FINDING_LOOP] = say_loops,
                                                      [FINDING_CURVE] = say_curve,
                                                      [FINDING_WORKLOAD] = say_workload};
    g_autoptr(GStrvBuilder) lines = g_strv_builder_new();
    g_autoptr(GPtrArray) scraps = g_ptr_array_new_with_free_func(g_free);
    const Story story = {findings, finding, lines, scraps};
    say_headline(&story);
    add_library_loop(lines, finding);
    evidence[finding->kind](&story);
    say_path(&story);
    say_other_call(&story);
    if (!finding->doubt)
        say_outlook(&story);
    if (finding->sweep)
        add_sweep_outlook(lines, finding);
    say_doubt(&story);
    g_autofree char *advice =
        blamed_place(finding) ? NULL : way_to_lines(&finding->profile->run, finding_owner(finding));
    if (advice)
        say(&story, "%s", advice);
    add_whereabouts(lines, findings, finding);
    say_shape(&story);
    return g_strv_builder_end(lines);
}

const char *doubt_name(Doubt doubt)
{
    return doubts[doubt].name;
}

const char *doubt_sentence(const Finding *lead)
{
    return lead->doubt == DOUBT_LEVEL && !run_has_sizes(&lead->profile->run)
               ? "Without input sizes, that cannot be told from one pass over a square table."
               : doubts[lead->doubt].sentence;
}
