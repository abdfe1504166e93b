/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A profile in memory: one run, or many pooled. Freestanding, so the tool and the command share it.
 *
 * Fill one with profile_read() or the functions below, in any order and as often as needed: what
 * is added twice is merged. Then call profile_normalize(), which puts every list in an order that
 * depends on the content alone, and fills the fields marked "normalized". After adding more,
 * normalize it again. All texts are interned, so within a profile equal texts are equal pointers.
 * They are the users' bytes: any but NUL, and not always UTF-8. docs/format.md says what each
 * figure means. */
#ifndef APROF_PROFILE_PROFILE_H
#define APROF_PROFILE_PROFILE_H

#include "base/index.h"
#include "profile/tuples.h"
#include "totals/bins.h"
#include "totals/call_totals.h"

/* What the costs of a profile count. */
typedef enum {
    COST_INSTRUCTIONS,
    COST_BLOCKS,
    COST_EVENTS, /* those of an imported profile */
    /* From here on they are further measures of a run: see profile/measures.h. */
    COST_ALLOCATED,
    COST_SYSCALLS,
    COST_IO,
    COST_CLOCK_READS,
    COST_PEAK,
    COST_SLOWEST_RANK,
    COST_UNITS,
} CostUnit;
typedef enum { METRIC_DRMS, METRIC_RMS, METRIC_NONE /* every size is 0 */ } InputMetric;

enum { MOST_PARAMETERS = 2 };

typedef struct {
    const char *name; /* NULL if it is unused */
    uint64_t value;
} Parameter;

static const double NANOSECOND = 1e-9;

/* A few runs without Valgrind. All zeros if there were none. */
typedef struct {
    uint64_t least, median, most; /* nanoseconds by the clock */
    uint64_t processor;           /* nanoseconds; the median */
    uint64_t resident;            /* the peak, in bytes; 0 if unknown */
} NativeRuns;

/* How a sweep's inputs were made from a sample. All zeros if they were not. */
typedef struct {
    const char *text;    /* what is repeated, and where */
    const char *sample;  /* its path, as it was typed */
    const char *timing;  /* from a search, a sentence on its native runs; else NULL */
    const char *command; /* from a search, the sweep that repeats it; else NULL */
    bool levels_off;     /* the native times stopped growing, at sizes beyond the sweep's */
} InputShape;

/* What was measured, and on what. Runs pool only if the first five agree. */
typedef struct {
    CostUnit cost_unit;
    const char *event; /* the name of COST_EVENTS, such as "nanoseconds"; else NULL */
    InputMetric metric;
    unsigned resolution;           /* bytes in a cell */
    const char *processor;         /* as Valgrind names it; NULL if it was not recorded */
    const char *program, *command; /* "" if unknown; of a pool, the first in byte order */
    uint64_t modified;             /* when the executable was changed; of a pool, the latest */
    uint64_t workload;             /* 0 if unknown, or if the pooled runs differ in it */
    Parameter parameters[MOST_PARAMETERS]; /* of sweep --param; none if the pooled runs differ */
    bool is_imported;  /* from another profiler, so it has no bins and no reads; of a pool, any */
    uint64_t samples;  /* that the costs were estimated from; 0 if they are exact */
    uint64_t ranks;    /* that a launcher started; else 0 */
    uint64_t rank;     /* in COST_SLOWEST_RANK: which one */
    NativeRuns native; /* of a pool, the sum if all have them */
    InputShape shape;  /* none if the pooled runs differ */
} Run;

/* The processor that it ran on, recorded or not; NULL if it may be any, as after an import. */
const char *run_processor(const Run *run);

bool run_has_parameters_of(const Run *run, const Run *other);

/* A source line. In inlined code, `function` holds the line and was inlined at `parent`; the end of
 * that chain is a line of the routine itself, where both are NULL. */
typedef struct Place {
    const char *file; /* a full path, as far as the debug information tells */
    uint64_t line;
    const char *function;
    const struct Place *parent;
    size_t depth; /* the number of parents */
    size_t id;    /* normalized: its position in Profile.places */
} Place;

/* The line of the routine itself at the end of the chain; NULL for NULL. */
static inline const Place *place_outermost(const Place *place)
{
    while (place && place->parent)
        place = place->parent;
    return place;
}

typedef struct Routine Routine;

/* The part of a routine's self cost that fell on one place. Code without lines has none. */
typedef struct {
    const Routine *routine;
    const Place *place;
    uint64_t cost;
    uint64_t reads; /* cells read there, repeats included; at least one for each load */
} LineCost;

/* The same for one instruction, whose line is still to be looked up. */
typedef struct {
    uint64_t offset, cost, reads;
} CodeCost;

/* The calls from one instruction to one routine, tail calls included. */
typedef struct {
    const Routine *caller, *callee;
    uint64_t offset;    /* of the instruction, in the caller's object */
    const Place *place; /* of the instruction, or NULL */
    CallTotals totals;
    Timeline *timeline; /* NULL for few calls; of a pool, that of the costliest run */
} Edge;

enum { LOOP_MOMENTS = 64 };

/* How often one backward branch had been taken at evenly spaced moments of a run; the last is the
 * end. A routine's loops share their moments, so an inner loop can be set against an outer one. */
typedef struct {
    uint64_t offset;    /* of the branch */
    uint64_t head;      /* the offset that it jumps to */
    const Place *place; /* of the branch, or NULL */
    size_t moments;
    uint64_t rounds[LOOP_MOMENTS];
} Loop;

/* How often the branch was taken in the whole run. */
static inline uint64_t loop_rounds(const Loop *loop)
{
    return loop->moments ? loop->rounds[loop->moments - 1] : 0;
}

/* The long executions of one call site or loop. The first three fields are its key. */
typedef struct {
    const Routine *owner;  /* that holds it */
    const Routine *callee; /* NULL for a loop */
    uint64_t offset;       /* of the call or the backward branch */
    uint64_t head;         /* the offset that a loop jumps to; 0 for a call */
    const Place *place;    /* of the call or the branch, or NULL */
    uint64_t executions;   /* all of them, short ones too */
    uint64_t runs;         /* how many of the pooled runs had it */
    size_t first_bin, bin_count;
    Bin *bins; /* from `first_bin` on; some may be empty */
} Repetition;

/* A routine as reached along one path of calls. If a normalized profile has contexts, every call is
 * in one: those from runs without contexts are in their routine's root context. */
typedef struct Context {
    const struct Context *parent; /* NULL for a root */
    const Routine *routine;
    size_t depth; /* the number of parents */
    size_t id;    /* normalized: its position in Profile.contexts */
    Tuples tuples;
} Context;

typedef enum {
    ROUTINE_UNKNOWN, /* version 6 does not say */
    ROUTINE_LIBRARY,
    ROUTINE_PROGRAM, /* in the executable itself */
    ROUTINE_REGION,  /* APROF_REGION_BEGIN; its lines stay with the routine around it */
} RoutineKind;

/* A script's functions are routines too. Their object is their source file, and their kind says
 * whether that is the user's or a library's. */
typedef enum {
    FORM_NATIVE,
    FORM_FUNCTION,
    FORM_GENERATOR, /* or a coroutine: each time that it is resumed is a call */
    FORM_TRACING,   /* stands for work that the interpreter may do only while it is traced */
} RoutineForm;

struct Routine {
    const char *name;    /* demangled */
    const char *object;  /* the last part of `path` */
    uint64_t offset;     /* of the entry; in version 6, a number that tells namesakes apart */
    const char *path;    /* of the object */
    const char *mangled; /* or NULL */
    const Place *place;  /* of the entry, or NULL */
    RoutineKind kind;
    RoutineForm form;
    /* Until its lines are looked up, which build of the object its offsets are in: the build id in
     * hex, or "SIZE-SECONDS-NANOSECONDS" of a file that has none. Else NULL. */
    const char *build;
    LIST(const char *) twin_objects; /* of the copies that profile_pool_as() added; never stored */

    Tuples tuples; /* normalized: all of its calls, in a context or not, in order of size */
    Tuples outside_context; /* if it has contexts: calls of none, until they are normalized */
    LIST(Context *) contexts;
    LIST(Edge *) callers, callees;
    LIST(LineCost *) lines;
    LIST(CodeCost) code;            /* normalized: in order, and no offset twice */
    LIST(Repetition *) repetitions; /* those that it holds, if they matter to a run */
    LIST(Loop) loops;     /* only if it has 1% of the self cost; of a pool, the costliest run's */
    uint64_t loop_weight; /* its self cost in that run */

    size_t id; /* normalized: its position in Profile.routines */
    /* Normalized: all its tuples merged. total.real_sum is the routine's cumulative cost, and
     * total.size its largest input size. */
    Tuple total;
};

typedef enum {
    WARNING_LOST,        /* a process could not write its profile */
    WARNING_UNMATCHED,   /* a name in an option matched nothing, or nothing was collected */
    WARNING_FAILED_RUN,  /* a run of the sweep crashed, or had a wrong exit status */
    WARNING_STOPPED_RUN, /* a run of the sweep passed its timeout, or was interrupted */
    WARNING_TIME_LIMIT,  /* the program was stopped at its time limit */
    WARNING_SIGNAL,      /* the program was ended by a signal */
    WARNING_RUNNING,     /* the program was still running: this is a dump */
    WARNING_KILLED,      /* a child crashed, was killed, or outlived the program */
    WARNING_UNPROFILED,  /* a child ran outside Valgrind */
    WARNING_LIMIT,       /* something that the program does is not measured right */
} WarningKind;

/* What a profile lacks, or has wrong. The whole of it is its key. */
typedef struct {
    uint64_t kind;     /* a WarningKind */
    uint64_t workload; /* of a sweep's run that is left out; else 0 */
    const char *text;  /* a sentence; for such a run, how it ended */
} Warning;

/* Parts of a WARNING_UNMATCHED. The second follows the first, and comes from whichever of the tool
 * and the command reads the lines. */
#define UNMATCHED_NAME " matches no routine or region that was called."
#define WAS_INLINED " A function of that name was inlined: mark it noinline, or make it a region."

/* Signals that end a program by its own fault, and not because it was told to stop: SIGILL,
 * SIGTRAP, SIGABRT, SIGBUS, SIGFPE and SIGSEGV. */
static inline bool signal_is_a_crash(int number)
{
    return (number >= 4 && number <= 8) || number == 11;
}

/* No gate passes on such a profile. */
static inline bool warning_fails_gates(const Warning *warning)
{
    return warning->kind <= WARNING_FAILED_RUN;
}

static inline bool warning_cuts_run_short(const Warning *warning)
{
    return warning->kind >= WARNING_TIME_LIMIT && warning->kind <= WARNING_RUNNING;
}

/* A part of the run that is judged against its own cost: one of its processes, or one call of a
 * routine that --per names. Its cost is in the whole profile too. See profile/parts.h. */
typedef struct {
    const char *routine;     /* that was called; NULL for a process */
    uint64_t call;           /* which of that routine's calls in its process, from 1; or 0 */
    struct Profile *profile; /* normalized, with no parts itself; its run is the process's */
    uint64_t digest;         /* of that profile */
} Part;

typedef struct Profile {
    Run run;
    size_t runs; /* how many were pooled */
    LIST(Routine *) routines;
    LIST(Context *) contexts; /* normalized: parents come first */
    LIST(Place *) places;     /* normalized: parents come first */
    LIST(Warning *) warnings;
    LIST(Part) parts;                     /* normalized: the costliest first, and none twice */
    struct Profile *measures[COST_UNITS]; /* read them with profile_measure() */
    uint64_t omitted_cost; /* in a part: the self cost of the routines that were left out */
    uint64_t total_cost;   /* normalized: that, and the sum of the self costs */

    uint64_t calls_read, cost_read; /* calls and self cost read so far, kept to detect overflow */
    Arena arena;
    Index texts, routine_index, context_index, place_index, edge_index, line_index,
        repetition_index, warning_index;
} Profile;

Profile *profile_new(void);
void profile_free(Profile *profile);
void profile_normalize(Profile *profile);

/* Pools a run's description. If it measured something else, changes nothing and returns what
 * differs: "cost units", "input metrics", "memory resolutions" or "processors". Otherwise NULL. */
const char *profile_add_run(Profile *profile, const Run *run);

/* Makes the texts of its run the profile's own copies. */
void profile_keep_run_texts(Profile *profile);

/* The profile's own copy of the text; NULL for NULL. */
const char *profile_text(Profile *profile, const char *text);

/* These find the record or make it. They copy the texts; other pointers must be the profile's. */
Routine *profile_routine(Profile *profile, const char *name, const char *path, uint64_t offset);
const Place *profile_place(Profile *profile, const char *file, uint64_t line, const char *function,
                           const Place *parent);
Context *profile_context(Profile *profile, const Context *parent, Routine *routine);

/* Tells more about a routine. `mangled` and `place` may be NULL. */
void profile_describe(Profile *profile, Routine *routine, RoutineKind kind, const char *mangled,
                      const Place *place);

/* The same, with all that another profile's copy knows. `place` is this profile's. */
void profile_describe_as(Profile *profile, Routine *routine, const Routine *copy,
                         const Place *place);

/* `build` may be NULL. A routine that is pooled from several builds gets MIXED_BUILDS, which is
 * that of no file. */
#define MIXED_BUILDS "-"
void profile_note_build(Profile *profile, Routine *routine, const char *build);

/* One process may load several builds under one file name. Until their lines are looked up, the
 * bits of an offset from this one on count those, and so keep their routines apart. */
enum { NAMESAKE_SHIFT = 48 };
static inline uint64_t offset_in_file(uint64_t offset)
{
    return offset & (((uint64_t)1 << NAMESAKE_SHIFT) - 1);
}

void routine_sort_code(Routine *routine); /* as normalizing does */

/* Where to add calls of the routine that belong to no context. */
Tuples *routine_own_tuples(Routine *routine);

void profile_add_line(Profile *profile, Routine *routine, const Place *place, uint64_t cost,
                      uint64_t reads);
/* Takes all but the caller and callee from `edge`, and copies its timeline. */
void profile_add_edge(Profile *profile, Routine *caller, Routine *callee, const Edge *edge);
/* Takes all but the owner and the callee from `repetition`, and copies its bins. */
void profile_add_repetition(Profile *profile, Routine *owner, const Routine *callee,
                            const Repetition *repetition);
/* `weight` is the routine's self cost in the loop's run. Only the costliest run's loops are kept.
 */
void routine_add_loop(Routine *routine, uint64_t weight, const Loop *loop);

void profile_warn(Profile *profile, Warning warning); /* copies its text */

/* Orders places by content; NULL comes last. */
int place_compare(const Place *a, const Place *b);

#endif
