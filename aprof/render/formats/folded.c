/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "render/formats/folded.h"

#include "analysis/names/call_paths.h"
#include "render/formats/text.h"

#include <inttypes.h>

typedef struct {
    FILE *out;
    GPtrArray *frames; /* the routines' names as they are written, by id */
} Folding;

static void print_path(void *user, const GPtrArray *routines, uint64_t cost)
{
    const Folding *folding = user;
    for (size_t i = routines->len; i--;) {
        const Routine *routine = routines->pdata[i];
        fprintf(folding->out, "%s%c", (char *)folding->frames->pdata[routine->id], i ? ';' : ' ');
    }
    fprintf(folding->out, "%" PRIu64 "\n", cost);
}

void folded_print(FILE *out, const Profile *profile)
{
    g_autoptr(GPtrArray) frames = g_ptr_array_new_with_free_func(g_free);
    LIST_EACH (routine, profile->routines)
        g_ptr_array_add(frames, g_strdelimit(text_for_terminal((*routine)->name), ";", ':'));
    call_paths_each(profile, print_path, &(Folding){out, frames});
}
