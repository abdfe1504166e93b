/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Screens shapes by native time, a batch of runs at a time, and sets aside the slow ones. */
#ifndef APROF_CLI_STRETCH_SCREEN_H
#define APROF_CLI_STRETCH_SCREEN_H

#include "analysis/search/outcome.h"
#include "analysis/search/proposals.h"
#include "cli/stretch/runner.h"

typedef LIST(Ladder) Ladders;

typedef struct {
    Proposals proposals;
    Ladders climbing, slow, faulty; /* the last two are for the caller to take */
    double first_bytes;             /* of a shape's first run; it follows the program's speed */
    size_t batches;
    size_t worked_on; /* shapes that took longer than merely reading them would */
    bool is_used_up;  /* no shape is left to try, nor any run to make */
} Screen;

Screen screen_new(const Runner *runner, uint64_t seed);
void screen_free(Screen *screen);

/* Counts the shapes in `outcome`. */
void screen_batch(Screen *screen, Runner *runner, Outcome *outcome);

#endif
