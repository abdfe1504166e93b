/* Where a profile goes: its name, and with --incremental-log the earlier profile that it joins.
 * Every failure is said aloud. */
#ifndef APROF_TOOL_OUTPUT_DESTINATION_H
#define APROF_TOOL_OUTPUT_DESTINATION_H

#include "profile/profile.h"

typedef struct {
    unsigned thread; /* from 1, in order of creation; 0 for a whole process */
    char *path;      /* of its own file, once it has written one */
} Output;

typedef enum { AT_DUMP, AT_EXEC, AT_END } Occasion;

/* Stops Valgrind, with a message, unless the profile's folder can be written. */
void output_start(void);

/* Returns the file's name, valid until the next call, or NULL. May pool more into `profile`. */
const char *output_write(Output *output, Profile *profile, Occasion occasion);

/* The exec has failed: takes back what was added to earlier profiles, as it will come again. */
void output_take_back(void);

/* Leaves its file alone from now on. */
void output_forget(Output *output);

#endif
