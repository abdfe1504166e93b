/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analysis/compare/diff.h"

#include "analysis/forecast/surface.h"
#include "analysis/names/matching.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>
#include <string.h>

/* The classes of cheap routines, such as the loader's, flicker with the environment. */
static const double LEAST_CHANGE_SHARE = 0.01;
/* A change of class must show in the ratio of the two costs, from the smallest third of the sizes
 * to the largest. A logarithm beside an equal linear term adds 5% over an eightfold range. */
static const double LEAST_RATIO_RISE = 0.04;
/* Scatter moves the ratio too, but seldom by this many times the error of the fits. */
static const double SCATTERS_IN_A_RISE = 2;
/* This part of that must come after the middle third. A logarithm has nearly half there. */
static const double LATE_PART_OF_RISE = 0.33;
/* Over a narrower range of shared sizes, a logarithm is too small to see. */
static const double LEAST_SHARED_RANGE = 3;
/* A formula with less error than this may stand in for points that its version did not see. It
 * drifts there, so where the smaller sizes end, the costs must be this many times apart. */
static const double EXACT_ERROR = 0.01, LEAST_UNSHARED_RATIO = 2;

const char *const diff_method_names[] = {"delta", "ratio", "weighted", NULL};
const char *const growth_change_names[] = {[CHANGE_BETTER] = "better", [CHANGE_WORSE] = "worse"};
const char *const quantity_names[] = {"self",         "cost",         "calls", "size",
                                      "thread-input", "kernel-input", NULL};

typedef struct {
    Diff *diff;
    Matching *matching;
    GHashTable *chosen_keys; /* NULL if all are chosen */
    GHashTable *rows;        /* by key */
} Builder;

static DiffRow *row_new(const Diff *diff)
{
    size_t count = diff->versions->count;
    DiffRow *row = g_malloc0(sizeof *row + count * sizeof(Sample));
    row->old = &row->samples[0];
    row->new = &row->samples[count - 1];
    return row;
}

static void row_free(void *row)
{
    g_free(((DiffRow *)row)->name);
    g_free(((DiffRow *)row)->key);
    g_free(row);
}

/* Takes `name`, so that a row is named as in the latest version that has it. */
static DiffRow *row_of(Builder *builder, const char *key, char *name)
{
    DiffRow *row = g_hash_table_lookup(builder->rows, key);
    if (!row) {
        row = row_new(builder->diff);
        row->key = g_strdup(key);
        g_hash_table_insert(builder->rows, row->key, row);
        g_ptr_array_add(builder->diff->rows, row);
    }
    g_free(row->name);
    row->name = name;
    return row;
}

static DiffRow *row_of_routine(Builder *builder, const Profile *profile, const Routine *routine)
{
    g_autofree char *key = matching_routine_key(builder->matching, profile, routine);
    return row_of(builder, key, matching_routine_name(builder->matching, profile, routine));
}

static uint64_t amount_of(const Routine *routine, Quantity quantity)
{
    const Tuple *total = &routine->total;
    const uint64_t amounts[] = {[QUANTITY_SELF] = total->self_sum,
                                [QUANTITY_COST] = total->real_sum,
                                [QUANTITY_CALLS] = total->calls,
                                [QUANTITY_SIZE] = total->size,
                                [QUANTITY_THREAD_INPUT] = total->self_input.thread,
                                [QUANTITY_KERNEL_INPUT] = total->self_input.kernel};
    return amounts[quantity];
}

static void add_amount(Sample *sample, Quantity quantity, uint64_t amount)
{
    uint64_t *sum = &sample->amounts[quantity];
    *sum = quantity == QUANTITY_SIZE ? MAX(*sum, amount) : add_capped(*sum, amount);
}

/* When `f` calls its clone, that cost is already in f's; and `f.part.0` only continues a call. */
static uint64_t counted_by_clones(GHashTable *row_by_routine, const Routine *routine,
                                  Quantity quantity)
{
    uint64_t counted = 0;
    if (quantity != QUANTITY_COST && quantity != QUANTITY_CALLS)
        return counted;
    LIST_EACH (each, routine->callers) {
        const Edge *edge = *each;
        if (edge->caller == routine || g_hash_table_lookup(row_by_routine, edge->caller) !=
                                           g_hash_table_lookup(row_by_routine, routine))
            continue;
        if (quantity == QUANTITY_COST)
            counted = add_capped(counted, edge->totals.cost);
        else if (strstr(routine->name, ".part."))
            counted = add_capped(counted, edge->totals.calls);
    }
    return counted;
}

static void add_routines(Builder *builder, size_t version, const GPtrArray *routines)
{
    const Profile *profile = builder->diff->versions->at[version].profile;
    g_autoptr(GHashTable) row_by_routine = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < routines->len; i++) {
        Routine *routine = routines->pdata[i];
        g_hash_table_insert(row_by_routine, routine, row_of_routine(builder, profile, routine));
    }
    for (size_t i = 0; i < routines->len; i++) {
        const Routine *routine = routines->pdata[i];
        DiffRow *row = g_hash_table_lookup(row_by_routine, routine);
        Sample *sample = &row->samples[version];
        for (Quantity quantity = 0; quantity < QUANTITIES; quantity++) {
            uint64_t amount = amount_of(routine, quantity);
            uint64_t counted = counted_by_clones(row_by_routine, routine, quantity);
            add_amount(sample, quantity, amount - MIN(amount, counted));
        }
        /* Clones may also reach each other through a third routine, which counts a cost twice. */
        sample->amounts[QUANTITY_COST] = MIN(sample->amounts[QUANTITY_COST], profile->total_cost);
        if (!sample->routine || routine_costlier_first(&routine, &sample->routine) < 0) {
            sample->routine = routine;
            sample->place = routine_home(routine);
        }
    }
}

static DiffRow *row_of_part(Builder *builder, const Profile *profile, const Portion *part)
{
    Grouping by = builder->diff->options.by;
    if (by != BY_FILE && !part->place && routine_is_nameless(part->routine))
        return row_of_routine(builder, profile, part->routine);
    if (by == BY_INLINED || (by == BY_LINE && !part->place)) {
        g_autofree char *name = name_across_builds(part->name);
        return row_of(builder, name, g_strdup(name));
    }
    g_autofree char *file = part->place ? matching_file_key(builder->matching, part->place)
                                        : matching_object_key(profile, part->routine);
    g_autofree char *line =
        by == BY_LINE ? g_strdup_printf("%s:%" G_GUINT64_FORMAT, file, part->place->line) : NULL;
    return row_of(builder, line ? line : file, g_strdup(part->name));
}

static void add_parts(Builder *builder, size_t version, const GPtrArray *routines)
{
    const Profile *profile = builder->diff->versions->at[version].profile;
    g_autoptr(GPtrArray) parts = breakdown(profile, routines, builder->diff->options.by);
    for (size_t i = 0; i < parts->len; i++) {
        const Portion *part = parts->pdata[i];
        Sample *sample = &row_of_part(builder, profile, part)->samples[version];
        add_amount(sample, QUANTITY_SELF, part->cost);
        if (!sample->routine) { /* the costliest part comes first */
            sample->routine = part->routine;
            sample->place = part->place;
        }
    }
}

static void add_version(Builder *builder, size_t version)
{
    Diff *diff = builder->diff;
    const Profile *profile = diff->versions->at[version].profile;
    g_autoptr(GPtrArray) routines = g_ptr_array_new();
    LIST_EACH (routine, profile->routines) {
        for (Quantity quantity = 0; quantity < QUANTITIES; quantity++)
            add_amount(&diff->total->samples[version], quantity,
                       amount_of(*routine, quantity == QUANTITY_COST ? QUANTITY_SELF : quantity));
        g_autofree char *key = builder->chosen_keys
                                   ? matching_routine_key(builder->matching, profile, *routine)
                                   : NULL;
        if (!key || g_hash_table_contains(builder->chosen_keys, key)) {
            g_ptr_array_add(routines, *routine);
            g_hash_table_add(diff->routines, *routine);
        }
    }
    (diff->options.by == BY_ROUTINE ? add_routines : add_parts)(builder, version, routines);
}

/* Choosing a routine in one version chooses its clones, and its matches in the others. */
static GHashTable *keys_of(const Builder *builder, const GPtrArray *chosen)
{
    GHashTable *keys = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t i = 0; i < chosen->len; i++)
        LIST_EACH (version, *builder->diff->versions)
            if (routine_in(version->profile, chosen->pdata[i]) == chosen->pdata[i])
                g_hash_table_add(keys, matching_routine_key(builder->matching, version->profile,
                                                            chosen->pdata[i]));
    return keys;
}

/* One version's costs of a routine, and the verdict on them. */
typedef struct {
    Envelope seen;
    Growth growth;
} Side;

/* Takes the curve. */
static Side side_of(Curve curve, PointSource source)
{
    Side side = {.seen = envelope_of(&curve)};
    side.growth = growth_of_envelope(&side.seen, source);
    curve_free(&curve);
    return side;
}

/* Between two points, the cost lies on the line that joins them on logarithmic axes. Beyond the
 * points there is only the formula, with the lower terms that rule small sizes. */
static double cost_at(const Side *side, double size)
{
    const Point *from = side->seen.points, *last = from + side->seen.count - 1;
    if (size < from->size || size > last->size) {
        GrowthClass class = side->growth.fits[0].class;
        Fit fit = fit_points(from, side->seen.count, class, fit_lower_terms(class));
        return fit_cost(&fit, size);
    }
    while (from[1].size < size)
        from++;
    double part = log(size / from->size) / log(from[1].size / from->size);
    return from->cost * pow(from[1].cost / from->cost, part);
}

/* The median of the steep side's cost over the mild one's, in one third of a range of sizes. */
static double ratio_in_third(const Side *mild, const Side *steep, double from, double to, int third)
{
    enum { SAMPLES = 7 };
    double ratios[SAMPLES];
    for (int i = 0; i < SAMPLES; i++) {
        double size = from * pow(to / from, (third + (i + 0.5) / SAMPLES) / 3);
        double above = cost_at(steep, size), below = cost_at(mild, size);
        if (!(above > 0 && below > 0))
            return NAN;
        ratios[i] = above / below;
    }
    return gsl_stats_median(ratios, 1, SAMPLES);
}

/* Whether that ratio rises over the range by more than the points scatter, and still rises at its
 * end. A ratio that levels off is a change in the cost of small inputs. */
static bool pulls_away(const Side *mild, const Side *steep, double from, double to)
{
    double low = ratio_in_third(mild, steep, from, to, 0);
    double middle = ratio_in_third(mild, steep, from, to, 1);
    double high = ratio_in_third(mild, steep, from, to, 2);
    double scatter = hypot(mild->growth.fits[0].error, steep->growth.fits[0].error);
    double least = LEAST_RATIO_RISE + SCATTERS_IN_A_RISE * scatter;
    return high / low > 1 + least && high / middle > 1 + LATE_PART_OF_RISE * least;
}

/* A label can flip on the same curve, when other sizes are seen or the points scatter another way.
 * So the costs must differ as the classes say. Returns `change` if they do. */
static GrowthChange as_measured(const Side *mild, const Side *steep, GrowthChange change)
{
    const Point *a = mild->seen.points, *a_last = a + mild->seen.count - 1;
    const Point *b = steep->seen.points, *b_last = b + steep->seen.count - 1;
    double from = fmax(a->size, b->size), to = fmin(a_last->size, b_last->size);
    if (to >= LEAST_SHARED_RANGE * from)
        return pulls_away(mild, steep, from, to) ? change : CHANGE_NONE;
    /* Two stretches of one curve can have two classes, but then one formula holds for both. */
    bool is_plain = fmax(mild->growth.fits[0].error, steep->growth.fits[0].error) < EXACT_ERROR &&
                    cost_at(steep, to) >= LEAST_UNSHARED_RATIO * cost_at(mild, to);
    return is_plain && pulls_away(mild, steep, a->size, a_last->size) &&
                   pulls_away(mild, steep, b->size, b_last->size)
               ? change
               : CHANGE_UNKNOWN;
}

static GrowthChange change_between(const Side *old, const Side *new)
{
    if (!old->growth.count || !new->growth.count)
        return CHANGE_UNKNOWN;
    if (growth_at_least(&new->growth) > growth_at_most(&old->growth))
        return as_measured(old, new, CHANGE_WORSE);
    if (growth_at_most(&new->growth) < growth_at_least(&old->growth))
        return as_measured(new, old, CHANGE_BETTER);
    return CHANGE_NONE;
}

static Side calls_of(const Routine *routine)
{
    return side_of(routine ? curve_of_tuples(&routine->tuples, COST_CUMULATIVE) : (Curve){0},
                   FROM_CALLS);
}

static Side runs_of(const Version *version, const Routine *routine)
{
    return side_of(sweep_curve(version->sweep, routine, COST_CUMULATIVE), FROM_SWEEP);
}

/* With two parameters a logarithm is too faint to count, and a change must show in the largest run.
 */
static void judge_surfaces(const Diff *diff, DiffRow *row)
{
    enum { CLEAR_FACTOR = 2 };
    const Version *both[] = {diff->old, diff->new};
    const Routine *routines[] = {row->old->routine, row->new->routine};
    double costs[COUNT_OF(both)];
    for (size_t i = 0; i < COUNT_OF(both); i++)
        costs[i] = cost_in_run(both[i]->sweep->grid.at[both[i]->sweep->grid.count - 1].profile,
                               routines[i], COST_CUMULATIVE);
    if (costs[1] < CLEAR_FACTOR * costs[0] && costs[0] < CLEAR_FACTOR * costs[1])
        return;
    Growth old = surface_growth(diff->old->sweep, routines[0], COST_CUMULATIVE),
           new = surface_growth(diff->new->sweep, routines[1], COST_CUMULATIVE);
    if (!old.count || !new.count)
        return;
    const Growth *steep = costs[1] > costs[0] ? &new : &old, *mild = steep == &new ? &old : &new;
    GrowthClass class = steep->fits[0].class;
    GrowthChange change = steep == &new ? CHANGE_WORSE : CHANGE_BETTER;
    if (class - (class == GROWTH_LOG || class == GROWTH_N_LOG_N) <= mild->fits[0].class ||
        change < row->growth_change)
        return;
    row->old_growth = old;
    row->new_growth = new;
    row->growth_change = change;
    row->against_workload = true;
}

/* Two sweeps give a second view, which also sees a routine that runs once. The row keeps the worse
 * of the two. */
static void judge_growth(const Diff *diff, DiffRow *row)
{
    Side old = calls_of(row->old->routine), new = calls_of(row->new->routine);
    row->old_growth = old.growth;
    row->new_growth = new.growth;
    row->growth_change = change_between(&old, &new);
    if (diff->old->sweep->grid.count && diff->new->sweep->grid.count && row->old->routine &&
        row->new->routine)
        judge_surfaces(diff, row);
    if (!diff->old->sweep->runs.count || !diff->new->sweep->runs.count || !row->old->routine ||
        !row->new->routine)
        return;
    old = runs_of(diff->old, row->old->routine);
    new = runs_of(diff->new, row->new->routine);
    GrowthChange growth_change = change_between(&old, &new);
    if (growth_change != CHANGE_UNKNOWN && growth_change >= row->growth_change) {
        row->old_growth = old.growth;
        row->new_growth = new.growth;
        row->growth_change = growth_change;
        row->against_workload = true;
    }
}

long double diff_expected(const Diff *diff, uint64_t old)
{
    return diff->options.method == DIFF_WEIGHTED
               ? (long double)old * diff->new->weight / diff->old->weight
               : (long double)old;
}

double diff_excess(const Diff *diff, const DiffRow *row)
{
    long double expected = diff_expected(diff, row->old->amount);
    if (expected == 0)
        return row->new->amount ? INFINITY : 0;
    return (double)((long double)row->new->amount - expected) / (double)expected;
}

/* The variance is that under no change, where both amounts come from one rate. */
double diff_error(const Diff *diff, const DiffRow *row)
{
    double scale = (double)diff_expected(diff, 1);
    double rate = ((double)row->old->amount + (double)row->new->amount) / (1 + scale);
    return SAMPLING_DEVIATIONS * sqrt(scale * rate *
                                      (profile_sample_cost(diff->new->profile) +
                                       scale * profile_sample_cost(diff->old->profile)));
}

bool diff_is_within_error(const Diff *diff, const DiffRow *row)
{
    return diff->new->profile->run.samples &&fabsl((long double)row->new->amount -
                                                   diff_expected(diff, row->old->amount)) <=
           diff_error(diff, row);
}

static long double value_by_method(const Diff *diff, const DiffRow *row)
{
    if (diff->options.method != DIFF_RATIO)
        return (long double)row->new->amount - diff_expected(diff, row->old->amount);
    if (!row->old->amount)
        return row->new->amount ? INFINITY : 1;
    return (long double)row->new->amount / (long double)row->old->amount;
}

static void evaluate(const Diff *diff, DiffRow *row)
{
    for (Sample *sample = row->old; sample <= row->new; sample++)
        sample->amount = sample->amounts[diff->options.quantity];
    row->value = value_by_method(diff, row);
}

double diff_share(const Diff *diff, const DiffRow *row)
{
    double share = 0;
    for (size_t i = 0; i < diff->versions->count; i++)
        if (diff->total->samples[i].amount)
            share = fmax(share,
                         (double)row->samples[i].amount / (double)diff->total->samples[i].amount);
    return share;
}

static bool matters_to(const Version *version, const Routine *routine)
{
    return (double)routine->total.real_sum >=
           LEAST_CHANGE_SHARE * (double)version->profile->total_cost;
}

bool diff_growth_change_matters(const Diff *diff, const DiffRow *row)
{
    return (row->growth_change == CHANGE_WORSE || row->growth_change == CHANGE_BETTER) &&
           (diff->options.chosen || matters_to(diff->old, row->old->routine) ||
            matters_to(diff->new, row->new->routine));
}

static int worse_first(const void *a, const void *b)
{
    const DiffRow *first = *(const DiffRow *const *)a;
    const DiffRow *second = *(const DiffRow *const *)b;
    int order = (first->value < second->value) - (first->value > second->value);
    order = order ? order : compare_numbers(second->new->amount, first->new->amount);
    order = order ? order : strcmp(first->name, second->name);
    return order ? order : strcmp(first->key, second->key);
}

Diff diff_of(const Versions *versions, const DiffOptions *options)
{
    REQUIRE(versions->count >= 2);
    Diff diff = {.versions = versions,
                 .old = &versions->at[0],
                 .new = &versions->at[versions->count - 1],
                 .options = *options,
                 .rows = g_ptr_array_new_with_free_func(row_free),
                 .routines = g_hash_table_new(NULL, NULL)};
    diff.total = row_new(&diff);

    g_autoptr(Matching) matching = matching_new();
    g_autoptr(GHashTable) rows = g_hash_table_new(g_str_hash, g_str_equal);
    Builder builder = {.diff = &diff, .matching = matching, .rows = rows};
    LIST_EACH (version, *versions)
        matching_add(matching, version->profile);
    g_autoptr(GHashTable) keys = options->chosen ? keys_of(&builder, options->chosen) : NULL;
    builder.chosen_keys = keys;
    for (size_t i = 0; i < versions->count; i++)
        add_version(&builder, i);

    evaluate(&diff, diff.total);
    for (size_t i = 0; i < diff.rows->len; i++) {
        DiffRow *row = diff.rows->pdata[i];
        evaluate(&diff, row);
        const Routine *latest = row->new->routine;
        if (options->by == BY_ROUTINE && !diff_is_within_error(&diff, row) &&
            !(latest && matching_is_blind(matching, diff.new->profile, latest)))
            judge_growth(&diff, row);
    }
    g_ptr_array_sort(diff.rows, worse_first);
    return diff;
}

void diff_free(Diff *diff)
{
    g_clear_pointer(&diff->rows, g_ptr_array_unref);
    g_clear_pointer(&diff->routines, g_hash_table_unref);
    g_clear_pointer(&diff->total, row_free);
}
