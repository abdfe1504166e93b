/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Lets a ladder choose its sizes, for a made-up program. It prints each size and reads back the
 * seconds and the Ending of that run. The last line has the suspicion, and whether it is a fault.
 */
#include "analysis/search/ladder.h"

#include <stdio.h>
#include <stdlib.h>

int main(void)
{
    enum { FIRST_SIZE = 10000 };
    Ladder ladder = {.is_thorough = true, .visible = 0.004};
    shape_add(&ladder.shape, 0, "x");
    char line[64], *ending;
    for (uint64_t n = FIRST_SIZE; n; n = ladder_next(&ladder)) {
        printf("%" G_GUINT64_FORMAT "\n", n);
        if (fflush(stdout) != 0 || !fgets(line, sizeof line, stdin))
            return 1;
        double seconds = strtod(line, &ending);
        ladder.timings[ladder.count++] = (Timing){n, seconds, (Ending)strtol(ending, NULL, 10), 0};
    }
    printf("verdict %.2f %d\n", ladder_suspicion(&ladder), ladder_has_fault(&ladder));
    return 0;
}
