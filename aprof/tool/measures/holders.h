/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Who holds the live bytes, and who held them when the process had most. A holder is a path of
 * calls, on which a routine that recurs stands only once. Nothing is copied at a new peak. */
#ifndef APROF_TOOL_MEASURES_HOLDERS_H
#define APROF_TOOL_MEASURES_HOLDERS_H

#include "tool/measures/charges.h"

/* The first three fields are its key. */
typedef struct Holder {
    struct Holder *parent; /* NULL for a root */
    const Site *site;      /* of the last call, or NULL */
    const Routine *routine;
    const Routine *caller; /* NULL for a root */
    const Routine *owner;  /* that its own blocks are charged to, and where */
    const Site *charged_at;
    uint64_t live;
    uint64_t at_peak, peaks; /* `live` when it last changed after so many peaks */
    uint32_t number;         /* its position in `holders` */
} Holder;

typedef LIST(Holder *) Holders;
extern Holders holders; /* parents come first */

/* The number of the holder of what this activation of the running stack allocates. */
uint32_t holder_of(Activation *activation, Payer payer);

void holder_gain(uint32_t number, uint64_t bytes);
void holder_lose(uint32_t number, uint64_t bytes);
uint64_t holder_bytes_at_peak(const Holder *holder);

bool holders_are_cut(void); /* there were too many paths, so some lack their callers */

/* Forgets them all. Every stack must be restarted too. */
void holders_clear(void);

#endif
