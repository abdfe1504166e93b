/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "render/text/runs.h"

#include "profile/format.h"
#include "render/verdicts/surface.h"

static void append_ranks(GString *line, const Profile *profile)
{
    const Profile *slowest = profile_measure(profile, COST_SLOWEST_RANK);
    if (!slowest)
        return;
    g_autofree char *cost = text_count((double)slowest->total_cost);
    g_string_append_printf(
        line, " in %" G_GUINT64_FORMAT " rank%s; the slowest, rank %" G_GUINT64_FORMAT ", has %s",
        profile->run.ranks, profile->run.ranks == 1 ? "" : "s", slowest->run.rank, cost);
}

static void append_native(GString *line, const NativeRuns *native)
{
    g_autofree char *time = text_seconds((double)native->median * NANOSECOND),
                    *resident = text_bytes((double)native->resident);
    if (native->median)
        g_string_append_printf(line, "; natively %s", time);
    if (native->resident)
        g_string_append_printf(line, " and %s resident", resident);
}

/* The routine that adds most of a product, if the run has one. */
static const Routine *chief_of_product(const Sweep *sweep)
{
    const Profile *largest = sweep->grid.at[sweep->grid.count - 1].profile;
    const Routine *chief = NULL;
    LIST_EACH (routine, largest->routines) {
        uint64_t self = (*routine)->total.self_sum;
        if (self < largest->total_cost / 100 || (chief && self <= chief->total.self_sum))
            continue;
        Surface surface = surface_of(sweep, *routine, COST_SELF);
        for (size_t i = 0; !surface.reason && i < (size_t)FACTORS * FACTORS; i++)
            if (i / FACTORS >= FACTOR_LINEAR && i % FACTORS >= FACTOR_LINEAR &&
                surface_is_led_by(&surface, i / FACTORS, i % FACTORS))
                chief = *routine;
    }
    return chief;
}

static char *growth_sentence(const Sweep *sweep)
{
    Surface surface = surface_of(sweep, NULL, COST_CUMULATIVE);
    g_autofree char *growth = surface_text(&surface, &sweep->grid.at->profile->run);
    if (!growth)
        return g_strdup_printf("How the run grows is not known: %s.", surface.reason);
    const Routine *chief = chief_of_product(sweep);
    g_autofree char *name = chief ? name_bare(chief->name) : NULL;
    return g_strdup_printf("The run grows as %s.%s%s%s", growth,
                           name ? " The parameters multiply most in " : "", name ? name : "",
                           name ? "." : "");
}

GStrv grid_sentences(const Sweep *sweep)
{
    GPtrArray *sentences = g_ptr_array_new();
    for (size_t axis = 0; sweep->grid.count && axis < MOST_PARAMETERS; axis++) {
        Sweep line = sweep_line(sweep, axis);
        if (line.runs.count < SWEEP_FEWEST_RUNS)
            g_ptr_array_add(sentences,
                            g_strdup_printf("Nothing is judged along %s: findings need %d of its "
                                            "values, and there are %zu.",
                                            sweep->grid.at->profile->run.parameters[axis].name,
                                            SWEEP_FEWEST_RUNS, line.runs.count));
        sweep_view_free(&line);
    }
    if (sweep->grid.count)
        g_ptr_array_add(sentences, growth_sentence(sweep));
    g_ptr_array_add(sentences, NULL);
    return (GStrv)g_ptr_array_free(sentences, FALSE);
}

char *run_summary(const Profile *profile)
{
    g_autofree char *cost = text_count((double)profile->total_cost);
    GString *line = g_string_new(cost);
    append_ranks(line, profile);
    append_native(line, &profile->run.native);
    return g_string_free(line, FALSE);
}

void runs_print(FILE *out, Format format, const Sweep *sweep)
{
    SWEEP_EACH (run, sweep) {
        g_autofree char *workload = text_workload(&run->profile->run, workload_of(run).values);
        g_autofree char *summary = run_summary(run->profile);
        line_print(out, format, "  at %s: %s", workload, summary);
    }
    g_auto(GStrv) sentences = grid_sentences(sweep);
    for (char **sentence = sentences; *sentence; sentence++)
        line_print(out, format, "%s", *sentence);
}

void lack_of_measures_print(FILE *out, Format format, const Profile *profile)
{
    if (!profile->run.is_imported && !profile_measure(profile, COST_IO))
        line_print(out, format,
                   "Memory, I/O and system calls are not known: an aprof that did not record them "
                   "made this profile, or a part of it.");
}

void measures_print(FILE *out, Format format, const Profile *profile)
{
    lack_of_measures_print(out, format, profile);
    g_autoptr(GString) totals = g_string_new(NULL);
    for (CostUnit unit = COST_ALLOCATED; unit <= COST_PEAK; unit++) {
        const Profile *measure = unit == COST_CLOCK_READS ? NULL : profile_measure(profile, unit);
        g_autofree char *total =
            measure ? (unit == COST_SYSCALLS ? text_count : text_bytes)((double)measure->total_cost)
                    : NULL;
        if (total)
            g_string_append_printf(totals, "%s%s %s", totals->len ? ", " : "",
                                   format_cost_units[unit], total);
    }
    if (totals->len)
        line_print(out, format, "More, by --measure=NAME: %s.", totals->str);
}

static json_t *measures_json(const Profile *profile)
{
    json_t *totals = json_object();
    for (CostUnit unit = COST_ALLOCATED; unit <= COST_PEAK; unit++) {
        const Profile *measure = profile_measure(profile, unit);
        json_object_set_new(totals, format_cost_units[unit],
                            measure ? json_count(measure->total_cost) : json_null());
    }
    return totals;
}

static json_t *seconds_json(uint64_t nanoseconds)
{
    return json_figure((double)nanoseconds * NANOSECOND);
}

static void add_circumstances(json_t *object, const Profile *profile)
{
    const Run *run = &profile->run;
    const Profile *slowest = profile_measure(profile, COST_SLOWEST_RANK);
    if (run->samples)
        json_object_set_new(object, "samples", json_count(run->samples));
    if (run->native.median)
        json_object_update_new(
            object,
            json_pack("{so so so so so}", "seconds", seconds_json(run->native.median),
                      "seconds_low", seconds_json(run->native.least), "seconds_high",
                      seconds_json(run->native.most), "processor_seconds",
                      seconds_json(run->native.processor), "resident",
                      run->native.resident ? json_count(run->native.resident) : json_null()));
    if (slowest)
        json_object_update_new(object,
                               json_pack("{so s{so so}}", "ranks", json_count(run->ranks),
                                         "slowest_rank", "rank", json_count(slowest->run.rank),
                                         "total_cost", json_count(slowest->total_cost)));
}

void runs_add_to(json_t *object, const Profile *profile, const Sweep *sweep, bool with_measures)
{
    json_object_set_new(object, "measure", json_text(measure_name(&profile->run)));

    if (with_measures)
        json_object_set_new(object, "measures", measures_json(profile));
    if (!sweep) {
        add_circumstances(object, profile);
        return;
    }
    json_t *runs = json_array();
    SWEEP_EACH (run, sweep) {
        json_t *row =
            json_pack("{so so}", "workload", workload_json(&run->profile->run, workload_of(run)),
                      "total_cost", json_count(run->profile->total_cost));
        add_circumstances(row, run->profile);
        json_array_append_new(runs, row);
    }
    json_object_set_new(object, "runs", runs);
    if (!sweep->grid.count)
        return;
    Surface surface = surface_of(sweep, NULL, COST_CUMULATIVE);
    const Run *names = &sweep->grid.at->profile->run;
    json_object_set_new(object, "workload_growth", surface_growth_json(&surface, names));
    json_object_set_new(object, "workload_fit", surface_fit_json(&surface, names));
}
