/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/live/live_run.h"

#include "cli/launch/collect.h"
#include "cli/support/fail.h"
#include "cli/support/output.h"

#include <fcntl.h>
#include <sys/file.h>

static int turn = -1; /* the description, which is also the lock */

static char *description_path(const char *folder)
{
    return g_canonicalize_filename("../description", folder);
}

LiveRun live_run_new(char *const *program, const char *output)
{
    return (LiveRun){collect_folder(), g_strdupv((char **)program),
                     .output = output_is_a_stream(output) ? g_strdup("")
                                                          : g_canonicalize_filename(output, NULL)};
}

/* Without the file there is no control, but the run itself is none the worse. */
void live_run_publish(const LiveRun *run)
{
    g_autoptr(GVariant) description =
        g_variant_new("(^aay^ayi)", run->program, run->output, run->first);
    g_autofree char *path = description_path(run->folder);
    g_file_set_contents(path, g_variant_get_data(description),
                        (gssize)g_variant_get_size(description), NULL);
}

LiveRun live_run_at(const char *folder)
{
    g_autofree char *path = description_path(folder), *bytes = NULL;
    size_t length = 0;
    LiveRun run = {0};
    if (!g_file_get_contents(path, &bytes, &length, NULL))
        return run;
    g_autoptr(GVariant) description =
        g_variant_new_from_data(G_VARIANT_TYPE("(aayayi)"), bytes, length, FALSE, NULL, NULL);
    g_variant_get(description, "(^aay^ayi)", &run.program, &run.output, &run.first);
    run.folder = g_strdup(folder);
    return run;
}

bool live_run_take_turn(const LiveRun *run)
{
    g_autofree char *path = description_path(run->folder);
    turn = open(path, O_RDONLY | O_CLOEXEC);
    flock(turn, LOCK_EX);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

void live_run_end_turn(void)
{
    flock(turn, LOCK_UN);
}

void live_run_store(const LiveRun *run)
{
    g_autoptr(Profile) profile = collect_so_far(run->folder, run->program, NULL);
    if (!profile)
        fail("%s has written no profile so far", run->program[0]);
    output_check_profile(run->output);
    output_profile(profile, run->output);
}

void live_run_free(LiveRun *run)
{
    g_free(run->folder);
    g_strfreev(run->program);
    g_free(run->output);
}
