/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analysis/growth/measures.h"
#include "analysis/inputs/lines.h"
#include "cli/debug/perf_frames.h"
#include "cli/support/command.h"
#include "cli/support/output.h"
#include "profile/format.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

typedef struct {
    const char *path;
    FILE *stream;
    GString *line;
    uint64_t number;
    PerfFrames *frames;
} Source;

static _Noreturn void fail_at(const Source *source, const char *cause)
{
    fail("%s:%" G_GUINT64_FORMAT ": %s", source->path, MAX(1, source->number), cause);
}

static char *next_line(void *user)
{
    Source *source = user;
    GString *line = g_string_truncate(source->line, 0);
    int byte = getc_unlocked(source->stream);
    if (byte == EOF && ferror(source->stream))
        fail("cannot read %s: %s", source->path, g_strerror(errno));
    if (byte == EOF)
        return NULL;
    source->number++;
    for (; byte != EOF && byte != '\n' && byte != '\r'; byte = getc_unlocked(source->stream)) {
        if (!byte)
            fail_at(source,
                    g_str_has_prefix(line->str, "PERFILE")
                        ? "this is perf's own recording; import what perf script prints for it"
                        : "this is binary data or UTF-16, and only plain text can be imported");
        if (line->len == FORMAT_MAX_LINE)
            fail_at(source, "the line is longer than the limit of 16 MiB");
        g_string_append_c(line, (char)byte);
    }
    if (byte == '\r' && (byte = getc_unlocked(source->stream)) != '\n')
        ungetc(byte, source->stream);
    return line->str + (source->number == 1 ? first_line_start(line->str) : 0);
}

static const StackFrames *look_up(void *source, const CodePoint *point)
{
    return perf_frames_at(((Source *)source)->frames, point);
}

static void tell_events(const Import *import, const Source *source, bool has_failed)
{
    GPtrArray *events = import->events;
    bool is_there = !import->event;
    for (size_t i = 0; !is_there && i < events->len; i++)
        is_there = !g_ascii_strcasecmp(events->pdata[i], import->event);
    g_ptr_array_add(events, NULL);
    g_autofree char *list = g_strjoinv(", ", (char **)events->pdata);
    if (!is_there && !import->line && (*list || !has_failed))
        fail("%s has no event %s; it has %s", source->path, import->event,
             *list ? list : "only samples");
    if (!has_failed && !import->event && events->len > 2)
        warn("%s has the events %s; the first is taken, and --event chooses another", source->path,
             list);
}

static Profile *read_profile(const char *path, ImportFormat format, const char *event)
{
    bool is_stdin = g_str_equal(path, "-");
    g_autoptr(GString) line = g_string_new(NULL);
    Source source = {is_stdin ? "stdin" : path, is_stdin ? stdin : fopen(path, "re"), .line = line};
    struct stat status;
    if (!source.stream || fstat(fileno(source.stream), &status) != 0)
        fail("cannot read %s: %s", path, g_strerror(errno));
    g_autoptr(PerfFrames) frames = source.frames =
        perf_frames_new(S_ISREG(status.st_mode) ? status.st_mtime : G_MAXINT64);
    Import import = {next_line, look_up, &source, .event = event};
    Profile *profile = import_profile(&import, format);
    tell_events(&import, &source, !profile);
    if (!profile)
        fail_at(&source, import.cause);
    g_ptr_array_unref(import.events);
    fclose(source.stream);
    if (!*profile->run.command)
        profile->run.command = profile_text(profile, file_name(source.path));
    return profile;
}

static int import(const Command *command, char **words)
{
    g_autofree char *path = NULL, *format = NULL, *workload = NULL, *event = NULL;
    const GOptionEntry options[] = {
        OPTION_TEXT("output", 'o', &path, "OUT", "Write the profile here (default: FILE.aprof)"),
        OPTION_TEXT("format", 0, &format, "FORMAT", "auto (default), perf, folded or callgrind"),
        OPTION_TEXT("workload", 0, &workload, "N", "The size of this run's input, or its load"),
        OPTION_TEXT("event", 0, &event, "NAME", "Which of the file's events (default: the first)"),
        OPTION_DEBUG_DIR,
        OPTION_END,
    };
    g_auto(GStrv) files = options_parse(command, options, words);
    ImportFormat chosen = option_choice("format", format, import_format_names);
    uint64_t load = option_count("workload", workload, 0);
    if (g_strv_length(files) != 1 || (!path && g_str_equal(files[0], "-")))
        fail("name one file to import, or - for stdin together with -o; aprof merge pools several");
    if (workload && !load)
        fail("--workload takes a number from 1 up");
    path = path ? path : g_strconcat(files[0], ".aprof", NULL);
    output_check_profile(path);
    g_autoptr(Profile) profile = read_profile(files[0], chosen, event);
    profile->run.workload = load;
    output_profile(profile, path);
    g_autofree char *total = text_count((double)profile->total_cost);
    warn("%s has %s %s, and no input sizes", path, total, text_cost_unit(&profile->run));
    return STATUS_OK;
}

const Command import_command = {
    .name = "import",
    .arguments = "FILE",
    .summary = "Make a profile of perf script's output, folded stacks or a Callgrind file",
    .details =
        "perf sees real time on real processors, and so contention, which Valgrind cannot.\n"
        "An imported profile has no input sizes, but diffs, sweeps, charts and the page work.\n\n"
        "Example:\n"
        "  perf record -g ./server --threads=1 && perf script | aprof import --workload 1 -o "
        "1.aprof -\n"
        "  perf record -g ./server --threads=8 && perf script | aprof import --workload 8 -o "
        "8.aprof -\n"
        "  aprof diff --method=weighted --by=inlined 1.aprof 8.aprof\n",
    .run = import,
};
