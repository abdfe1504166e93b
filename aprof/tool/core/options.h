/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The tool's command-line options. */
#ifndef APROF_TOOL_CORE_OPTIONS_H
#define APROF_TOOL_CORE_OPTIONS_H

#include "profile/profile.h"
#include "tool/core/core.h"

enum { MOST_WANTED = 63 }; /* each has a bit of a routine's marks */
static const uint64_t MPI_MARK = (uint64_t)1 << MOST_WANTED;

/* A --per or a --toggle-collect. */
typedef struct {
    const char *argument, *pattern;
} Wanted;

typedef struct {
    Bool input_sizes, drms, contexts, single_log, incremental;
    unsigned resolution;
    CostUnit cost_unit;
    const char *log_dir, *out_file; /* or NULL */
    uint64_t workload;
    const char *language; /* or NULL */

    Bool collect_at_start, instrument_at_start, collect_mpi;
    LIST(Wanted) wanted;
    uint64_t per_marks, toggle_marks; /* which of those are of each option */
    bool picks_a_part;                /* the options leave some of the run out */
    Bool fast_path;
    uint32_t clock_headroom;

    const char *started_in; /* the folder in which the user started Valgrind */
    const char *first_name; /* `out_file`, as the process that the user started expanded it */
    int held_folder;        /* a descriptor that the program before an exec passed on, or 0 */
    Bool defer_lines;       /* the aprof command will look the lines up */
    Bool roll_call;         /* the aprof command wants to know of every process */
    Bool hand_over_dumps;   /* and it waits to store each dump */
    Bool progress;          /* and it shows the cost so far */
    bool descendant;        /* this is a fork or an exec of the process that the user started */
} Options;

extern Options options;

Bool options_parse(const HChar *argument);
void options_finish(void); /* call it once all are parsed */

/* Gives the option this value in every Valgrind that a traced exec starts. */
void options_pass_on(const char *name, const char *value);

void options_print(void);
void options_print_debugging(void);

#endif
