/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/code/map.h"

#include "tool/code/catalog.h"
#include "tool/code/places.h"
#include "tool/core/deferral.h"
#include "tool/core/options.h"

struct Object {
    const char *path;
    const char *build;     /* or NULL */
    uint64_t inode, start; /* with those, the key: a library loaded again is the same object */
    Image image;
    const DebugInfo *symbols; /* or NULL */
    uint64_t namesake;        /* what its offsets have from NAMESAKE_SHIFT on */
    bool program, has_lines;
};

enum { RECENT_RANGES = 1 << 12 };

bool is_scripted;

static Arena arena;
static Index objects = {.key_words = offsetof(Object, image) / sizeof(uint64_t)};
static Index ranges = {.key_words = offsetof(CodeRange, kind) / sizeof(uint64_t)};
static WordFM *mapped; /* the objects, by the start of their code; those never overlap */
static Object nowhere = {.path = "anonymous"};
static CodeRange unmapped = {.object = &nowhere, .kind = CODE_GAP};
static CodeRange *recent[RECENT_RANGES];
static struct vg_stat executable;
static NoteObject note_object;
static KindOfSymbol kind_of_symbol;

void code_start(NoteObject note, KindOfSymbol kind_of)
{
    kind_of_symbol = kind_of;
    note_object = note;
    mapped = VG_(newFM)(VG_(malloc), "aprof", VG_(free), NULL);
    VG_(fstat)(VG_(cl_exec_fd), &executable);
    const char *obstacle = debug_info_obstacle(VG_(cl_exec_fd));
    if (obstacle)
        say("%s may not start: %s", VG_(args_the_exename), obstacle);
}

uint64_t code_modified(void)
{
    return executable.mtime;
}

void code_note_script(const char *path)
{
    struct vg_stat script;
    if (!sr_isError(VG_(stat)(path, &script)))
        executable.mtime = VG_MAX(executable.mtime, script.mtime);
}

/* A file may have several segments of code, and only one holds its .text. */
static const DebugInfo *symbols_of(const Object *object)
{
    for (const DebugInfo *info = NULL; (info = VG_(next_DebugInfo)(info));) {
        uint64_t text = VG_(DebugInfo_get_text_avma)(info);
        bool is_its = range_has(object->image.code, text) ||
                      (VG_STREQ(VG_(DebugInfo_get_filename)(info), object->path) &&
                       (uint64_t)VG_(DebugInfo_get_text_bias)(info) == object->image.bias);
        if (is_its && VG_(find_DebugInfo)(VG_(current_DiEpoch)(), text) == info)
            return info;
    }
    return NULL;
}

/* A script's program is its interpreter: the lowest file that is mapped when the run begins. */
static bool is_program(const NSegment *mapping)
{
    static uint64_t device, inode;
    if (!inode) {
        Addr starts[64];
        Int count = VG_(am_get_segment_starts)(SkFileC, starts, COUNT_OF(starts));
        const NSegment *lowest = count > 0 ? VG_(am_find_nsegment)(starts[0]) : mapping;
        device = lowest->dev;
        inode = lowest->ino;
    }
    return mapping->kind == SkFileC &&
           ((mapping->dev == device && mapping->ino == inode) ||
            (mapping->dev == executable.dev && mapping->ino == executable.ino));
}

static uint64_t namesake_of(const Object *object)
{
    typedef struct {
        const char *name, *build; /* without a build, it counts those of the name */
        uint64_t number;
    } Namesake;
    static Index known = {.key_words = 2};
    Namesake key = {.name = profile_text(catalog, VG_(basename)(object->path))};
    Namesake *all = index_intern(&known, &arena, &key, sizeof key);
    key.build = object->build;
    Namesake *own = index_intern(&known, &arena, &key, sizeof key);
    own->number = own->number ? own->number : ++all->number;
    return (own->number - 1) << NAMESAKE_SHIFT;
}

static void find_debug_info(Object *object, uint64_t address)
{
    const Image *image = &object->image;
    object->symbols = symbols_of(object);
    object->has_lines = object->symbols && core_found_lines(object->symbols, address);
    if (options.defer_lines && object->build) {
        object->has_lines |=
            note_object(object->path, object->build, image->has_lines) || image->has_lines;
        object->namesake = namesake_of(object);
    }
    if (!object->symbols && image->has_symbols && (!options.defer_lines || options.wanted.count))
        catalog_warn(WARNING_LIMIT,
                     text_format("Valgrind could not read the symbols of %s, so %s. One cause is "
                                 "debug sections compressed with zstd.",
                                 object->path,
                                 options.defer_lines ? "no option can name its routines"
                                                     : "its routines may lack names and lines"));
}

static Object *object_at(uint64_t address)
{
    Object *before = map_at_or_below(mapped, address);
    if (before && range_has(before->image.code, address))
        return before;
    const NSegment *mapping = VG_(am_find_nsegment)(address);
    if (!mapping || mapping->kind == SkResvn)
        return NULL;
    const char *path = VG_(am_get_filename)(mapping);
    Object key = {.path = profile_text(catalog, path ? path : nowhere.path), .inode = mapping->ino};
    image_read(&key.image, mapping, address);
    key.build = profile_text(catalog, key.image.build);
    /* Mappings of generated code run together, and the older parts are objects already. */
    UWord next = 0;
    VG_(findBoundsFM)(mapped, NULL, NULL, &next, NULL, 0, 0, UINT64_MAX, 0, address);
    key.image.code.start = VG_MAX(key.image.code.start, before ? before->image.code.end : 0);
    key.image.code.end = VG_MIN(key.image.code.end, next);
    key.start = key.image.code.start;
    Object *object = index_intern(&objects, &arena, &key, sizeof key);
    object->image = key.image;
    if (path)
        find_debug_info(object, address);
    object->program = is_program(mapping);
    VG_(addToFM)(mapped, object->start, (UWord)object);
    return object;
}

/* Narrows `around`, the known surroundings of the address. If `range` holds the address, they
 * shrink to it and the result is true. Otherwise they shrink just enough to exclude it. */
static bool narrow(Range *around, Range range, uint64_t address)
{
    bool inside = range_has(range, address);
    uint64_t start = inside ? range.start : range.end <= address ? range.end : 0;
    uint64_t end = inside ? range.end : range.start > address ? range.start : UINT64_MAX;
    around->start = start > around->start ? start : around->start;
    around->end = end < around->end ? end : around->end;
    return inside;
}

static const char *find_symbol(const DebugInfo *symbols, uint64_t address, Range *around)
{
    Int low = 0;
    Int high = symbols ? VG_(DebugInfo_syms_howmany)(symbols) : 0;
    while (low < high) {
        Int middle = low + (high - low) / 2;
        Addr start;
        UInt size;
        const HChar *name;
        VG_(DebugInfo_syms_getidx)(symbols, middle, &start, &size, &name, NULL, NULL, NULL, NULL);
        if (narrow(around, (Range){start, start + size}, address))
            return name;
        if (start > address)
            high = middle;
        else
            low = middle + 1;
    }
    return NULL;
}

static bool find_function(const Ranges *functions, uint64_t address, Range *around)
{
    size_t low = 0;
    size_t high = functions->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (narrow(around, functions->at[middle], address))
            return true;
        if (functions->at[middle].start > address)
            high = middle;
        else
            low = middle + 1;
    }
    return false;
}

static bool is_cold(const char *symbol)
{
    const char *suffix = VG_(strstr)(symbol, ".cold");
    return suffix && (!suffix[5] || suffix[5] == '.');
}

static CodeRange range_around(Object *object, uint64_t address)
{
    CodeRange code = {.object = object, .range = object->image.code, .kind = CODE_STUB};
    LIST_EACH (stubs, object->image.stubs)
        if (narrow(&code.range, *stubs, address))
            return code;
    code.symbol = find_symbol(object->symbols, address, &code.range);
    if (code.symbol)
        code.kind = is_cold(code.symbol) ? CODE_COLD : kind_of_symbol(code.symbol);
    else if (find_function(image_functions(&object->image), address, &code.range))
        code.kind = CODE_NAMELESS;
    else
        code.kind = CODE_GAP;
    return code;
}

static bool is_named_like(const Object *object, const char *pattern)
{
    return !object->program && VG_(string_match)(pattern, VG_(basename)(object->path));
}

static void note_library(CodeRange *code)
{
    static const char *const standard[] = {"libc.so*", "libc-*", "libpthread*", "libstdc++*",
                                           "libc++*"};
    code->is_of_program = code->object->program;
    code->is_of_go = code->object->image.is_of_go;
    code->defers_lines = options.defer_lines && code->object->has_lines && code->object->build;
    code->is_shim = is_named_like(code->object, "vgpreload_aprof_*");
    code->is_standard = code->is_loader = is_named_like(code->object, "ld-*.so*");
    for (size_t i = 0; i < COUNT_OF(standard); i++)
        code->is_standard |= is_named_like(code->object, standard[i]);
}

static NEVER_INLINE CodeRange *find_code(uint64_t address)
{
    Object *object = object_at(address);
    if (!object)
        return &unmapped;
    CodeRange key = range_around(object, address);
    size_t known = ranges.count;
    CodeRange *code = index_intern(&ranges, &arena, &key, sizeof key);
    if (known < ranges.count)
        note_library(code);
    code->kind = key.kind;
    code->symbol = key.symbol;
    code->changes_segment = key.symbol && VG_STREQ(key.symbol, "__morestack");
    if (code->kind == CODE_NAMED && !code->owner)
        code_routine(code, address);
    return code;
}

CodeRange *code_at(uint64_t address)
{
    CodeRange **slot = &recent[address / 16 % RECENT_RANGES];
    if (!*slot || !range_has((*slot)->range, address))
        *slot = find_code(address);
    return *slot;
}

uint64_t code_offset(const CodeRange *code, uint64_t address)
{
    return address - code->object->image.bias + code->object->namesake;
}

const char *code_path(const CodeRange *code)
{
    return code->object->path;
}

const char *code_build(const CodeRange *code)
{
    return options.defer_lines || !code->object->has_lines ? code->object->build : NULL;
}

bool code_has_line(const CodeRange *code, uint64_t address)
{
    const Object *object = code->object;
    return object->symbols && core_lines_cover(object->symbols, address - object->image.bias);
}

static const Routine *new_routine(const CodeRange *code, uint64_t entry)
{
    const Object *object = code->object;
    uint64_t offset = code_offset(code, entry);
    char *symbol = code->symbol ? text_format("%s", code->symbol)
                                : text_format("%s+0x%lx", VG_(basename)(object->path),
                                              entry - object->image.bias);
    char *version = code->symbol ? VG_(strstr)(symbol, "@GLIBC") : NULL;
    if (version && version > symbol + 1)
        version[version[-1] == '@' ? -1 : 0] = '\0';
    const char *name;
    VG_(demangle)(True, False, symbol, &name);
    Routine *routine = profile_routine(catalog, name, object->path, offset);
    const char *mangled = name == symbol ? NULL : symbol;
    const Place *place = place_outermost(place_at(entry));
    profile_describe(catalog, routine, object->program ? ROUTINE_PROGRAM : ROUTINE_LIBRARY, mangled,
                     place);
    profile_note_build(catalog, routine, code_build(code));
    host_free(symbol);
    return routine;
}

const Routine *code_routine(CodeRange *code, uint64_t address)
{
    if (code->kind == CODE_GAP)
        return new_routine(code, address);
    if (!code->own)
        code->own = new_routine(code, code->range.start);
    return code->owner = code->own;
}

void code_name(uint64_t address, const char *name)
{
    CodeRange *code = code_at(address);
    if (code->kind != CODE_NAMELESS || code->own || code->range.start != address)
        return;
    code->symbol = profile_text(catalog, name);
    code_routine(code, address);
}

CodeRange code_of_script(const Routine *routine)
{
    return (CodeRange){&nowhere, .kind = CODE_NAMED, .own = routine, .owner = routine};
}

const Routine *region_routine(const CodeRange *code, const char *name)
{
    Routine *routine = profile_routine(catalog, name, code->object->path, code->object->namesake);
    routine->kind = ROUTINE_REGION;
    profile_note_build(catalog, routine, code_build(code));
    return routine;
}

bool code_unmapped(uint64_t address, uint64_t bytes)
{
    bool any = false;
    for (Object *last; bytes && (last = map_at_or_below(mapped, address + bytes - 1)) &&
                       last->image.code.end > address;
         any = true) {
        VG_(delFromFM)(mapped, NULL, NULL, last->start);
        image_free(&last->image);
    }
    if (any)
        VG_(memset)(recent, 0, sizeof recent);
    return any;
}
