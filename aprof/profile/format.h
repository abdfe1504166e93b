/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Reading and writing .aprof files, which docs/format.md describes. The caller does the I/O,
 * through a callback. */
#ifndef APROF_PROFILE_FORMAT_H
#define APROF_PROFILE_FORMAT_H

#include "profile/profile.h"

enum {
    FORMAT_VERSION = 7,
    FORMAT_OLDEST_VERSION = 6,

    /* The limits lie far above what real programs give. */
    FORMAT_MAX_TEXT = 1 << 20,  /* a longer name or command line is cut when written */
    FORMAT_MAX_LINE = 16 << 20, /* room for two texts with every byte escaped */
    FORMAT_MAX_ID = 100000000,
    FORMAT_MAX_CONTEXT_DEPTH = 100000,
    FORMAT_MAX_INLINE_DEPTH = 1000,
    FORMAT_MAX_LOOPS = 1000, /* of one routine */
};

/* Fills `buffer`. Returns the number of bytes, 0 at the end, or less on an error. */
typedef long (*ReadBytes)(void *source, char *buffer, size_t room);
/* Takes all the bytes, or returns false. */
typedef bool (*WriteBytes)(void *sink, const char *bytes, size_t count);

typedef struct {
    uint64_t line;     /* from 1 */
    const char *cause; /* a static text */
    const char *doubt; /* after a success: why the file may still be incomplete, or NULL */
} ReadError;

/* Pools a file into `profile`. After a failure the profile holds part of the file, and is good only
 * for profile_free(). */
bool profile_read(Profile *profile, ReadBytes read, void *source, ReadError *error);

/* The same, for a caller that sorts files by their run, as by its workload. `choose` is asked for
 * the profile once, when the run's description has been read. */
typedef Profile *(*ChooseProfile)(void *user, const Run *run);
bool profile_read_chosen(ChooseProfile choose, void *user, ReadBytes read, void *source,
                         ReadError *error);

/* Whether the file begins as a profile does, of any version and however damaged; or is empty. */
bool profile_may_replace(ReadBytes read, void *source);

/* Writes a normalized profile. Equal profiles give equal bytes. */
bool profile_write(const Profile *profile, WriteBytes write, void *sink);

/* A hash of those bytes. */
uint64_t profile_digest(const Profile *profile);

/* The words of the `m`, `i`, `o` and `h` records, indexed by their enum and ended by NULL. */
extern const char *const format_cost_units[];
extern const char *const format_metrics[];
extern const char *const format_routine_kinds[];
extern const char *const format_warning_kinds[];
extern const char *const format_script_forms[]; /* of `y script`, from FORM_FUNCTION on */

#endif
