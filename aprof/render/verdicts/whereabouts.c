/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "render/verdicts/whereabouts.h"

#include "profile/measures.h"

#include <math.h>
#include <string.h>

enum { LONGEST_IN_HEADLINE = 80, LONGEST_IN_SENTENCE = 400 }; /* characters of a command line */
enum { FIRST_STEPS = 2, LAST_STEPS = 6 };                     /* that a long path is cut to */

/* A test's name may be at either end of its command line. */
static char *without_middle(const char *text, long most)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    long length = g_utf8_strlen(valid, -1);
    if (length <= most)
        return g_steal_pointer(&valid);
    g_autofree char *start = g_utf8_substring(valid, 0, most / 2);
    return g_strconcat(start, "...", g_utf8_offset_to_pointer(valid, length - most / 2), NULL);
}

char *part_name(const Part *part)
{
    if (part->routine) {
        g_autofree char *plain = name_plain(part->routine);
        return without_middle(plain, LONGEST_IN_SENTENCE);
    }
    const Run *run = &part->profile->run;
    size_t folder = *run->program == '/' && g_str_has_prefix(run->command, run->program)
                        ? file_name(run->program) - run->program
                        : 0;
    return without_middle(run->command + folder, LONGEST_IN_HEADLINE);
}

char *whole_of_finding(const Findings *findings, const Finding *finding)
{
    if (!finding->part)
        return g_strdup(findings->sweep ? "the largest run" : "this run");
    g_autofree char *name = part_name(finding->part);
    return g_strconcat(finding->part->routine ? "a call of " : "the process ", name, NULL);
}

static double run_share(const Findings *findings, const Finding *finding)
{
    return fmin(1, finding->run_cost / (double)findings->profile->total_cost);
}

static char *part_sentence(const Findings *findings, const Finding *finding)
{
    const Part *part = finding->part;
    const char *command = part->profile->run.command;
    g_autofree char *share = text_share(run_share(findings, finding));
    g_autofree char *number = text_count((double)part->call);
    g_autofree char *shown = without_middle(command, LONGEST_IN_SENTENCE);
    GString *sentence = g_string_new(NULL);
    bool may_be_more = finding->echoes[COUNT_OF(finding->echoes) - 1].part && *share != '<';
    g_string_printf(sentence, "It is %s%s of the whole run.", may_be_more ? "at least " : "",
                    share);
    if (part->call > 1)
        g_string_append_printf(sentence, " That call was number %s.", number);
    if (!part->routine || !g_str_equal(command, findings->profile->run.command))
        g_string_append_printf(sentence, " The command line was: %s", shown);
    return g_string_free(sentence, FALSE);
}

static char *echo_name(const Echo *echo, const char *own_loop)
{
    g_autofree char *part = part_name(echo->part), *loop = text_place(echo->place);
    g_autofree char *number = text_count((double)echo->part->call);
    GString *name = g_string_new(part);
    if (echo->part->call > 1)
        g_string_append_printf(name, ", call %s", number);
    if (loop && g_strcmp0(loop, own_loop) != 0)
        g_string_append_printf(name, " (by the loop at %s)", loop);
    return g_string_free(name, FALSE);
}

static char *echo_sentence(const Finding *finding)
{
    g_autofree char *own = text_place(finding->place);
    g_autoptr(GHashTable) said = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    GString *sentence = g_string_new(NULL);
    size_t count = 0;
    for (; count < COUNT_OF(finding->echoes) && finding->echoes[count].part; count++) {
        char *name = echo_name(&finding->echoes[count], own);
        if (g_hash_table_add(said, name))
            g_string_append_printf(sentence, "%s%s", count ? "; " : "It also shows in: ", name);
    }
    g_string_append(sentence, count == COUNT_OF(finding->echoes) ? "; and perhaps more." : ".");
    return g_string_free(sentence, FALSE);
}

/* Takes over the path. */
static Steps steps_to_tell(Steps path, size_t fewest)
{
    Steps steps = steps_with_inlined(path);
    size_t count = 0;
    const Step *in_library = steps.at + steps.count; /* a script's way goes on there */
    while (in_library > steps.at && !in_library[-1].is_users)
        in_library--;
    LIST_EACH (step, steps)
        if (step->is_users || (step >= in_library && step->routine->form && step->place))
            steps.at[count++] = *step;
    steps.count = count < fewest ? 0 : count;
    return steps;
}

Way finding_way(const Findings *findings, const Finding *finding, WayKind kind)
{
    if (kind == WAY_TO_LOOP)
        return (Way){"The way there", steps_to_tell(finding_path(findings, finding), 2)};
    return (Way){measure_is_of_usage(finding->profile->run.cost_unit) ? "From there on"
                                                                      : "From there to the scan",
                 steps_to_tell(finding_path_to_scan(findings, finding), 3)};
}

/* Frees the steps. */
static char *way_sentence(Way way)
{
    size_t count = way.steps.count;
    GString *sentence = g_string_append(g_string_new(way.title), ": ");
    for (size_t i = 0; i < count; i++) {
        if (i >= FIRST_STEPS && i + LAST_STEPS < count) {
            g_string_append(sentence, i == FIRST_STEPS ? " > ..." : "");
            continue;
        }
        g_autofree char *name = name_bare(step_function(&way.steps.at[i])),
                        *where = text_place(way.steps.at[i].place);
        g_string_append_printf(sentence, "%s%s", i ? " > " : "", name);
        if (where)
            g_string_append_printf(sentence, " (%s)", where);
    }
    LIST_FREE(way.steps);
    return g_string_free(g_string_append_c(sentence, '.'), !count);
}

void add_whereabouts(GStrvBuilder *sentences, const Findings *findings, const Finding *finding)
{
    char *all[] = {way_sentence(finding_way(findings, finding, WAY_TO_LOOP)),
                   way_sentence(finding_way(findings, finding, WAY_TO_SCAN)),
                   finding->part ? part_sentence(findings, finding) : NULL,
                   finding->echoes->part ? echo_sentence(finding) : NULL};
    for (size_t i = 0; i < COUNT_OF(all); i++) {
        if (all[i])
            g_strv_builder_add(sentences, all[i]);
        g_free(all[i]);
    }
}

static json_t *part_json(const Part *part)
{
    return json_pack("{so so so}", "process", json_text(part ? part->profile->run.command : NULL),
                     "per", json_text(part ? part->routine : NULL), "per_call",
                     part && part->routine ? json_count(part->call) : json_null());
}

json_t *whereabouts_json(const Findings *findings, const Finding *finding)
{
    json_t *echoes = json_array(), *path = json_array();
    for (size_t i = 0; i < COUNT_OF(finding->echoes) && finding->echoes[i].part; i++) {
        json_t *echo = part_json(finding->echoes[i].part);
        json_object_set_new(echo, "location", json_text_take(text_place(finding->echoes[i].place)));
        json_array_append_new(echoes, echo);
    }
    Steps steps = finding_path(findings, finding);
    LIST_EACH (step, steps)
        json_array_append_new(path, json_pack("{so so so}", "routine",
                                              json_text(step->routine->name), "inlined",
                                              json_text(step->place ? step->place->function : NULL),
                                              "location", json_text_take(text_place(step->place))));
    LIST_FREE(steps);
    json_t *members = part_json(finding->part);
    json_object_update_new(members, json_pack("{so so so}", "run_share",
                                              json_figure(run_share(findings, finding)), "also_in",
                                              echoes, "path", path));
    return members;
}
