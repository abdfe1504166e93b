/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/output/destination.h"

#include "profile/pool.h"
#include "tool/core/options.h"
#include "tool/output/files.h"
#include "tool/output/held_folder.h"
#include "tool/output/roll_call.h"

#define SUFFIX ".aprof"

/* An earlier profile as it was before an exec added to it. */
typedef struct {
    char *path;
    Profile *before; /* NULL if there was none */
} Addition;

static LIST(Addition) additions;
static long latest_error; /* of the write in progress */
static long lock = -1;    /* on the folder, while earlier profiles are changed */

static char *from_start(const char *path)
{
    return *path == '/' ? text_format("%s", path) : text_format("%s/%s", options.started_in, path);
}

/* The core would end the program for want of one. */
static bool variables_are_set(const char *pattern)
{
    bool are_set = true;
    for (const char *at = pattern; (at = VG_(strchr)(at, '%')) && at[1]; at += 2) {
        char *name = text_format("%s", at + 2), *end = VG_(strchr)(name, '}');
        if (at[1] == 'q' && *name == '{' && end) {
            *end = '\0';
            are_set &= VG_(getenv)(name + 1) != NULL;
        }
        host_free(name);
    }
    return are_set;
}

/* Expanded once in a process: the program may overwrite its environment as it runs. A child that
 * has lost a variable goes by the first process's name. */
static char *exact_name(void)
{
    static char *expanded;
    static Int process;
    if (!expanded || process != VG_(getpid)()) {
        /* The slash keeps the core from putting its own idea of the folder in front. */
        char *pattern = text_format("/%s", options.out_file);
        host_free(expanded);
        expanded = options.first_name && !variables_are_set(pattern)
                       ? text_format("/%s", options.first_name)
                       : VG_(expand_file_name)("--aprof-out-file", pattern);
        process = VG_(getpid)();
        host_free(pattern);
    }
    if (!options.first_name) {
        options.first_name = text_format("%s", expanded + 1);
        options_pass_on("--first-name", options.first_name);
    }
    return file_behind_links(from_start(expanded + 1));
}

/* "PROG_", cut so that the whole name fits a file system's limit. */
static char *name_prefix(void)
{
    enum { LONGEST_PROGRAM = 180 };
    char *program = text_format("%s", VG_(basename)(VG_(args_the_exename)));
    if (VG_(strlen)(program) > LONGEST_PROGRAM)
        program[LONGEST_PROGRAM] = '\0';
    char *prefix = text_format("%s_", program);
    host_free(program);
    return prefix;
}

static char *wanted_name(const Destination *destination)
{
    if (options.out_file)
        return exact_name();
    char *folder = from_start(options.log_dir ? options.log_dir : ".");
    char *prefix = name_prefix();
    char *path = text_format("%s/%s%d_%u_%u" SUFFIX, options.log_dir ? folder : options.started_in,
                             prefix, VG_(getpid)(), destination->thread, options.resolution);
    host_free(prefix);
    host_free(folder);
    return path;
}

/* The name with `mark` before its suffix. */
static char *marked(const char *path, const char *mark)
{
    char *stem = text_format("%s", path);
    char *dot = VG_(strrchr)(stem, '.');
    bool has_suffix = VG_STREQ(dot, SUFFIX);
    if (has_suffix)
        *dot = '\0';
    char *name = text_format("%s.%s%s", stem, mark, has_suffix ? SUFFIX : "");
    host_free(stem);
    return name;
}

static void check_before_the_run(const char *path)
{
    bool special = file_is_special(path);
    long error = !special               ? folder_check(VG_(dirname)(path))
                 : file_is_folder(path) ? -VKI_EISDIR
                                        : 0;
    if (error)
        say("cannot write the profile %s %s: %s", special ? "to" : "in",
            special ? path : VG_(dirname)(path), core_error_text(error));
    else if (!options.incremental && !file_may_replace(path))
        say("%s is not a profile, and would be replaced; choose another name", path);
    else
        return;
    VG_(exit)(1);
}

void destination_start(void)
{
    char *path = wanted_name(&(Destination){0});
    held_folder_start(VG_(dirname)(path));
    /* A descendant is not stopped: the program must go on as it would, and its end will tell. */
    if (!options.descendant)
        check_before_the_run(path);
    host_free(path);
}

static const char *outcome(const char *path, long error)
{
    if (!error)
        return path;
    say("the profile could not be written to %s: %s", path, core_error_text(error));
    latest_error = error;
    core_drop_signal_of(error);
    return NULL;
}

/* Writes to the first free name, from `wanted` with this number on. Number 0 is `wanted` itself. */
static const char *write_numbered(Destination *destination, const Profile *profile,
                                  const char *wanted, unsigned number)
{
    for (;; number++) {
        char mark[16];
        VG_(sprintf)(mark, "%u", number);
        char *path = number ? marked(wanted, mark) : text_format("%s", wanted);
        long error = file_create(path, profile);
        if (error != -VKI_EEXIST && outcome(path, error))
            return destination->path = path;
        host_free(path);
        if (error != -VKI_EEXIST)
            return NULL;
    }
}

/* An exact name belongs to the first thread of the first process, which replaces an older file. */
static const char *write_own(Destination *destination, const Profile *profile, const char *wanted)
{
    if (destination->path) {
        long error = file_replace(destination->path, profile);
        if (destination->reserved && (error == -VKI_EACCES || error == -VKI_EPERM))
            error = file_rewrite(destination->reserved, profile);
        return outcome(destination->path, error);
    }
    if (!options.out_file || options.incremental)
        return write_numbered(destination, profile, wanted, 0);
    if (destination->thread > 1 || options.descendant)
        return write_numbered(destination, profile, wanted,
                              destination->thread > 1 || !VG_(strstr)(options.out_file, "%p"));
    if (!file_may_replace(wanted)) {
        say("%s is not a profile, so the profile gets a number", wanted);
        return write_numbered(destination, profile, wanted, 1);
    }
    if (!outcome(wanted, file_replace(wanted, profile)))
        return NULL;
    return destination->path = text_format("%s", wanted);
}

typedef struct {
    char *folder, *prefix, *ending;
    LIST(char *) found;
} Search;

/* Takes PROG_PID_TID_RESOLUTION.aprof of any PID, numbered or not. */
static void consider(void *user, const char *name)
{
    static const char digits[] = "0123456789";
    Search *search = user;
    if (!VG_STREQN(VG_(strlen)(search->prefix), name, search->prefix))
        return;
    const char *at = name + VG_(strlen)(search->prefix);
    at += VG_(strspn)(at, digits);
    if (!VG_STREQN(VG_(strlen)(search->ending), at, search->ending))
        return;
    at += VG_(strlen)(search->ending);
    if (at[0] == '.' && VG_(isdigit)(at[1]))
        at += 1 + VG_(strspn)(at + 1, digits);
    if (VG_STREQ(at, SUFFIX))
        LIST_PUSH(search->found, text_format("%s/%s", search->folder, name));
}

static int by_text(const void *a, const void *b)
{
    return VG_(strcmp)(*(char *const *)a, *(char *const *)b);
}

/* Reads the file if this run can be added to it, and else says why not. */
static Profile *read_compatible(const char *path, const Run *run)
{
    ReadError error;
    Profile *earlier = file_read(path, &error);
    if (!earlier) {
        say("%s:%lu: %s; this run is not added to it", path, error.line, error.cause);
        return NULL;
    }
    const Run *other = &earlier->run;
    const char *processor = run_processor(other);
    const char *differs = processor && !VG_STREQ(processor, run->processor) ? "another processor"
                          : other->modified != run->modified                ? "another build"
                          : other->cost_unit != run->cost_unit              ? "another cost unit"
                          : other->metric != run->metric                    ? "another input metric"
                          : other->resolution != run->resolution ? "another memory resolution"
                                                                 : NULL;
    if (!differs)
        return earlier;
    say("%s is of %s; this run is not added to it", path, differs);
    profile_free(earlier);
    return NULL;
}

static Addition find_earlier(const Destination *destination, const char *wanted, const Run *run)
{
    Search search = {.folder = text_format("%s", VG_(dirname)(wanted)),
                     .prefix = name_prefix(),
                     .ending = text_format("_%u_%u", destination->thread, options.resolution)};
    if (!options.out_file)
        folder_list(search.folder, consider, &search);
    else if (file_exists(wanted))
        LIST_PUSH(search.found, text_format("%s", wanted));
    LIST_SORT(search.found, by_text);
    Addition addition = {0};
    LIST_EACH (path, search.found) {
        if (!addition.before && (addition.before = read_compatible(*path, run)))
            addition.path = *path;
        else
            host_free(*path);
    }
    LIST_FREE(search.found);
    host_free(search.folder);
    host_free(search.prefix);
    host_free(search.ending);
    return addition;
}

static void unlock(void)
{
    LIST_EACH (addition, additions) {
        host_free(addition->path);
        profile_free(addition->before);
    }
    additions.count = 0;
    if (lock >= 0)
        VG_(close)((Int)lock);
    lock = -1;
}

static bool add_to_earlier(const Destination *destination, Profile *profile, const char *wanted)
{
    Addition addition = find_earlier(destination, wanted, &profile->run);
    bool written;
    if (!addition.before) {
        Destination fresh = {0};
        written = write_numbered(&fresh, profile, wanted, 0);
        addition.path = fresh.path;
    } else if (profile_pool(profile, addition.before)) {
        profile_normalize(profile);
        written = outcome(addition.path, file_replace(addition.path, profile));
    } else {
        written = outcome(addition.path, -VKI_EOVERFLOW);
    }
    if (addition.path)
        LIST_PUSH(additions, addition);
    return written;
}

/* A dump has a name that no other run adds to, since the next dump replaces it. Before an exec the
 * lock is kept: the exec lets go of it, or its failure takes the addition back first. */
static const char *write_incremental(Destination *destination, Profile *profile, const char *wanted,
                                     Occasion occasion)
{
    if (occasion != AT_DUMP && lock < 0) {
        long error = destination->reserved ? folder_check(VG_(dirname)(wanted)) : 0;
        lock = error ? error : folder_lock(VG_(dirname)(wanted));
    }
    if (occasion == AT_DUMP || lock < 0) {
        if (occasion != AT_DUMP)
            say("cannot lock %s: %s; this run gets a file of its own", VG_(dirname)(wanted),
                core_error_text(lock));
        char *name = marked(wanted, "dump");
        const char *path = write_own(destination, profile, name);
        host_free(name);
        return path;
    }
    if (add_to_earlier(destination, profile, wanted) && destination->path) {
        file_remove(destination->path);
        destination_forget(destination);
    }
    if (occasion == AT_END)
        unlock();
    return NULL;
}

const char *destination_write(Destination *destination, Profile *profile, Occasion occasion)
{
    char *wanted = wanted_name(destination);
    latest_error = 0;
    const char *path = options.incremental
                           ? write_incremental(destination, profile, wanted, occasion)
                           : write_own(destination, profile, wanted);
    host_free(wanted);
    if (latest_error && occasion != AT_DUMP) /* a later write makes up for a dump */
        roll_note_loss(latest_error);
    return path;
}

void destination_reserve(Destination *destination, Profile *profile)
{
    char *wanted = wanted_name(destination);
    if (!file_is_special(wanted) && destination_write(destination, profile, AT_DUMP))
        destination->reserved = file_reserve(destination->path);
    host_free(wanted);
}

void destination_undo_additions(void)
{
    for (size_t i = additions.count; i--;) {
        const Addition *addition = &additions.at[i];
        if (addition->before)
            outcome(addition->path, file_replace(addition->path, addition->before));
        else
            file_remove(addition->path);
    }
    unlock();
}

void destination_forget(Destination *destination)
{
    if (destination->reserved)
        VG_(close)(destination->reserved);
    host_free(destination->path);
    *destination = (Destination){.thread = destination->thread};
}
