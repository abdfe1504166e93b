/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/launch/inputs.h"

#include "analysis/inputs/lines.h"
#include "analysis/inputs/records.h"
#include "cli/support/command.h"
#include "cli/support/output.h"

#include <errno.h>
#include <sys/inotify.h>
#include <sys/stat.h>
#include <unistd.h>

char *input_read(const char *path, size_t limit, size_t *bytes)
{
    struct stat status;
    if (stat(path, &status) != 0)
        fail("cannot read %s: %s", path, g_strerror(errno));
    if (!S_ISREG(status.st_mode))
        fail("cannot read %s: it is not a regular file", path);
    if ((size_t)status.st_size > limit)
        fail("%s is larger than the limit of %zu MiB; give a part of it", path, limit >> 20);
    char *text;
    GError *error = NULL;
    if (!g_file_get_contents(path, &text, bytes, &error))
        fail("%s", error->message);
    size_t start = first_line_start(text);
    if (start + strspn(text + start, " \t\r\n") == *bytes)
        fail("%s is empty; give an ordinary input of the program", path);
    return text;
}

Sample input_read_sample(const char *path)
{
    Sample sample = {.path = g_strdup(path)};
    sample.text = input_read(path, LARGEST_SAMPLE, &sample.bytes);
    if (strcspn(sample.text, COUNTERS) < sample.bytes)
        fail("%s is binary (or UTF-16), and only text can be stretched", path);
    return sample;
}

char *input_write(GBytes *input, const char *original, const char *scratch, size_t number)
{
    g_autofree char *folder = g_strdup_printf("%s/%zu", scratch, number);
    output_make_folder(folder);
    char *path = g_build_filename(folder, file_name(original), NULL);
    GError *error = NULL;
    if (!g_file_set_contents_full(path, g_bytes_get_data(input, NULL),
                                  (gssize)g_bytes_get_size(input), G_FILE_SET_CONTENTS_NONE, 0666,
                                  &error))
        fail("%s; set TMPDIR to a folder with room", error->message);
    return path;
}

char *input_keep(GBytes *input, const char *original, const char *folder, const char *stem,
                 uint64_t number)
{
    const char *name = file_name(original), *dot = strrchr(name + 1, '.');
    g_autofree char *own_stem = g_strndup(name, dot ? (size_t)(dot - name) : strlen(name));
    char *path = g_strdup_printf("%s/%s.%" G_GUINT64_FORMAT "%s", folder, stem ? stem : own_stem,
                                 number, dot ? dot : "");
    output_make_folder(folder);
    output_bytes(input, path);
    return path;
}

Shape input_shape(const Sample *sample, char *const *repeats)
{
    Shape shape = {.sample = sample};
    for (; *repeats; repeats++) {
        char *end;
        uint64_t offset = g_ascii_strtoull(*repeats, &end, 10);
        if (!g_ascii_isdigit(**repeats) || *end != ':')
            fail("--repeat takes an offset and a text, as in --repeat='12:<a>', not '%s'",
                 *repeats);
        if (offset > sample->bytes)
            fail("--repeat=%s is past the end of %s, which has %zu bytes", *repeats, sample->path,
                 sample->bytes);
        g_autofree char *text = repeat_text_read(end + 1);
        if (!text)
            fail("--repeat=%s has a backslash that starts no character; write \\\\ for one",
                 *repeats);
        if (!shape_add(&shape, offset, text))
            fail("--repeat takes a text of 1 to %d bytes, at most %d times", LONGEST_REPEAT,
                 MOST_REPEATS);
    }
    return shape;
}

void inputs_of_shape(Trials *trials, const Shape *shape, const char *out_dir)
{
    if (trials->at[trials->count - 1].workload > LARGEST_FILE / shape_step(shape))
        fail("the largest input would pass the limit of %d MiB; give smaller sizes",
             LARGEST_FILE >> 20);
    g_autofree char *scratch = output_scratch_folder();
    LIST_EACH (trial, *trials) {
        g_autoptr(GBytes) input = shape_input(shape, trial->workload);
        trial->file =
            input_write(input, shape->sample->path, scratch, (size_t)(trial - trials->at));
        if (out_dir)
            g_free(input_keep(input, shape->sample->path, out_dir, NULL, trial->workload));
    }
}

/* A file that is mapped is only seen to be opened; but stdin is opened by us. */
int input_watch(const char *file, const Recipe *recipe)
{
    bool is_stdin = recipe->input && strstr(recipe->input, "{file}");
    int watch = inotify_init1(IN_CLOEXEC | IN_NONBLOCK);
    if (watch >= 0 && inotify_add_watch(watch, file, IN_ACCESS | (is_stdin ? 0 : IN_OPEN)) >= 0)
        return watch;
    close(watch);
    return -1;
}

bool input_was_read(int watch)
{
    if (watch < 0)
        return true; /* the benefit of the doubt */
    struct inotify_event first;
    bool was_read = read(watch, &first, sizeof first) > 0 && first.mask & (IN_ACCESS | IN_OPEN);
    close(watch);
    return was_read;
}

void input_fail_unread(const Recipe *recipe)
{
    fail("%s ignores its input: it never read the file; %s", recipe->program[0],
         recipe->input
             ? "if it takes a file's name, put {file} in its arguments in place of --stdin"
             : "check its arguments, or if it reads its stdin, add --stdin={file}");
}
