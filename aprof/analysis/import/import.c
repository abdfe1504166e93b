/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analysis/import/import.h"

#include <errno.h>
#include <string.h>

const char *const import_format_names[] = {"auto", "perf", "folded", "callgrind", NULL};

bool import_next(Import *import)
{
    if (import->cause)
        return false;
    import->line = import->next_line(import->user);
    return import->line && g_strchomp(import->line);
}

bool import_is_blank(const char *line)
{
    return !*line ||
           (*line == '#' && !g_regex_match_simple("^#[^\\s#].*\\s\\d+$", line, G_REGEX_RAW, 0));
}

bool import_wants(Import *import, const char *event)
{
    if (!g_ptr_array_find_with_equal_func(import->events, event, g_str_equal, NULL))
        g_ptr_array_add(import->events, g_strdup(event));
    return !g_ascii_strcasecmp(event, import->event ? import->event : import->events->pdata[0]);
}

bool import_number(char **at, uint64_t *number)
{
    char *end;
    errno = 0;
    *number = g_ascii_strtoull(*at, &end, g_ascii_strncasecmp(*at, "0x", 2) ? 10 : 16);
    if (!g_ascii_isdigit(**at) || errno || (*end && !g_ascii_isspace(*end)))
        return false;
    *at = end + strspn(end, " \t");
    return true;
}

static ImportFormat format_of(const char *line)
{
    if (g_regex_match_simple("^(version|creator|pid|cmd|desc|part|thread|positions|events):", line,
                             G_REGEX_RAW | G_REGEX_CASELESS, 0))
        return IMPORT_CALLGRIND;
    return perf_has_header(line) ? IMPORT_PERF : IMPORT_FOLDED;
}

static const char *program_of(const Profile *profile)
{
    const Routine *costliest = NULL;
    LIST_EACH (routine, profile->routines)
        if ((*routine)->kind == ROUTINE_PROGRAM && !g_str_equal((*routine)->path, UNKNOWN_OBJECT) &&
            (!costliest || (*routine)->total.real_sum > costliest->total.real_sum))
            costliest = *routine;
    return costliest ? costliest->path : "";
}

Profile *import_profile(Import *import, ImportFormat format)
{
    static void (*const readers[])(Import *) = {[IMPORT_PERF] = import_perf,
                                                [IMPORT_FOLDED] = import_folded,
                                                [IMPORT_CALLGRIND] = import_callgrind};
    g_autoptr(Profile) profile = import->profile = profile_new();
    import->run = (Run){COST_EVENTS, .metric = METRIC_NONE, .resolution = 4, .is_imported = true};
    import->events = g_ptr_array_new_with_free_func(g_free);
    while (import_next(import) && import_is_blank(import->line))
        ;
    if (import->line && g_regex_match_simple("^v [67]$", import->line, G_REGEX_RAW, 0))
        import->cause = "this is an aprof profile already; the other commands read it as it is";
    else if (import->line)
        readers[format ? format : format_of(import->line)](import);
    profile_normalize(profile);
    if (!import->cause && !profile->total_cost)
        import->cause = "there is no sample or cost in the file";
    if (import->cause)
        return NULL;
    import->run.program = program_of(profile);
    import->run.command = import->run.command ? import->run.command : import->run.program;
    profile_add_run(profile, &import->run);
    return g_steal_pointer(&profile);
}
