/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The engine's settings, and the few words of state that every event needs. They are global so that
 * the hot path, and the code that the tool generates, reach them at fixed addresses. */
#ifndef APROF_ENGINE_STATE_H
#define APROF_ENGINE_STATE_H

#include "base/host.h"

/* A timestamp. Its two low bits are a Writer, and say who wrote the cell last. Time 0 means "new to
 * every activation": never accessed, or refilled since. The top bit stays clear, so that signed
 * vector instructions can compare stamps. */
typedef uint32_t Stamp;

/* WRITER_BITS masks a stamp's writer. In a shared page it is also a value: a thread wrote the cell,
 * and the page's `written` stamps already record that. */
typedef enum { WRITER_UNKNOWN, WRITER_THREAD, WRITER_KERNEL, WRITER_BITS } Writer;

enum { TICK = WRITER_BITS + 1, CLOCK_LIMIT = INT32_MAX - 2 * TICK + 1 };

/* Lets the engine's user act on calls. It hears of every switch of stacks, of the calls of marked
 * routines, and while it watches (see engine_focus()) of all calls and long rounds. It may hear of
 * other calls too. */
typedef struct {
    uint64_t (*marks_of)(const void *routine); /* the user's own bits; mostly 0 */
    void (*entered)(void);                     /* the top activation has begun */
    void (*leaving)(void);                     /* it is about to end */
    void (*round)(size_t loop, uint64_t cost, Stamp begin, uint32_t cells);
    void (*switched)(void); /* the new stack, if any, is neither paused nor watched */
} Watcher;

typedef struct {
    bool without_sizes; /* no access is looked at, and every size is 0 */
    bool drms;
    bool contexts;
    unsigned cell_shift; /* a cell has 2^cell_shift bytes */
    bool fast_path;      /* fast.h may be used, which takes cells of 4 bytes */
    /* For tests: if not 0, the clock always starts this many ticks before its limit. */
    uint32_t clock_headroom;
    /* How many accesses a thread makes to a shared page before it borrows it; 0 for never. */
    uint32_t patience;
    /* How many of the extra copies of pages' stamps, which many threads need, may stay unpacked. */
    size_t unpacked_copies;
    /* Tells who filled a page that nothing has touched since it was mapped. */
    Writer (*mapped_by)(uint64_t address);
    const Watcher *watcher; /* or NULL */
} Settings;

/* A constant for the hot path, which is compiled once for each. WITH_SIZES is right in any run, and
 * WITHOUT_SIZES is quicker under Settings.without_sizes. */
typedef enum { WITHOUT_SIZES, WITH_SIZES } Sizing;

typedef struct Activation Activation;
typedef struct LiveProfile LiveProfile;
typedef struct PageCache PageCache;
typedef struct Stack Stack;
typedef struct Thread Thread;

/* The thread and the stack that are running, and copies of what the hot path needs from them. */
typedef struct {
    PageCache *cache; /* the thread's; an empty one while the stack is muted */
    Stamp now;
    Stamp current;       /* reading a cell stamped at or after this time changes nothing */
    Stamp switched;      /* when the thread last changed stacks; `current` is never earlier */
    uint32_t cells_read; /* by all threads; it wraps, and only its differences are used */
    Activation *top;
    Stamp *begin;       /* points at the top activation's start time, in its stack's `begins` */
    uint64_t *counters; /* those of `live`; the first is the cost so far on this stack */
    LiveProfile *live;  /* where the stack's measurements go */
    uint64_t
        quick_serial; /* the stack's serial, or another number to keep calls off the hot path */
    bool is_paused, is_watched;
    bool has_paused; /* ever; then an activation of no cost was not collected, and is left out */
    uint64_t spent;  /* by all stacks but muted ones, as of stack_save_running() */
    Stack *stack;
    Thread *thread;
} Running;

/* How often the engine did its slower work, for --stats=yes. */
typedef struct {
    uint64_t plain_accesses; /* handled by access_any() */
    uint64_t cache_misses;   /* in a thread's cache of pages */
    uint64_t pages_shadowed; /* given stamps for a thread; a page counts once for each thread */
    uint64_t pages_borrowed;
    uint64_t renumberings;
} EngineStats;

extern Settings settings;
extern Running running;
extern EngineStats engine_stats;

#endif
