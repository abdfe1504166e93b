/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/support/backtraces.h"

#include "analysis/names/names.h"
#include "cli/debug/resolve.h"
#include "cli/support/fail.h"

#include <inttypes.h>
#include <string.h>

enum { NAME, OBJECT, BUILD, OFFSET, FIELDS };

/* Returns whether it has a line. */
static bool describe(GPtrArray *told, const char *const *frame, const char *folder)
{
    uint64_t offset = g_ascii_strtoull(frame[OFFSET], NULL, 10);
    const DebugInfo *info =
        *frame[BUILD] ? resolve_object(frame[OBJECT], frame[BUILD], folder) : NULL;
    const Symbol *symbol = info && !*frame[NAME] ? symbol_holding(&info->symbols, offset) : NULL;
    g_autofree char *mangled = NULL;
    g_autofree char *name = symbol ? symbol_name(symbol, &mangled) : g_strdup(frame[NAME]);
    const Place *innermost = info && info->lines ? lines_place_at(info->lines, offset) : NULL;
    for (const Place *place = innermost; place; place = place->parent)
        g_ptr_array_add(told, g_strdup_printf("%s (%s:%" PRIu64 ")",
                                              place->parent ? place->function : name,
                                              file_name(place->file), place->line));
    if (!innermost)
        g_ptr_array_add(told, g_strdup_printf("%s (%s+0x%" PRIx64 ")", *name ? name : "???",
                                              file_name(frame[OBJECT]), offset));
    return innermost;
}

void backtrace_print(const char *path, int process)
{
    g_autofree char *folder = g_path_get_dirname(path), *text = NULL;
    size_t bytes = 0;
    g_file_get_contents(path, &text, &bytes, NULL);
    g_autoptr(GPtrArray) told = g_ptr_array_new_with_free_func(g_free);
    bool has_lines = false;
    const char *frame[FIELDS];
    for (size_t at = 0, count = 0; at < bytes; at += strlen(text + at) + 1) {
        frame[count++ % FIELDS] = text + at;
        if (count % FIELDS == 0)
            has_lines |= describe(told, frame, folder);
    }
    if (has_lines)
        warn("process %d was ended by a signal", process);
    for (size_t i = 0; has_lines && i < told->len; i++)
        warn("  %s %s", i ? "by" : "at", (char *)told->pdata[i]);
}
