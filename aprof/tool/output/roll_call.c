/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/output/roll_call.h"

#include "engine/stack.h"
#include "tool/code/catalog.h"
#include "tool/core/options.h"
#include "tool/output/files.h"

static bool has_untold_loss; /* then its link stays, as the only sign */

static char *running_link(void)
{
    return text_format("%s/%d.running", options.log_dir, VG_(getpid)());
}

/* A forked child starts with its parent's count, which is the parent's to tell. */
static void write_progress(bool is_starting)
{
    static uint64_t told;
    if (!options.progress || !options.log_dir)
        return;
    stack_save_running();
    uint64_t more = running.spent - told;
    char *path = text_format("%s/progress", options.log_dir);
    if (more && !is_starting)
        file_append(path, &more, sizeof more);
    host_free(path);
    told = running.spent;
}

void roll_note_progress(uint64_t blocks)
{
    static uint64_t untold;
    untold += blocks;
    if (untold < ROLL_ALL_BLOCKS)
        return;
    untold = 0;
    write_progress(false);
}

void roll_sign_in(void)
{
    if (!options.roll_call || !options.log_dir)
        return;
    has_untold_loss = false;
    write_progress(true);
    char *path = running_link();
    file_remove(path); /* of the program before an exec */
    link_create(path, VG_(args_the_exename));
    host_free(path);
}

void roll_sign_out(void)
{
    write_progress(false);
    if (!options.roll_call || !options.log_dir || has_untold_loss)
        return;
    char *path = running_link();
    file_remove(path);
    host_free(path);
}

void roll_note_loss(long error)
{
    char *text = text_format("A profile of %s could not be written: %s.", VG_(args_the_exename),
                             core_error_text(error));
    profile_warn(catalog, (Warning){WARNING_LOST, .text = text}); /* for the other threads' files */
    long failure = options.roll_call && options.log_dir ? -VKI_EEXIST : 0;
    for (unsigned number = 0; failure == -VKI_EEXIST; number++) {
        char *path = text_format("%s/%d.%u.lost", options.log_dir, VG_(getpid)(), number);
        failure = link_create(path, text);
        host_free(path);
    }
    has_untold_loss |= failure != 0;
    host_free(text);
}

bool roll_note_object(const char *path, const char *build, bool has_lines)
{
    enum { LARGEST_COPY = 256 << 20 }; /* the folder may be in memory, and the profiles need room */
    if (!options.roll_call || !options.log_dir)
        return false;
    char *copy = text_format("%s/%s.object", options.log_dir, build);
    if (has_lines)
        file_copy(path, copy, LARGEST_COPY);
    bool exists = file_exists(copy);
    host_free(copy);
    return exists;
}

void roll_note_crash(const void *frames, size_t bytes)
{
    if (!options.roll_call || !options.log_dir)
        return;
    char *path = text_format("%s/%d.crash", options.log_dir, VG_(getpid)());
    file_put(path, frames, bytes);
    host_free(path);
}

void roll_note_expectation(size_t number, const char *sentence, unsigned score)
{
    if (!options.roll_call || !options.log_dir)
        return;
    char *path =
        sentence ? text_format("%s/%lu.%u.%d.unmet", options.log_dir, number, score, VG_(getpid)())
                 : text_format("%s/%lu.met", options.log_dir, number);
    char *text = text_format("%s", sentence ? sentence : "met");
    if (VG_(strlen)(text) >= VKI_PATH_MAX)
        text[VKI_PATH_MAX - 1] = '\0';
    link_create(path, text);
    host_free(text);
    host_free(path);
}

/* The link leads to the folder, so that it exists as a file does. */
bool roll_hand_over_dump(void)
{
    enum { NAP_MILLISECONDS = 10, MOST_NAPS = 1000 }; /* the command may have been killed */
    if (!options.hand_over_dumps || !options.log_dir)
        return false;
    char *path = text_format("%s/dumped/%d", options.log_dir, VG_(getpid)());
    bool is_linked = !link_create(path, ".");
    for (int naps = 0; is_linked && naps < MOST_NAPS && file_exists(path); naps++)
        VG_(poll)(NULL, 0, NAP_MILLISECONDS);
    bool is_stored = is_linked && !file_exists(path);
    host_free(path);
    return is_stored;
}
