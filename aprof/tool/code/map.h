/* The map of the program's code: every address lies in one code range of one object, and a code
 * range says which routine it belongs to. Objects, code ranges and routines are never freed, so
 * what was measured in a library outlives its mapping. */
#ifndef APROF_TOOL_CODE_MAP_H
#define APROF_TOOL_CODE_MAP_H

#include "profile/profile.h"
#include "tool/code/image.h"

typedef struct Object Object;

typedef enum {
    CODE_NAMED,    /* a symbol's extent */
    CODE_COLD,     /* a symbol such as f.cold: a part of whichever routine jumps to it */
    CODE_NAMELESS, /* a function of the unwind table: a routine, or a cold part of one */
    CODE_STUB,     /* the PLT, which is invisible */
    CODE_GAP,      /* anything else, such as generated code: a routine begins wherever called */
} CodeKind;

typedef struct {
    Object *object;
    Range range;
    CodeKind kind;
    const char *symbol;
    const Routine *own;   /* the routine that begins here, once asked for */
    const Routine *owner; /* the routine that it runs as a part of, once known; never of a gap */
} CodeRange;

/* Holds the routines and places, and no measurements. */
extern Profile *catalog;

void code_start(void);

/* The time at which the executable was changed last. */
uint64_t code_modified(void);

CodeRange *code_at(uint64_t address);

/* The routine that a call of this address in the code range starts. */
const Routine *code_routine(CodeRange *code, uint64_t address);

const Routine *region_routine(const CodeRange *code, const char *name);

/* An address as the object's file has it. */
uint64_t code_offset(const CodeRange *code, uint64_t address);

/* Forgets where the code in these bytes was. Returns whether there was any. */
bool code_unmapped(uint64_t address, uint64_t bytes);

#endif
