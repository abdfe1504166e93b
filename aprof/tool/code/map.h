/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The map of the program's code. It cuts each loaded file into code ranges, such as a function's
 * body or the PLT, and tells which range holds an address and which routine that belongs to. Ranges
 * and routines are never freed, so what was measured in a library outlives its mapping. */
#ifndef APROF_TOOL_CODE_MAP_H
#define APROF_TOOL_CODE_MAP_H

#include "profile/profile.h"
#include "tool/code/image.h"

typedef struct Object Object;

typedef enum {
    CODE_NAMED,    /* a symbol's extent */
    CODE_COLD,     /* a symbol such as f.cold: a part of whichever routine jumps to it */
    CODE_NAMELESS, /* known only from the unwind table: a routine, or a cold part of one */
    CODE_STUB,     /* the PLT, whose cost and accesses are not counted */
    CODE_GAP, /* anything else, such as generated code: each address that is called begins a routine
               */
} CodeKind;

typedef struct {
    Object *object;
    Range range;
    CodeKind kind;
    /* With -fsplit-stack, it runs the rest of its caller on a new segment of the same stack. Its
     * moves of the stack pointer and its return are not followed. */
    bool changes_segment;
    bool is_standard;  /* it is in the loader, or the shared library of C or C++ */
    bool defers_lines; /* the aprof command can look them up, so its instructions are counted */
    bool is_loader, is_of_program, is_of_go, is_shim;
    const char *symbol;
    const Routine *own;   /* the routine whose entry this is; NULL until something calls it */
    const Routine *owner; /* `own`, or for a cold part, the routine that jumps to it; or NULL */
} CodeRange;

/* Under --defer-lines, hears of each file as its code first runs. `has_lines` is true if they are
 * in the file itself. Returns whether the command has debug information of its own for this build.
 */
typedef bool (*NoteObject)(const char *path, const char *build, bool has_lines);

/* This is arch_kind_of_symbol(), whose folder uses this one. */
typedef CodeKind (*KindOfSymbol)(const char *symbol);

void code_start(NoteObject note, KindOfSymbol kind_of);

/* The process runs a script, and its profile is in that script's functions: see script_code.h. */
extern bool is_scripted;

/* The time at which the executable, or one of the user's scripts, was changed last. */
uint64_t code_modified(void);
void code_note_script(const char *path);

CodeRange *code_at(uint64_t address);

/* The routine that begins when `address`, which lies in `code`, is called. */
const Routine *code_routine(CodeRange *code, uint64_t address);

/* Gives the function that starts at this address a name, if it has neither one nor a call yet. */
void code_name(uint64_t address, const char *name);

/* A code range for a script's function. Its addresses are its offsets. */
CodeRange code_of_script(const Routine *routine);

/* The routine that stands for a region of this name, begun in `code`. */
const Routine *region_routine(const CodeRange *code, const char *name);

/* The address within the object's file, which is the same wherever that is loaded; but see
 * NAMESAKE_SHIFT. */
uint64_t code_offset(const CodeRange *code, uint64_t address);

const char *code_path(const CodeRange *code); /* of its object */

/* As Routine.build: NULL if Valgrind has read its lines, or if it is from no file. */
const char *code_build(const CodeRange *code);

/* Whether an address in the program itself has a line, deferred or not. */
bool code_has_line(const CodeRange *code, uint64_t address);

/* Forgets where the code in these bytes was. Returns whether there was any. */
bool code_unmapped(uint64_t address, uint64_t bytes);

#endif
