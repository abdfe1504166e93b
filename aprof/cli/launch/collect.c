/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/launch/collect.h"

#include "analysis/names/patterns.h"
#include "cli/debug/folders.h"
#include "cli/debug/resolve.h"
#include "cli/launch/monitor.h"
#include "cli/support/backtraces.h"
#include "cli/support/fail.h"
#include "cli/support/load.h"
#include "cli/support/output.h"
#include "cli/support/scratch.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

char *collect_folder(void)
{
    g_autofree char *private = output_scratch_folder();
    char *folder = g_build_filename(private, "run", NULL);
    if (mkdir(folder, 0) != 0 || chmod(folder, ACCESSPERMS) != 0)
        fail("cannot make the folder %s: %s", folder, g_strerror(errno));
    debug_folders_link(folder);
    return folder;
}

void collect_remove(const char *folder)
{
    g_autofree char *private = g_path_get_dirname(folder);
    scratch_remove(private);
}

/* In each, the first group is a process. */
#define RUNNING_NAME "^(\\d+)\\.running$"
#define LOST_NAME "^(\\d+)\\.\\d+\\.lost$"
#define PROFILE_NAME "_(\\d+)_\\d+_[\\d.]+aprof$"
#define ANY_NAME "(?|" RUNNING_NAME "|" LOST_NAME "|" PROFILE_NAME ")"

typedef struct {
    char *path;
    int number;
} Entry;

typedef LIST(Entry) Entries;

static void entries_free(Entries *entries)
{
    LIST_EACH (entry, *entries)
        g_free(entry->path);
    LIST_FREE(*entries);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Entries, entries_free)

static int by_path(const void *a, const void *b)
{
    return strcmp(((const Entry *)a)->path, ((const Entry *)b)->path);
}

/* Those whose names match, each with the number that the first group gives. */
static Entries entries_in(const char *folder, const char *pattern)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    Entries entries = {0};
    g_autoptr(GDir) names = g_dir_open(folder, 0, NULL);
    for (const char *name; names && (name = g_dir_read_name(names));) {
        g_autoptr(GMatchInfo) match = NULL;
        g_autofree char *number =
            g_regex_match(regex, name, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
        if (number)
            LIST_PUSH(entries, (Entry){g_build_filename(folder, name, NULL),
                                       (int)g_ascii_strtoll(number, NULL, 10)});
    }
    LIST_SORT(entries, by_path);
    return entries;
}

typedef struct {
    const char *folder;
    GPid first; /* 0 while the run goes on */
    const Processes *only;
} Collection;

static bool takes(const Collection *collection, GPid process)
{
    return !collection->only || processes_contain(collection->only, process);
}

static void warn_of_missing(Profile *profile, const Collection *collection, GPid process,
                            const char *program)
{
    bool is_first = process == collection->first, is_alive = process_is_alive(process);
    if (is_alive && !collection->first)
        return;
    g_autofree char *sentence =
        is_first ? g_strdup_printf(
                       "%s left no profile of its own: it was killed, or Valgrind gave up on it.",
                       program)
                 : g_strdup_printf("A child process of the run (%s) %s, so its work is missing.",
                                   program,
                                   is_alive ? "was still running at the end"
                                            : "was killed, or Valgrind gave up on it");
    profile_warn(profile, (Warning){is_first ? WARNING_LOST : WARNING_KILLED, .text = sentence});
}

static void warn_of_losses(Profile *profile, const Collection *collection)
{
    g_auto(Entries) links = entries_in(collection->folder, "(?|" RUNNING_NAME "|" LOST_NAME ")");
    LIST_EACH (link, links) {
        g_autofree char *text =
            takes(collection, link->number) ? g_file_read_link(link->path, NULL) : NULL;
        if (text && g_str_has_suffix(link->path, ".lost"))
            profile_warn(profile, (Warning){WARNING_LOST, .text = text});
        else if (text)
            warn_of_missing(profile, collection, link->number, text);
    }
}

/* Where no process met an expectation, the one with the best guess at the reason speaks. */
static void warn_of_unmet(Profile *profile, const char *folder)
{
    g_auto(Entries) links = entries_in(folder, "^(\\d+)\\.(?:met|[\\d.]+unmet)$");
    for (const Entry *link = links.at, *end = link + links.count; link < end;) {
        g_autofree char *best = NULL;
        uint64_t best_score = 0;
        bool is_met = false;
        for (int number = link->number; link < end && link->number == number; link++) {
            uint64_t score = g_ascii_strtoull(strchr(file_name(link->path), '.') + 1, NULL, 10);
            is_met |= g_str_has_suffix(link->path, ".met");
            if (best && score <= best_score)
                continue;
            g_free(best);
            best = g_file_read_link(link->path, NULL);
            best_score = score;
        }
        if (best && !is_met)
            profile_warn(profile, (Warning){WARNING_UNMATCHED, .text = best});
    }
}

/* Under --defer-lines the tool cannot know this. */
static char *with_word_on_inlining(const Profile *profile, const char *sentence)
{
    const char *name = strchr(sentence, '='), *rest = strstr(sentence, UNMATCHED_NAME);
    if (!name || rest < name || strstr(rest, WAS_INLINED))
        return g_strdup(sentence);
    g_autofree char *pattern = g_strndup(name + 1, rest - name - 1);
    const char *last = strrchr(pattern, ':') ? strrchr(pattern, ':') + 1 : pattern;
    g_autoptr(GPtrArray) inlining =
        g_str_equal(last, "*") ? NULL : routines_inlining(profile, last);
    rest += strlen(UNMATCHED_NAME);
    return g_strdup_printf("%.*s%s%s", (int)(rest - sentence), sentence,
                           inlining && inlining->len ? WAS_INLINED : "", rest);
}

static void warn_of_unread_lines(Profile *profile, const char *folder)
{
    const char *told = NULL;
    LIST_EACH (each, profile->routines) {
        const Routine *routine = *each;
        if (!routine->code.count || !routine->build || routine->object == told ||
            g_str_equal(routine->build, MIXED_BUILDS))
            continue;
        told = routine->object;
        g_autofree char *sentence = g_strdup_printf(
            resolve_object(routine->path, routine->build, folder)->is_found
                ? "The debug information of %s cannot be read, so its lines are missing."
                : "%s was changed or removed during the run, so its lines are missing.",
            routine->path);
        profile_warn(profile, (Warning){WARNING_LIMIT, .text = sentence});
    }
}

static Profile *collect(const Collection *collection, char *const *program)
{
    /* The links are read first: a process that ends meanwhile is then not missed by both. */
    g_autoptr(Profile) missing = profile_new();
    warn_of_losses(missing, collection);
    warn_of_unmet(missing, collection->folder);
    if (!collection->first)
        profile_warn(missing, (Warning){WARNING_RUNNING, .text = STILL_RUNNING});
    g_auto(Entries) written = entries_in(collection->folder, PROFILE_NAME);
    g_autoptr(GStrvBuilder) taken = g_strv_builder_new();
    LIST_EACH (entry, written)
        if (takes(collection, entry->number))
            g_strv_builder_add(taken, entry->path);
    g_auto(GStrv) files = g_strv_builder_end(taken);
    if (!*files)
        return NULL;
    Profile *profile = load_pooled(files);
    if (program) {
        g_autofree char *command = g_strjoinv(" ", (char **)program);
        profile->run.program = profile_text(profile, program[0]);
        profile->run.command = profile_text(profile, command);
    }
    warn_of_unread_lines(profile, collection->folder);
    bool is_explained = profile->total_cost;
    LIST_EACH (warning, missing->warnings) {
        g_autofree char *sentence = with_word_on_inlining(profile, (*warning)->text);
        profile_warn(profile, (Warning){(*warning)->kind, .text = sentence});
        is_explained |= (*warning)->kind == WARNING_UNMATCHED;
    }
    if (!is_explained)
        profile_warn(profile,
                     (Warning){WARNING_UNMATCHED,
                               .text = "Nothing was collected since the profile was zeroed."});
    profile_normalize(profile);
    return profile;
}

Profile *collect_profiles(const char *folder, char *const *program, GPid first)
{
    enum { MOST_BACKTRACES = 5 }; /* a suite's death tests may be hundreds */
    g_auto(Entries) crashes = entries_in(folder, "^(\\d+)\\.crash$");
    for (size_t i = 0; i < MIN(crashes.count, MOST_BACKTRACES); i++)
        backtrace_print(crashes.at[i].path, crashes.at[i].number);
    return collect(&(Collection){folder, .first = first}, program);
}

Profile *collect_so_far(const char *folder, char *const *program, const Processes *only)
{
    return collect(&(Collection){folder, .only = only}, program);
}

Processes collect_living(const char *folder)
{
    g_auto(Entries) links = entries_in(folder, RUNNING_NAME);
    Processes living = {0};
    LIST_EACH (link, links) {
        /* The number of one that was killed may be another's by now. */
        g_autofree char *its_folder = monitor_option(link->number, "--log-dir=");
        if (!g_strcmp0(its_folder, folder))
            LIST_PUSH(living, link->number);
    }
    return living;
}

void collect_excuse(const char *folder, GPid process)
{
    g_autofree char *link = g_strdup_printf("%s/%d.running", folder, process);
    remove(link);
}

/* A living process has files of its threads that have ended, and of its life before an exec. */
void collect_forget(const char *folder, const Processes *only)
{
    g_auto(Entries) entries = entries_in(folder, ANY_NAME);
    LIST_EACH (entry, entries)
        if (takes(&(Collection){.only = only}, entry->number) &&
            !(g_str_has_suffix(entry->path, ".running") && process_is_alive(entry->number)))
            remove(entry->path);
}

void collect_vgdb_pipes(const char *folder)
{
    g_auto(Entries) pipes = entries_in(g_get_tmp_dir(), "^vgdb-pipe-[a-z-]+(\\d+)-by-");
    g_auto(Entries) files = entries_in(folder, ANY_NAME);
    LIST_EACH (fifo, pipes)
        LIST_EACH (file, files)
            if (file->number == fifo->number && !process_is_alive(fifo->number))
                remove(fifo->path);
}
