/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/support/load.h"

#include "analysis/findings/findings.h"
#include "analysis/growth/without_sizes.h"
#include "analysis/migration/older_records.h"
#include "cli/debug/resolve.h"
#include "cli/support/fail.h"
#include "profile/format.h"
#include "profile/pool.h"
#include "render/text/warnings.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

static int by_path(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

GStrv load_folder_listing(const char *folder)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GDir) entries = g_dir_open(folder, 0, &error);
    if (!entries)
        fail("%s", error->message);
    GPtrArray *files = g_ptr_array_new();
    for (const char *name; (name = g_dir_read_name(entries));)
        if (g_str_has_suffix(name, ".aprof"))
            g_ptr_array_add(files, g_build_filename(folder, name, NULL));
    g_ptr_array_sort(files, by_path);
    g_ptr_array_add(files, NULL);
    return (GStrv)g_ptr_array_free(files, FALSE);
}

char *load_folder_of_shape(const char *out_dir, size_t number)
{
    g_autofree char *name = g_strdup_printf("slow-%zu", number);
    return g_build_filename(out_dir, name, NULL);
}

static int by_number(const void *a, const void *b)
{
    int order = compare_numbers(strlen(*(char *const *)a), strlen(*(char *const *)b));
    return order ? order : by_path(a, b);
}

GStrv load_folders_of_shapes(const char *out_dir)
{
    g_autoptr(GDir) entries = g_dir_open(out_dir, 0, NULL);
    GPtrArray *folders = g_ptr_array_new();
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *folder = g_build_filename(out_dir, name, NULL);
        if (!g_regex_match_simple("^slow-\\d+$", name, 0, 0) ||
            !g_file_test(folder, G_FILE_TEST_IS_DIR))
            continue;
        g_auto(GStrv) listing = load_folder_listing(folder);
        if (*listing)
            g_ptr_array_add(folders, g_steal_pointer(&folder));
    }
    g_ptr_array_sort(folders, by_number);
    g_ptr_array_add(folders, NULL);
    return (GStrv)g_ptr_array_free(folders, FALSE);
}

_Noreturn static void fail_for_lack_of_profiles(const char *folder)
{
    g_auto(GStrv) shapes = load_folders_of_shapes(folder);
    if (*shapes)
        fail("%s has a sweep for each shape; name one, such as %s", folder, *shapes);
    fail("%s: this folder holds no .aprof file", folder);
}

static GStrv files_of(char *const *paths)
{
    if (!*paths)
        fail("name a profile, or a folder of them; aprof run makes one");
    g_autoptr(GStrvBuilder) files = g_strv_builder_new();
    for (; *paths; paths++) {
        if (!g_file_test(*paths, G_FILE_TEST_IS_DIR)) {
            g_strv_builder_add(files, *paths);
            continue;
        }
        g_auto(GStrv) listing = load_folder_listing(*paths);
        if (!*listing)
            fail_for_lack_of_profiles(*paths);
        for (char **file = listing; *file; file++)
            g_strv_builder_add(files, *file);
    }
    return g_strv_builder_end(files);
}

const char *load_source_of(char *const *paths, const char *file)
{
    struct stat wanted, other;
    if (stat(file, &wanted) != 0 || !S_ISREG(wanted.st_mode))
        return NULL;
    for (; *paths; paths++) {
        g_auto(GStrv) files = files_of((char *[]){*paths, NULL});
        for (char **each = files; *each; each++)
            if (stat(*each, &other) == 0 && other.st_dev == wanted.st_dev &&
                other.st_ino == wanted.st_ino)
                return *paths;
    }
    return NULL;
}

static long read_bytes(void *stream, char *buffer, size_t room)
{
    size_t count = fread(buffer, 1, room, stream);
    return ferror(stream) ? -1 : (long)count;
}

bool load_may_replace(const char *file)
{
    FILE *stream = fopen(file, "re");
    bool may = stream && profile_may_replace(read_bytes, stream);
    if (stream)
        fclose(stream);
    return may;
}

/* The first file or version that tells its processor. An imported one may not. */
typedef struct {
    const char *processor, *path;
} Witness;

static void require_one_processor(Witness *first, const Run *run, const char *path)
{
    const char *processor = run_processor(run);
    if (!first->processor)
        *first = (Witness){g_intern_string(processor), path};
    else if (processor && !g_str_equal(processor, first->processor))
        fail("%s was made on %s and %s on %s, whose instruction counts differ; profile both on one "
             "kind of processor",
             first->path, first->processor, path, processor);
}

static void require_comparable(const Profile *a, const char *a_path, const Profile *b,
                               const char *b_path)
{
    g_autoptr(Profile) both = profile_new();
    profile_add_run(both, &a->run);
    const char *differs = profile_add_run(both, &b->run);
    if (differs && g_strcmp0(measure_name(&a->run), measure_name(&b->run)) != 0 &&
        (a->run.event || b->run.event))
        fail("%s measures %s and %s measures %s, so they cannot be set together", a_path,
             measure_name(&a->run), b_path, measure_name(&b->run));
    if (differs && run_has_sizes(&a->run) != run_has_sizes(&b->run))
        fail("%s has no input sizes and %s has them, so they cannot be set together",
             !run_has_sizes(&a->run) ? a_path : b_path, !run_has_sizes(&a->run) ? b_path : a_path);
    if (differs)
        fail("%s and %s have different %s; profile both with the same options", a_path, b_path,
             differs);
}

/* Reads files into a version. */
typedef struct {
    Version version;
    Loading loading;
    const char *path; /* that is being read */
    Witness witness;
    const char *shape; /* of the first run that has one */
    Profile *latest;   /* that the current file is pooled in */
    Profile *apart;    /* its process by itself, unless it is the first there */
    bool goes_on;      /* it is of another thread of the process before it */
    GHashTable *pools; /* those with several processes, each with its count of parts when sifted */
} Loader;

/* The reader's check for overflow is to cover all the files, so its sums move along. */
static void move_sums(Profile *to, Profile *from)
{
    if (!from || from == to)
        return;
    to->calls_read = from->calls_read;
    to->cost_read = from->cost_read;
    from->calls_read = from->cost_read = 0;
}

/* A process is judged before it is lost among the others. */
static void pool_latest(Loader *loader)
{
    enum { SPARE_PARTS = 32 };
    g_autoptr(Profile) process = g_steal_pointer(&loader->apart);
    Profile *pool = loader->latest;
    if (!g_hash_table_contains(loader->pools, pool)) {
        profile_normalize(pool);
        add_process_if_telling(pool, pool);
        g_hash_table_insert(loader->pools, pool, NULL);
    }
    profile_normalize(process);
    add_process_if_telling(pool, process);
    REQUIRE(profile_pool(pool, process));
    if (pool->parts.count >
        2 * GPOINTER_TO_SIZE(g_hash_table_lookup(loader->pools, pool)) + SPARE_PARTS) {
        keep_telling_parts(pool);
        g_hash_table_insert(loader->pools, pool, GSIZE_TO_POINTER(pool->parts.count));
    }
}

static void require_one_shape(Loader *loader, const Run *run)
{
    const char *shape = g_intern_string(run->shape.text);
    if (shape && loader->shape && shape != loader->shape)
        fail("%s is of another shape of input than the runs before it; keep each sweep in a folder "
             "of its own, and name one at a time",
             loader->path);
    loader->shape = shape ? shape : loader->shape;
}

static Profile *choose_profile(void *user, const Run *run)
{
    Loader *loader = user;
    require_one_processor(&loader->witness, run, loader->path);
    if (loader->loading & WITH_SWEEP)
        require_one_shape(loader, run);
    if (loader->goes_on &&
        run->workload == (loader->apart ? loader->apart : loader->latest)->run.workload)
        return loader->apart ? loader->apart : loader->latest;
    if (loader->apart)
        pool_latest(loader);
    Profile *profile = (loader->loading & WITH_SWEEP) && (run->workload || run->parameters[1].name)
                           ? sweep_profile_for(loader->version.sweep, run)
                           : loader->version.profile;
    loader->apart = profile->runs ? profile_new() : NULL;
    Profile *chosen = loader->apart ? loader->apart : profile;
    move_sums(chosen, loader->latest);
    loader->latest = profile;
    return chosen;
}

static void read_file(Loader *loader, const char *path)
{
    FILE *stream = fopen(path, "re");
    if (!stream)
        fail("cannot read %s: %s", path, g_strerror(errno));
    ReadError error;
    loader->path = path;
    if (!profile_read_chosen(choose_profile, loader, read_bytes, stream, &error))
        fail("%s:%" G_GUINT64_FORMAT ": %s%s", path, error.line, error.cause,
             strchr(error.cause, ';') ? "" : " (aprof run makes a new profile)");
    if (error.doubt)
        warn("%s: %s", path, error.doubt);
    fclose(stream);
    g_autofree char *folder = g_path_get_dirname(path);
    resolve_profile(loader->apart ? loader->apart : loader->latest, folder);
}

static bool names_differ(const Run *a, const Run *b)
{
    for (size_t i = 0; i < MOST_PARAMETERS; i++)
        if (a->parameters[i].name && b->parameters[i].name &&
            !g_str_equal(a->parameters[i].name, b->parameters[i].name))
            return true;
    return false;
}

static void pool_runs(Version *version)
{
    const Sweep *sweep = version->sweep;
    SWEEP_EACH (run, sweep)
        if ((sweep->grid.count && sweep->runs.count) ||
            names_differ(&run->profile->run, &sweep_all(sweep)->at->profile->run))
            fail("%s: these runs have different parameters; keep each sweep in a folder of its own",
                 version->path);
    if (!version_finish(version))
        fail("%s: the calls or costs of these runs add up to more than the limit of 64 bits",
             version->path);
}

/* With --single-log=no, each thread writes a PROG_PID_TID_RESOLUTION.aprof. */
static bool are_of_one_process(const char *first, const char *second)
{
    g_autofree char *both = g_strconcat(first, "\n", second, NULL);
    return g_regex_match_simple("^(.*_\\d+_)[1-9]\\d*_\\d+\\.aprof\n\\1[1-9]\\d*_\\d+\\.aprof$",
                                both, G_REGEX_RAW, 0);
}

static Version read_version(char *const *paths, Loading loading)
{
    g_auto(GStrv) files = files_of(paths);
    g_autoptr(GHashTable) pools = g_hash_table_new(NULL, NULL);
    Loader loader = {.version = version_new(paths[0]), .loading = loading, .pools = pools};
    read_file(&loader, files[0]);
    const Profile *first = loader.latest;
    for (char **file = files + 1; *file; file++) {
        loader.goes_on = are_of_one_process(file[-1], *file);
        read_file(&loader, *file);
        require_comparable(first, files[0], loader.apart ? loader.apart : loader.latest, *file);
    }
    if (loader.apart)
        pool_latest(&loader);
    return loader.version;
}

void load_tell_warnings(const Profile *profile)
{
    LIST_EACH (warning, profile->warnings) {
        g_autofree char *sentence = warning_sentence(*warning);
        warn("%s", sentence);
    }
}

void load_finish(Version *version, Loading loading)
{
    pool_runs(version);
    if (!(loading & TWINS_APART))
        version_join_twins(version);
    add_older_repetitions(version->profile);
    measures_complete(version->profile);
    SWEEP_EACH (run, version->sweep) {
        add_older_repetitions(run->profile);
        measures_complete(run->profile);
    }
    if (!(loading & SHOWS_WARNINGS))
        load_tell_warnings(version->profile);
}

void load_require_measure(const Version *version, CostUnit measure)
{
    const Run *run = &version->profile->run;
    if (profile_in_measure(version->profile, measure))
        return;
    fail("%s lacks the measure %s: %s", version->path, format_cost_units[measure],
         run->is_imported ? g_strconcat("it was imported, and has only ", measure_name(run), NULL)
         : measure == COST_SLOWEST_RANK
             ? "that takes a sweep with --launcher"
             : "it is, or holds, a profile from an aprof that did not record it; profile again");
}

void load_warn_of_blind_gate(const Version *version)
{
    if (run_left_out_sizes(&version->profile->run) && !sweep_all(version->sweep)->count)
        warn("%s is judged without input sizes, so a scan that has the same length each time fails "
             "no gate on growth; sweep, or profile without --input-sizes=no",
             version->path);
}

void load_select_measure(Version *version, CostUnit measure)
{
    load_require_measure(version, measure);
    if (measure != (CostUnit)ANY_MEASURE)
        version_select_measure(version, measure);
}

Loading loading_for_report(Format format)
{
    return WITH_SWEEP | (format_is_rows_only(format) ? 0 : SHOWS_WARNINGS);
}

Version load_version(char *const *paths, Loading loading)
{
    Version version = read_version(paths, loading);
    load_finish(&version, loading);
    return version;
}

void load_next_version(Versions *versions, char *const *paths, Loading loading)
{
    Version version = load_version(paths, loading);
    LIST_PUSH(*versions, version);
    Witness witness = {0};
    LIST_EACH (each, *versions)
        require_one_processor(&witness, &each->profile->run, each->path);
    const Version *first = &versions->at[0];
    if (run_left_out_sizes(&first->profile->run) || run_left_out_sizes(&version.profile->run)) {
        LIST_EACH (each, *versions) {
            if (!run_has_sizes(&each->profile->run))
                continue;
            warn("%s is compared without its input sizes, since another version has none",
                 each->path);
            version_forget_sizes(each);
        }
    }
    require_comparable(first->profile, first->path, version.profile, version.path);
}

Profile *load_pooled(char *const *paths)
{
    g_auto(Version) version = read_version(paths, POOLED_ONLY);
    pool_runs(&version);
    if (version.profile->parts.count)
        keep_telling_parts(version.profile);
    return g_steal_pointer(&version.profile);
}
