/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Where a profile goes: which name it gets, and with --incremental-log, which earlier profile it is
 * added to. Every failure is reported to the user. */
#ifndef APROF_TOOL_OUTPUT_DESTINATION_H
#define APROF_TOOL_OUTPUT_DESTINATION_H

#include "profile/profile.h"

typedef struct {
    unsigned thread; /* from 1, in order of creation; 0 for a whole process */
    char *path;      /* of its own file, once it has written one */
    int reserved;    /* a descriptor of that file, or 0 */
} Destination;

typedef enum { AT_DUMP, AT_EXEC, AT_END } Occasion;

/* Stops Valgrind, with a message, unless the profile can be written and replaces nothing else. */
void destination_start(void);

/* Writes the profile. Returns the file's name, which is valid until the next call; or NULL on
 * failure. If the run is added to an earlier file, the result is NULL too, and `profile` gains that
 * file's data. */
const char *destination_write(Destination *destination, Profile *profile, Occasion occasion);

/* For a process that is about to lose the right to make files in the folder. Writes the profile so
 * far, and keeps that file open for the later ones. */
void destination_reserve(Destination *destination, Profile *profile);

/* Call it when an exec has failed. It restores the earlier profiles that this run was added to,
 * since the run goes on and will be added again at its end. */
void destination_undo_additions(void);

/* Forgets the file written so far, so that the next write makes a new one. */
void destination_forget(Destination *destination);

#endif
