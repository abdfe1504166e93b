/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/launch/ranks.h"

#include "cli/support/load.h"
#include "cli/support/output.h"
#include "cli/support/paths.h"
#include "profile/pool.h"
#include "render/formats/text.h"

#include <string.h>

#define BEGAN ".began"

/* As MPICH, Open MPI, PMIx and Slurm give it. */
#define RANK "${PMI_RANK:-${OMPI_COMM_WORLD_RANK:-${PMIX_RANK:-${SLURM_PROCID:-0}}}}"

static void append_words(GString *script, char *const *words)
{
    for (; *words; words++) {
        g_autofree char *quoted = g_shell_quote(*words);
        g_string_append_printf(script, " %s", quoted);
    }
}

static GString *script_new(void)
{
    g_autofree char *here = g_get_current_dir();
    GString *script = g_string_new("cd");
    append_words(script, (char *[]){here, NULL});
    return g_string_append(script, " || exit\n");
}

/* ssh hands its words to a shell on the other machine. */
static GStrv words_for(char *const *launcher, GString *script, const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autoptr(GBytes) bytes = g_string_free_to_bytes(g_string_append_c(script, '\n'));
    output_bytes(bytes, path);
    bool has_shell = false;
    for (char *const *each = launcher; *each; each++)
        has_shell |= g_str_has_suffix(*each, "ssh");
    g_autofree char *word = has_shell ? text_for_shell(path) : g_strdup(path);
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_strv_builder_addv(words, (const char **)launcher);
    g_strv_builder_add_many(words, "sh", word, NULL);
    return g_strv_builder_end(words);
}

GStrv ranks_profiled(char *const *launcher, char *const *options, char *const *program,
                     const char *folder)
{
    g_autofree char *command = path_of_command(), *quoted = g_shell_quote(folder);
    GString *script = script_new();
    g_string_append_printf(
        script, "aprof_rank=%s/\"" RANK ".$(uname -n).$$\"\n: >\"$aprof_rank" BEGAN "\"\nexec",
        quoted);
    append_words(script, (char *[]){command, "run", "-q", "--vgdb=no", "--collect-mpi=no", NULL});
    g_string_append(script, " -o \"$aprof_rank.aprof\"");
    append_words(script, options);
    g_string_append(script, " --");
    append_words(script, program);
    return words_for(launcher, script, folder, "profiled.sh");
}

GStrv ranks_native(char *const *launcher, char *const *program, const char *folder)
{
    GString *script = g_string_append(script_new(), "exec");
    append_words(script, program);
    return words_for(launcher, script, folder, "native.sh");
}

static Profile *slowest_of(char *const *files)
{
    Profile *slowest = NULL;
    for (; *files; files++) {
        g_autoptr(Profile) rank = load_pooled((char *[]){*files, NULL});
        if (slowest && rank->total_cost <= slowest->total_cost)
            continue;
        profile_free(slowest);
        slowest = g_steal_pointer(&rank);
        slowest->run.rank = g_ascii_strtoull(file_name(*files), NULL, 10);
    }
    return slowest;
}

/* A measure has no parts or measures of its own, and the sum has the warnings. */
static void keep_only_routines(Profile *rank)
{
    LIST_EACH (part, rank->parts)
        profile_free(part->profile);
    rank->parts.count = rank->warnings.count = 0;
    for (CostUnit unit = 0; unit < COST_UNITS; unit++)
        g_clear_pointer(&rank->measures[unit], profile_free);
}

static void warn_of_missing(Profile *profile, const char *folder)
{
    g_autoptr(GDir) names = g_dir_open(folder, 0, NULL);
    for (const char *name; names && (name = g_dir_read_name(names));) {
        if (!g_str_has_suffix(name, BEGAN))
            continue;
        g_autofree char *path =
            g_strdup_printf("%s/%.*s.aprof", folder, (int)(strlen(name) - strlen(BEGAN)), name);
        g_autofree char *sentence = g_strdup_printf(
            "Rank %.*s left no profile, so its work is missing.", (int)strcspn(name, "."), name);
        if (!g_file_test(path, G_FILE_TEST_EXISTS))
            profile_warn(profile, (Warning){WARNING_LOST, .text = sentence});
    }
}

Profile *ranks_gather(const char *folder, char *const *program)
{
    g_auto(GStrv) files = load_folder_listing(folder);
    if (!*files)
        return NULL;
    Profile *profile = load_pooled(files), *slowest = slowest_of(files);
    REQUIRE(slowest);
    keep_only_routines(slowest);
    g_autofree char *command = g_strjoinv(" ", (char **)program);
    profile->run.command = profile_text(profile, command);
    profile->run.ranks = slowest->run.ranks = g_strv_length(files);
    slowest->run.cost_unit = COST_SLOWEST_RANK;
    slowest->runs = profile->runs;
    profile_add_measure(profile, slowest);
    warn_of_missing(profile, folder);
    profile_normalize(profile);
    return profile;
}
