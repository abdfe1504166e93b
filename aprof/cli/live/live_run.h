/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A run of `aprof run` while it goes on. Its description lies beside its folder of profiles, where
 * `aprof control` finds it. Both commands may store its profile, so they take turns. */
#ifndef APROF_CLI_LIVE_LIVE_RUN_H
#define APROF_CLI_LIVE_LIVE_RUN_H

#include "cli/launch/processes.h"
#include "profile/profile.h"

typedef struct {
    char *folder; /* of the profiles */
    GStrv program;
    char *output; /* a full path; "" for a stream, which cannot take a profile twice */
    GPid first;   /* the process that the program began as */
} LiveRun;

LiveRun live_run_new(char *const *program, const char *output); /* with a new folder */
void live_run_publish(const LiveRun *run);

/* `folder` is NULL in the result if there is no such run, or no longer. */
LiveRun live_run_at(const char *folder);

/* Waits until no other command is using the folder, and keeps them out until the turn or this
 * command ends. Returns false if the run has ended meanwhile. */
bool live_run_take_turn(const LiveRun *run);
void live_run_end_turn(void);

/* Writes what its processes have written so far to its output, or fails. */
void live_run_store(const LiveRun *run);

void live_run_free(LiveRun *run);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LiveRun, live_run_free)

#endif
