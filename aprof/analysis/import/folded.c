/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Folded stacks: a line for each, with its frames from the root down and then its count. */
#include "analysis/import/import.h"

#include <string.h>

/* Counts that are all multiples of this much or more are sums of one sampling period, unless they
 * are so few that they may just be round. */
enum { LEAST_PERIOD = 100000, FEWEST_STACKS = 8 };

/* py-spy writes "name (file.py:12)". */
static void take_place(StackFrame *frame, char *name)
{
    char *open = g_strrstr(name, " ("), *colon = strrchr(name, ':');
    size_t digits = colon ? strspn(colon + 1, "0123456789") : 0;
    if (!open || open == name || !digits || colon < open + 3 ||
        !g_str_equal(colon + 1 + digits, ")"))
        return;
    *open = *colon = '\0';
    frame->object = frame->file = open + 2; /* which keeps namesakes apart */
    frame->line = g_ascii_strtoull(colon + 1, NULL, 10);
}

/* The flame graph tools mark the kernel's, inlined and compiled frames. */
static StackFrame frame_of(char *name)
{
    StackFrame frame = {g_strstrip(name), .object = UNKNOWN_OBJECT};
    size_t length = strlen(name), mark = strlen("_[k]");
    if (length > mark && g_str_has_prefix(name + length - mark, "_[") &&
        strchr("kijw", name[length - 2]) && name[length - 1] == ']') {
        frame.object = name[length - 2] == 'k' ? "[kernel]" : frame.object;
        frame.is_inlined = name[length - 2] == 'i';
        name[length - mark] = '\0';
    }
    take_place(&frame, name);
    frame.name = *name ? name : "[unknown]";
    return frame;
}

static const char *read_stack(char *line, StackFrames *frames, uint64_t *count)
{
    char *last = line + strlen(line);
    while (last > line && !g_ascii_isspace(last[-1]))
        last--;
    char *at = last, *point = strchr(last, '.');
    if (point && !point[1 + strspn(point + 1, "0")])
        *point = '\0';
    if (last == line || !import_number(&at, count))
        return "a folded stack is FRAME;FRAME;FRAME and then a whole number; nor is this a "
               "Callgrind file, or the output of perf script with its time or event field";
    last[-1] = '\0';
    frames->count = 0;
    for (char *mark; (mark = strrchr(line, ';')); *mark = '\0')
        LIST_PUSH(*frames, frame_of(mark + 1));
    LIST_PUSH(*frames, frame_of(line));
    return NULL;
}

static uint64_t common_divisor(uint64_t a, uint64_t b)
{
    return b ? common_divisor(b, a % b) : a;
}

void import_folded(Import *import)
{
    Sampler *sampler = sampler_new(import->profile);
    StackFrames frames = {0};
    uint64_t total = 0, period = 0, stacks = 0;
    do {
        uint64_t count = 0;
        if (!import_is_blank(import->line))
            import->cause = read_stack(import->line, &frames, &count);
        if (count && !import->cause)
            import->cause = sampler_add(sampler, &frames, count);
        total += count;
        stacks += count > 0;
        period = common_divisor(period, count);
    } while (import_next(import));
    LIST_FREE(frames);
    sampler_end(sampler);
    import->run.event = "samples";
    import->run.samples =
        period >= LEAST_PERIOD && stacks >= FEWEST_STACKS ? total / period : total;
}
