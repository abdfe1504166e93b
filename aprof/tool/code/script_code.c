/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/code/script_code.h"

#include "aprof.h"
#include "engine/rounds.h"
#include "tool/code/catalog.h"
#include "tool/code/segments.h"

/* Within a line, its loops begin before its calls and end after them. */
enum { POSITION_BITS = 32 };
static const uint32_t POSITION_OF_CALLS = 1U << 31;

typedef struct {
    uint64_t id;
    ScriptFunction *function;
} Definition;

typedef struct {
    const ScriptFunction *function;
    uint64_t number;
    ScriptLine *line;
} KnownLine;

static Arena arena;
static Index definitions = {.key_words = 1}, functions = {.key_words = 1}, lines = {.key_words = 2};

static uint64_t offset_of(uint32_t line, uint32_t position)
{
    return (uint64_t)line << POSITION_BITS | position;
}

static ScriptLine *new_line(ScriptFunction *function, uint32_t number, uint32_t position)
{
    const Routine *routine = function->routine;
    const Place *place =
        routine->place ? profile_place(catalog, routine->path, number, NULL, NULL) : NULL;
    ScriptLine line = {{&function->code, offset_of(number, position), .place = place,
                        .is_standard = routine->kind == ROUTINE_LIBRARY, .arrivals = counter_new()},
                       function,
                       .number = number};
    counter_new();
    line.cost_counter = segment_of_script(&function->code, (PlaceCost){.place = place, .cost = 1});
    line.reads_counter =
        segment_of_script(&function->code, (PlaceCost){.place = place, .reads = 1});
    return arena_copy(&arena, &line, sizeof line);
}

static ScriptFunction *function_of(const Routine *routine, uint32_t first_line)
{
    ScriptFunction *function = index_intern(&functions, &arena, &routine, sizeof *function);
    if (!function->start) {
        *function = (ScriptFunction){routine, code_of_script(routine), .first_line = first_line};
        function->start = new_line(function, first_line, POSITION_OF_CALLS - 1);
    }
    return function;
}

/* Routines match by their object's file name, and many packages have an __init__.py. */
static uint64_t entry_offset(const char *path, uint32_t line)
{
    return offset_of(VG_(adler32)(1, (const UChar *)path, VG_(strlen)(path)) >> 1, line);
}

static const char *text_or(uint64_t address, const char *otherwise)
{
    return guest_text_bytes(address) > 1 ? (const char *)address : otherwise;
}

static ScriptFunction *define(const char *name, const char *path, uint32_t line, uint64_t flags)
{
    Routine *routine = profile_routine(catalog, name, path, entry_offset(path, line));
    Routine told = {.kind = flags & APROF_SCRIPT_LIBRARY ? ROUTINE_LIBRARY : ROUTINE_PROGRAM,
                    .form = flags & APROF_SCRIPT_GENERATOR ? FORM_GENERATOR
                            : flags & APROF_SCRIPT_TRACING ? FORM_TRACING
                                                           : FORM_FUNCTION};
    if (!routine->form && told.kind == ROUTINE_PROGRAM)
        code_note_script(path);
    profile_describe_as(catalog, routine, &told, profile_place(catalog, path, line, NULL, NULL));
    return function_of(routine, line);
}

void script_define(uint64_t id, uint64_t name, uint64_t file, uint64_t line, uint64_t flags)
{
    const char *text = text_or(name, "(unnamed function)");
    if (flags & APROF_SCRIPT_NATIVE) {
        code_name(id, text);
        return;
    }
    Definition *definition = index_intern(&definitions, &arena, &id, sizeof *definition);
    definition->function =
        name && id ? define(text, text_or(file, "(unnamed file)"), line, flags) : NULL;
}

ScriptFunction *script_function(uint64_t id)
{
    static const Definition *latest;
    if (!latest || latest->id != id)
        latest = index_find(&definitions, &id);
    return latest ? latest->function : NULL;
}

bool script_has_functions(void)
{
    return definitions.count;
}

ScriptFunction *script_interpreter(void)
{
    Routine *routine = profile_routine(catalog, "(interpreter)", VG_(args_the_exename), 0);
    profile_describe_as(catalog, routine,
                        &(Routine){.kind = ROUTINE_LIBRARY, .form = FORM_FUNCTION}, NULL);
    return function_of(routine, 0);
}

ScriptLine *script_line(ScriptFunction *function, uint32_t number)
{
    KnownLine *known =
        index_intern(&lines, &arena, &(KnownLine){function, .number = number}, sizeof *known);
    if (!known->line)
        known->line = new_line(function, number, POSITION_OF_CALLS);
    return known->line;
}

/* All the jumps to one line are one loop, which reaches as far down as the last of them. */
const LiveLoop *script_loop(ScriptLine *head, const ScriptLine *from, uint32_t position)
{
    position = from == head ? position % POSITION_OF_CALLS : 0;
    size_t i = 0;
    while (i < head->loops.count && head->loops.at[i].position != position)
        i++;
    if (i == head->loops.count) {
        LiveLoop made = {head->site.code, 0, offset_of(head->number, position), head->site.place,
                         loop_counters_new()};
        LIST_PUSH(head->loops, (LineLoop){position, arena_copy(&arena, &made, sizeof made)});
        LIST_PUSH(live_loops, head->loops.at[i].loop);
    }
    LiveLoop *loop = head->loops.at[i].loop;
    loop->address = VG_MAX(loop->address, offset_of(from->number, ~position));
    return loop;
}
