/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/support/output.h"

#include "cli/support/fail.h"
#include "cli/support/load.h"
#include "cli/support/scratch.h"
#include "profile/format.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static _Noreturn void fail_to_write(const char *path)
{
    fail("cannot write %s: %s", path, g_strerror(errno));
}

static bool is_stdout(const char *path)
{
    return !path || g_str_equal(path, "-");
}

static bool is_special(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && !S_ISREG(status.st_mode);
}

bool output_is_a_stream(const char *path)
{
    return is_stdout(path) || is_special(path);
}

void output_check(const char *path)
{
    if (is_stdout(path))
        return;
    if (!*path || g_file_test(path, G_FILE_TEST_IS_DIR))
        fail("cannot write '%s': name a file, not a folder", path);
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *inside = g_build_filename(folder, ".", NULL);
    if (access(is_special(path) ? path : inside, W_OK) != 0)
        fail_to_write(path);
}

bool output_may_be_profile(const char *path)
{
    return is_stdout(path) || !g_file_test(path, G_FILE_TEST_IS_REGULAR) || load_may_replace(path);
}

bool output_set_aside(const char *profile)
{
    g_autofree char *aside = g_strconcat(profile, ".old", NULL);
    return output_may_be_profile(aside) && rename(profile, aside) == 0;
}

void output_check_profile(const char *path)
{
    output_check(path);
    if (!output_may_be_profile(path))
        fail("%s is not a profile, and would be replaced; choose another name, or remove it", path);
}

void output_check_apart(const char *path, char *const *profiles, char *baseline)
{
    output_check(path);
    if (!is_stdout(path) &&
        (load_source_of(profiles, path) || load_source_of((char *[]){baseline, NULL}, path)))
        fail("the result would replace the profile %s; give -o another name", path);
}

Output output_open(const char *path)
{
    if (is_stdout(path))
        return (Output){.stream = stdout, .path = "the output"};
    Output output = {.path = path};
    if (is_special(path)) {
        output.stream = fopen(path, "we");
    } else {
        char *linked = realpath(path, NULL);
        output.target = linked ? linked : g_strdup(path);
        g_autofree char *folder = g_path_get_dirname(output.target);
        output.temporary = g_build_filename(folder, ".aprof-XXXXXX", NULL);
        int descriptor = scratch_make_file(output.temporary);
        if (descriptor < 0)
            fail_to_write(path);
        output.stream = fdopen(descriptor, "w");
    }
    if (!output.stream)
        fail_to_write(path);
    return output;
}

void output_close(Output *output)
{
    FILE *stream = output->stream;
    if (fflush(stream) != 0 || ferror(stream) ||
        (output->temporary && fsync(fileno(stream)) != 0) ||
        (stream != stdout && fclose(stream) != 0) ||
        (output->temporary && rename(output->temporary, output->target) != 0))
        fail_to_write(output->path);
    if (output->temporary)
        scratch_keep(output->temporary);
    g_free(output->temporary);
    g_free(output->target);
}

static bool write_bytes(void *stream, const char *bytes, size_t count)
{
    return fwrite(bytes, 1, count, stream) == count;
}

void output_profile(const Profile *profile, const char *path)
{
    Output output = output_open(path);
    if (!profile_write(profile, write_bytes, output.stream))
        fail_to_write(output.path);
    output_close(&output);
}

void output_bytes(GBytes *bytes, const char *path)
{
    Output output = output_open(path);
    write_bytes(output.stream, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    output_close(&output);
}

void output_make_folder(const char *path)
{
    if (g_mkdir_with_parents(path, 0777) != 0 || access(path, W_OK) != 0)
        fail("cannot make the folder %s, or write in it: %s", path, g_strerror(errno));
}

static const char *scratch_home; /* NULL for the usual one */

void output_scratch_in(const char *folder)
{
    scratch_home = folder;
}

char *output_scratch_folder(void)
{
    const char *home = scratch_home ? scratch_home : g_get_tmp_dir();
    g_autofree char *name =
        g_build_filename(home, scratch_home ? ".aprof-XXXXXX" : "aprof-XXXXXX", NULL);
    char *path = g_canonicalize_filename(name, NULL);
    if (!scratch_make_folder(path))
        fail("cannot make a folder in %s: %s; set %s to a folder that can be written", home,
             g_strerror(errno), scratch_home ? "--out-dir" : "TMPDIR");
    return path;
}
