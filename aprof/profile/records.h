/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The records that follow a run's description, and the state in which a file is read. Private to
 * the reader. */
#ifndef APROF_PROFILE_RECORDS_H
#define APROF_PROFILE_RECORDS_H

#include "profile/scan.h"

/* What one of the file's ids stands for in the profile. */
typedef struct {
    uint64_t id;
    void *record; /* NULL until the id is defined */
} Binding;

/* A context's tuples come before the `x` record that says whose they are. */
typedef struct {
    Binding binding;
    Tuples early;
    uint64_t first_line;
} ContextBinding;

typedef struct {
    Scanner in;
    ChooseProfile choose;
    void *user;
    Profile *profile; /* NULL until the run's description has been read */
    uint64_t version;
    Run run;
    uint64_t described; /* a bit for each tag of the run's description that has come */
    uint32_t measures;  /* a bit for each that has come */
    bool is_of_part, is_of_measure, ended;
    uint64_t stated_cost, stated_cost_line, self_costs;
    const char *file;  /* of the places that follow */
    const char *build; /* of the routines that follow, or NULL */

    /* An `r` record waits here for the `o` record that may follow with the rest of its key. */
    Binding *waiting;
    const char *waiting_name, *waiting_path;

    Arena arena;
    Index routines, contexts, places, namesakes;
} Reader;

/* Takes the fields after the tag, and adds what they say to the profile. */
typedef void (*RecordReader)(Reader *r);

RecordReader record_reader(char tag); /* NULL for a tag of the run's description */

/* The word after a `y`. The first three begin a profile inside this one. */
typedef enum {
    KEYWORD_PROCESS,
    KEYWORD_CALL,
    KEYWORD_MEASURE,
    KEYWORD_EVENT,
    KEYWORD_PARAM,
    KEYWORD_RANKS,
    KEYWORD_NATIVE,
    KEYWORD_IMPORTED,
    KEYWORD_CPU,
    KEYWORD_SHAPE,
    KEYWORD_SCRIPT,
    KEYWORD_BUILD,
    KEYWORD_CODE
} Keyword;

/* These read the run's description. */
void record_describe_run(Reader *r, char tag);
void record_describe_further(Reader *r, Keyword keyword);

RecordReader keyword_reader(Keyword keyword); /* NULL for one before KEYWORD_SCRIPT */

/* Defines the waiting routine, once it is clear that no `o` record follows. */
void record_bind_without_offset(Reader *r);

#endif
