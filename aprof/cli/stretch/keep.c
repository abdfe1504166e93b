/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/stretch/keep.h"

#include "cli/launch/inputs.h"
#include "cli/launch/trials.h"
#include "cli/support/fail.h"
#include "cli/support/load.h"
#include "cli/support/output.h"
#include "profile/pool.h"
#include "render/stretch/report.h"

char *keep_input(const Shape *shape, uint64_t n, const char *out_dir, const char *kind,
                 size_t number)
{
    g_autoptr(GBytes) input = shape_input(shape, n);
    g_autofree char *stem = g_strdup_printf("%s-%zu", kind, number);
    return input_keep(input, shape->sample->path, out_dir, stem, n);
}

void keep_inputs(Discovery *discovery, const char *out_dir, size_t number)
{
    const Shape *shape = &discovery->ladder.shape;
    uint64_t n = 0;
    LIST_EACH (run, discovery->version.sweep->runs)
        g_ptr_array_add(discovery->files,
                        keep_input(shape, n = run->workload, out_dir, "slow", number));
    if (ladder_top(&discovery->ladder)->n > n)
        g_ptr_array_add(discovery->files, keep_input(shape, ladder_top(&discovery->ladder)->n,
                                                     out_dir, "slow", number));
}

void keep_profiles_later(Discovery *discovery, const char *out_dir, size_t number)
{
    discovery->folder = load_folder_of_shape(out_dir, number);
    discovery->stored = g_new0(Sweep, 1);
    LIST_EACH (run, discovery->version.sweep->runs)
        sweep_add(discovery->stored, run->workload, profile_copy(run->profile));
}

static void set_earlier_aside(const char *out_dir)
{
    g_auto(GStrv) folders = load_folders_of_shapes(out_dir);
    for (char **folder = folders; *folder; folder++) {
        g_auto(GStrv) files = load_folder_listing(*folder);
        for (char **file = files; *file; file++)
            if (!output_set_aside(*file))
                warn("%s is of an earlier search, and will be read with this one", *file);
    }
    if (*folders)
        warn("the profiles of an earlier search in %s now end in .old", out_dir);
}

void keep_profiles(const Outcome *outcome, const Invocation *invocation, const char *out_dir)
{
    set_earlier_aside(out_dir);
    LIST_EACH (discovery, outcome->discoveries) {
        const Recipe recipe = {.program = invocation->program, .out_dir = discovery->folder};
        output_make_folder(discovery->folder);
        LIST_EACH (run, discovery->stored->runs) {
            g_autofree char *path = trial_kept_path(&(Trial){.workload = run->workload}, &recipe);
            discovery_describe(discovery, invocation, run->profile);
            output_profile(run->profile, path);
        }
    }
}
