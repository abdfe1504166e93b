/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/output/expectations.h"

#include "engine/stack.h"
#include "tool/code/catalog.h"
#include "tool/code/script_code.h"
#include "tool/code/wanted.h"
#include "tool/core/options.h"
#include "tool/output/roll_call.h"

/* Frees the sentence, which is NULL if the expectation was met. */
static void tell(size_t number, char *sentence, unsigned score, Occasion occasion)
{
    roll_note_expectation(number, sentence, score);
    bool is_ours_to_say =
        sentence && !options.roll_call && !options.descendant && occasion == AT_END;
    if (is_ours_to_say && !VG_(clo_trace_children)) {
        catalog_warn(WARNING_UNMATCHED, sentence);
        return;
    }
    if (is_ours_to_say)
        say("in %s, without its children: %s", VG_(args_the_exename), sentence);
    host_free(sentence);
}

void expectations_tell(Occasion occasion)
{
    bool is_explained = false;
    for (size_t i = 0; i < options.wanted.count; i++) {
        unsigned score = 0;
        char *sentence = wanted_was_met(i) ? NULL : wanted_explain(i, &score);
        is_explained |= sentence && (options.toggle_marks >> i & 1) && catalog->routines.count;
        tell(i, sentence, score, occasion);
    }
    if (options.language)
        tell(MOST_WANTED + 1,
             script_has_functions() || (is_scripted && options.picks_a_part)
                 ? NULL
                 : text_format("--lang=%s met no script in an interpreter that it supports, so any "
                               "profile is of native code. The manual's scripts.md lists those.",
                               options.language),
             0, occasion);
    stack_save_running();
    if (!options.picks_a_part || (is_explained && !running.spent))
        return;
    const char *cause = catalog->routines.count
                            ? "collection was never turned on, as APROF_TOGGLE_COLLECT() or aprof "
                              "control PID start would do"
                            : "instrumentation was never started, as APROF_START_INSTRUMENTATION() "
                              "or aprof control PID start would do";
    tell(MOST_WANTED, running.spent ? NULL : text_format("Nothing was collected: %s.", cause), 0,
         occasion);
}
