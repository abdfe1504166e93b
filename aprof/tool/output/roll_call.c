/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/output/roll_call.h"

#include "tool/code/catalog.h"
#include "tool/core/options.h"
#include "tool/output/files.h"

static bool has_untold_loss; /* then its link stays, as the only sign */

static char *running_link(void)
{
    return text_format("%s/%d.running", options.log_dir, VG_(getpid)());
}

void roll_sign_in(void)
{
    if (!options.roll_call || !options.log_dir)
        return;
    has_untold_loss = false;
    char *path = running_link();
    file_remove(path); /* of the program before an exec */
    link_create(path, VG_(args_the_exename));
    host_free(path);
}

void roll_sign_out(void)
{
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
