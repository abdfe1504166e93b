/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/launch/shrink.h"

#include "analysis/inputs/parse.h"
#include "analysis/inputs/thinning.h"
#include "cli/launch/inputs.h"
#include "cli/support/fail.h"
#include "cli/support/output.h"
#include "render/formats/text.h"

enum {
    SMALLEST_PART = 32, /* a range of 16 in bytes, as mild growth needs, even with a fixed part */
    MOST_PATHS_NAMED = 3,
    BYTES_FOR_AN_INSTRUCTION = 1000, /* no program that looks at its input is so quick */
};

/* Groups of one path, such as the rows of each table, are counted together. */
static char *what_is_thinned(const Records *records)
{
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    double counts[MOST_PATHS_NAMED + 1] = {0}; /* the last is for all the others */
    for (uint32_t i = 0; i < records->groups.count; i++) {
        if (!records->groups.at[i].is_thinned)
            continue;
        g_autofree char *path = records_path(records, i);
        unsigned index = paths->len;
        if (!g_ptr_array_find_with_equal_func(paths, path, g_str_equal, &index) &&
            index < MOST_PATHS_NAMED)
            g_ptr_array_add(paths, g_steal_pointer(&path));
        counts[index] += records->groups.at[i].count;
    }
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < COUNT_OF(counts) && counts[i]; i++) {
        g_autofree char *count = text_count(counts[i]);
        const char *path = i < paths->len ? paths->pdata[i] : "other places";
        g_string_append_printf(text, "%s%s %s%s%s", i ? ", " : "", count, records->noun,
                               *path ? " at " : "", path);
    }
    return g_string_free(text, FALSE);
}

/* Returns the smallest part that leaves a record in the largest group. */
static unsigned choose_records(Records *records, const char *file, const char *text, size_t bytes)
{
    Problem problem = parse_records(records, file, text, bytes);
    if (problem.line)
        fail("%s:%zu: %s (a copy that ends in .txt can be thinned by lines)", file, problem.line,
             problem.cause);
    if (problem.cause)
        fail("cannot shrink %s: %s", file, problem.cause);
    uint32_t count = thinning_choose(records);
    if (!count)
        fail("cannot shrink %s: read as %s, it has no %d %s side by side; give a larger file, or "
             "try aprof stretch",
             file, records->format, FEWEST_RECORDS, records->noun);
    unsigned part = SMALLEST_PART;
    while (part > count)
        part /= 2;
    return part;
}

static Trials pieces_of(const Records *records, const char *file, unsigned smallest,
                        Keeping keeping)
{
    Trials trials = {0};
    g_autofree char *scratch = output_scratch_folder();
    for (unsigned part = smallest; part; part /= 2) {
        g_autoptr(GBytes) piece = thinning_cut(records, part, keeping);
        size_t bytes = g_bytes_get_size(piece);
        if (trials.count && bytes == trials.at[trials.count - 1].workload)
            continue;
        Trial trial = {.workload = bytes,
                       .label =
                           part > 1 ? g_strdup_printf("1/%u of %s", part, file) : g_strdup(file),
                       .file = input_write(piece, file, scratch, trials.count),
                       .keeps_output = true};
        LIST_PUSH(trials, trial);
    }
    return trials;
}

static const Trial *whole_of(const Trials *trials)
{
    return &trials->at[trials->count - 1];
}

static bool is_refused(const Trial *trial)
{
    return trial->job.failure && !trial->job.stopped && (trial->job.status || trial->job.signal);
}

/* The largest piece that is refused although the whole is not; or NULL. */
static const Trial *refused_piece(const Trials *trials)
{
    const Trial *refused = NULL;
    LIST_EACH (trial, *trials)
        refused = is_refused(trial) ? trial : refused;
    return refused == whole_of(trials) ? NULL : refused;
}

int shrink_run(Trials *trials, const char *file, const Recipe *recipe, const JobRules *rules)
{
    size_t bytes;
    g_autofree char *text = input_read(file, LARGEST_FILE, &bytes);
    g_auto(Records) records = {0};
    unsigned part = choose_records(&records, file, text, bytes);
    *trials = pieces_of(&records, file, part, KEEP_SPREAD);
    trials_check(trials, recipe);
    g_autofree char *what = what_is_thinned(&records);
    warn("thinning %s as %s, by halves down to 1/%u: %s", file, records.format, part, what);

    int watch = input_watch(whole_of(trials)->file, recipe);
    int interruption = trials_run(trials, recipe, rules);
    if (!input_was_read(watch) && !whole_of(trials)->job.failure)
        input_fail_unread(recipe);
    const Trial *refused = interruption ? NULL : refused_piece(trials);
    Keeping keeping = refused ? KEEP_FIRST : KEEP_SPREAD;
    if (refused) {
        warn("%s refuses %s from all over the file, so now the first ones are kept: it %s",
             recipe->program[0], records.noun, refused->job.failure);
        trials_free(trials);
        *trials = pieces_of(&records, file, part, keeping);
        trials_check(trials, recipe);
        interruption = trials_run(trials, recipe, rules);
    }
    for (; recipe->out_dir && part > 1; part /= 2) {
        g_autoptr(GBytes) piece = thinning_cut(&records, part, keeping);
        g_free(input_keep(piece, file, recipe->out_dir, NULL, g_bytes_get_size(piece)));
    }
    return interruption;
}

void shrink_explain(const Trials *trials, const char *file, const Recipe *recipe,
                    const Sweep *sweep)
{
    const char *program = recipe->program[0];
    const Trial *piece = refused_piece(trials), *whole = whole_of(trials);
    size_t runs = sweep->runs.count;
    if (!runs && is_refused(whole))
        fail("%s refuses %s itself, and every piece of it: it %s. %s", program, file,
             whole->job.failure, INPUT_IS_A_COPY);
    if (piece && runs < SWEEP_FEWEST_RUNS)
        warn("%s refuses the pieces of %s, so give it smaller files of your own with --inputs: it "
             "%s",
             program, file, piece->job.failure);
    if (runs < 2)
        return;
    const SweepRun *first = sweep->runs.at, *last = first + runs - 1;
    if (last->profile->total_cost <
        first->profile->total_cost + (last->workload - first->workload) / BYTES_FOR_AN_INSTRUCTION)
        warn(
            "%s does no more work on the whole of %s than on a piece, so it may ignore most of its "
            "input",
            program, file);
}
