/* The engine turns calls, returns and memory accesses into tuples. It is plain C that knows nothing
 * of Valgrind, and there is one of it in a process.
 *
 * Each activation begins at a new time, and a thread's shadow memory holds the time of its latest
 * access to each cell. A read of a cell older than the top activation adds one to that activation's
 * size, and takes one from the deepest activation that had seen the cell already. A return adds the
 * size to the parent's. So each activation ends up with the number of cells that were new to it.
 *
 *   shadow.h   threads and their shadow memory; writes by the kernel
 *   access.h   reads and writes by the program
 *   fast.h     the same, for the hot path
 *   input.h    what a read does to the sizes
 *   stack.h    stacks of activations; calls and returns
 *   live profile.h   where tuples, call edges and counters gather
 *
 * This file has the set-up, the clock, and the few words of state that every event needs. */
#ifndef APROF_ENGINE_ENGINE_H
#define APROF_ENGINE_ENGINE_H

#include "base/host.h"

/* A time, whose two low bits say who wrote the cell last. Time 0 means "new to every activation":
 * never accessed, or refilled since. The top bit stays clear, so signed lanes compare stamps. */
typedef uint32_t Stamp;

/* Both bits together mean a thread too, in a shared page whose second stamps have that write. */
typedef enum { WRITER_UNKNOWN, WRITER_THREAD, WRITER_KERNEL, WRITER_BITS } Writer;

enum { TICK = WRITER_BITS + 1, CLOCK_LIMIT = INT32_MAX - 2 * TICK + 1 };

typedef struct {
    bool drms;
    bool contexts;
    unsigned cell_shift; /* a cell has 2^cell_shift bytes */
    /* For tests: if not 0, the clock always starts this many ticks before its limit. */
    uint32_t clock_headroom;
    /* How many accesses a thread makes to a shared page before it borrows it; 0 for never. */
    uint32_t patience;
    /* Who filled a page that nothing has touched since it was mapped. */
    Writer (*mapped_by)(uint64_t address);
} Settings;

typedef struct Activation Activation;
typedef struct PageCache PageCache;
typedef struct Stack Stack;
typedef struct Thread Thread;

typedef struct {
    PageCache *cache; /* the thread's; an empty one while the stack is muted */
    Stamp now;
    Stamp current;  /* reading a cell stamped at or after this time changes nothing */
    Stamp switched; /* when the thread last changed stacks; `current` is never earlier */
    Activation *top;
    Stamp *begin;       /* the top activation's, in its stack's `begins` */
    uint64_t *counters; /* the live profile's; the first is the cost so far on this stack */
    Stack *stack;
    Thread *thread;
} Running;

extern Settings settings;
extern Running running;

void engine_start(const Settings *chosen);

/* Frees what is left once every stack, thread and live profile is gone. */
void engine_stop(void);

/* Makes this thread run on this stack. Either may be NULL while no event is reported. */
void engine_switch(Thread *thread, Stack *stack);

/* Gives every stamp a small time, in the same order relative to the pending activations. */
void clock_renumber(void);

ALWAYS_INLINE Stamp clock_tick(void)
{
    if (UNLIKELY(running.now >= CLOCK_LIMIT))
        clock_renumber();
    return running.now += TICK;
}

#endif
