/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "render/text/caveats.h"

#include "analysis/growth/measures.h"
#include "analysis/names/users_code.h"
#include "profile/measures.h"

/* One in so many; a build that runs a small script gets no hint. */
enum { LEAST_INTERPRETED_PART = 4 };

char *caveat_on_sizes(const char *subject, const Run *run, bool is_a_sweep)
{
    g_autofree char *samples = text_count((double)run->samples);
    if (run_left_out_sizes(run))
        return g_strdup_printf("%s has no input sizes (--input-sizes=no), so no routine's growth "
                               "with its input is known%s.",
                               subject, is_a_sweep ? "" : ", nor what is read again and again");
    if (run->samples)
        return g_strdup_printf("%s has no input sizes, and is estimated from %s samples.", subject,
                               samples);
    return run->is_imported ? g_strdup_printf("%s has no input sizes.", subject) : NULL;
}

char *legend_of_cost(const Run *run)
{
    return g_strdup_printf(
        "Cost counts %s, callees included; Self leaves them out%s.", text_cost_unit(run),
        measure_is_of_usage(run->cost_unit) ? ", but for the allocator and the standard library"
                                            : "");
}

char *caveat_on_tracing(const Profile *profile)
{
    if (!profile_has_script(profile))
        return NULL;
    return g_strdup(
        "It includes tracing, which adds several hundred instructions to each line of a script.");
}

char *caveat_on_interpreter(const Profile *profile)
{
    static const struct {
        const char *routine, *language, *option;
    } interpreters[] = {{"_PyEval_EvalFrameDefault", "Python", "python"},
                        {"lua_pcallk", "Lua", "lua"}};
    LIST_EACH (warning, profile->warnings)
        if (g_str_has_prefix((*warning)->text, "--lang="))
            return NULL;
    LIST_EACH (routine, profile->routines)
        for (size_t i = 0; i < COUNT_OF(interpreters); i++)
            if ((*routine)->total.real_sum > profile->total_cost / LEAST_INTERPRETED_PART &&
                !is_under_script(*routine) &&
                g_str_equal((*routine)->name, interpreters[i].routine))
                return g_strdup_printf("This is the interpreter's own code. For the functions and "
                                       "lines of a %s script, run it with --lang=%s.",
                                       interpreters[i].language, interpreters[i].option);
    return NULL;
}
