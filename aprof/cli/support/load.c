#include "cli/support/load.h"

#include "cli/support/fail.h"
#include "profile/format.h"
#include "profile/scan.h"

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
            fail("%s: this folder holds no .aprof file", *paths);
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

static FILE *open_profile(const char *path)
{
    FILE *stream = fopen(path, "re");
    if (!stream)
        fail("cannot read %s: %s", path, g_strerror(errno));
    return stream;
}

static long read_bytes(void *stream, char *buffer, size_t room)
{
    size_t count = fread(buffer, 1, room, stream);
    return ferror(stream) ? -1 : (long)count;
}

static _Noreturn void fail_to_match(const char *a, const char *b, const char *differs)
{
    fail("%s and %s have different %s; profile both with the same options", a, b, differs);
}

/* `first` is the file that the profile started from. */
static void pool_file(Profile *profile, const char *path, const char *first)
{
    FILE *stream = open_profile(path);
    ReadError error;
    if (!profile_read(profile, read_bytes, stream, &error)) {
        if (error.differs)
            fail_to_match(first, path, error.differs);
        fail("%s:%" G_GUINT64_FORMAT ": %s%s", path, error.line, error.cause,
             strchr(error.cause, ';') ? "" : " (aprof run makes a new profile)");
    }
    if (error.doubt)
        warn("%s: %s", path, error.doubt);
    fclose(stream);
}

Profile *load_pooled(char *const *paths)
{
    g_auto(GStrv) files = files_of(paths);
    Profile *profile = profile_new();
    for (char **file = files; *file; file++)
        pool_file(profile, *file, files[0]);
    profile_normalize(profile);
    return profile;
}

Profile *load_one(const char *path)
{
    return load_pooled((char *[]){(char *)path, NULL});
}

void load_require_comparable(const Profile *a, const char *a_path, const Profile *b,
                             const char *b_path)
{
    g_autoptr(Profile) both = profile_new();
    profile_add_run(both, &a->run);
    const char *differs = profile_add_run(both, &b->run);
    if (differs)
        fail_to_match(a_path, b_path, differs);
}

/* Reads only the records before the first routine. A pipe cannot be read twice, so it has none. */
static uint64_t workload_of(const char *path)
{
    if (g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return 0;
    Scanner in = {.read = read_bytes, .source = open_profile(path)};
    char tag = 0;
    while (tag != 'w' && tag != 'r' && scan_line(&in))
        tag = scan_tag(&in);
    uint64_t workload = tag == 'w' ? scan_number(&in) : 0;
    fclose(in.source);
    scan_free(&in);
    return workload;
}

Sweep *load_sweep(char *const *paths)
{
    g_auto(GStrv) files = files_of(paths);
    size_t count = g_strv_length(files);
    uint64_t *workloads = g_new0(uint64_t, count);
    Sweep *sweep = g_new0(Sweep, 1);
    for (size_t i = 0; i < count; i++)
        if ((workloads[i] = workload_of(files[i])))
            sweep_profile_at(sweep, workloads[i]);
    if (sweep->runs.count < 2) {
        sweep_free(sweep);
        g_free(workloads);
        return g_new0(Sweep, 1);
    }
    size_t first = 0;
    while (!workloads[first])
        first++;
    for (size_t i = first; i < count; i++) {
        if (!workloads[i])
            continue;
        Profile *run = sweep_profile_at(sweep, workloads[i]);
        pool_file(run, files[i], files[first]);
        load_require_comparable(sweep_profile_at(sweep, workloads[first]), files[first], run,
                                files[i]);
    }
    g_free(workloads);
    LIST_EACH (run, sweep->runs)
        profile_normalize(run->profile);
    return sweep;
}
