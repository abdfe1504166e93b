#include "tool/code/map.h"

#include "tool/code/places.h"

struct Object {
    const char *path;
    uint64_t inode, start; /* with the path, the key: a library loaded again is the same object */
    Image image;
    const DebugInfo *symbols; /* or NULL */
    bool program;
};

enum { RECENT_PIECES = 1 << 12 };

Profile *catalog;

static Arena arena;
static Index objects = {.key_words = offsetof(Object, image) / sizeof(uint64_t)};
static Index pieces = {.key_words = offsetof(Piece, kind) / sizeof(uint64_t)};
static LIST(Object *) mapped;
static Object nowhere = {.path = "anonymous"};
static Piece unmapped = {.object = &nowhere, .kind = PIECE_GAP};
static Piece *recent[RECENT_PIECES];
static struct vg_stat executable;

void code_start(void)
{
    catalog = profile_new();
    VG_(fstat)(VG_(cl_exec_fd), &executable);
}

uint64_t code_modified(void)
{
    return executable.mtime;
}

static const DebugInfo *symbols_of(Range code)
{
    for (const DebugInfo *info = NULL; (info = VG_(next_DebugInfo)(info));) {
        uint64_t text = VG_(DebugInfo_get_text_avma)(info);
        if (range_has(code, text) && VG_(find_DebugInfo)(VG_(current_DiEpoch)(), text) == info)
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

static Object *object_at(uint64_t address)
{
    LIST_EACH (object, mapped)
        if (range_has((*object)->image.code, address))
            return *object;
    const NSegment *mapping = VG_(am_find_nsegment)(address);
    if (!mapping || mapping->kind == SkResvn)
        return NULL;
    const char *path = VG_(am_get_filename)(mapping);
    Object key = {.path = profile_text(catalog, path ? path : nowhere.path), .inode = mapping->ino};
    image_read(&key.image, mapping, address);
    key.start = key.image.code.start;
    Object *object = index_intern(&objects, &arena, &key, sizeof key);
    object->image = key.image;
    object->symbols = symbols_of(key.image.code);
    object->program = is_program(mapping);
    LIST_PUSH(mapped, object);
    return object;
}

/* Shrinks `around` to `range` if that holds the address, and else so as to leave `range` out. */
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

static Piece survey(Object *object, uint64_t address)
{
    Piece piece = {.object = object, .range = object->image.code, .kind = PIECE_STUB};
    LIST_EACH (stubs, object->image.stubs)
        if (narrow(&piece.range, *stubs, address))
            return piece;
    piece.symbol = find_symbol(object->symbols, address, &piece.range);
    if (piece.symbol)
        piece.kind = is_cold(piece.symbol) ? PIECE_COLD : PIECE_NAMED;
    else if (find_function(image_functions(&object->image), address, &piece.range))
        piece.kind = PIECE_NAMELESS;
    else
        piece.kind = PIECE_GAP;
    return piece;
}

static NEVER_INLINE Piece *find_piece(uint64_t address)
{
    Object *object = object_at(address);
    if (!object)
        return &unmapped;
    Piece key = survey(object, address);
    Piece *piece = index_intern(&pieces, &arena, &key, sizeof key);
    piece->kind = key.kind;
    piece->symbol = key.symbol;
    if (piece->kind == PIECE_NAMED && !piece->owner)
        piece_routine(piece, address);
    return piece;
}

Piece *piece_at(uint64_t address)
{
    Piece **slot = &recent[address / 16 % RECENT_PIECES];
    if (!*slot || !range_has((*slot)->range, address))
        *slot = find_piece(address);
    return *slot;
}

uint64_t piece_offset(const Piece *piece, uint64_t address)
{
    return address - piece->object->image.bias;
}

static const Routine *new_routine(const Piece *piece, uint64_t entry)
{
    const Object *object = piece->object;
    uint64_t offset = piece_offset(piece, entry);
    char *symbol = piece->symbol ? text_format("%s", piece->symbol)
                                 : text_format("%s+0x%lx", VG_(basename)(object->path), offset);
    char *version = piece->symbol ? VG_(strstr)(symbol, "@GLIBC") : NULL;
    if (version && version > symbol + 1)
        version[version[-1] == '@' ? -1 : 0] = '\0';
    const char *name;
    VG_(demangle)(True, False, symbol, &name);
    Routine *routine = profile_routine(catalog, name, object->path, offset);
    const char *mangled = name == symbol ? NULL : symbol;
    const Place *place = place_outermost(place_at(entry));
    profile_describe(catalog, routine, object->program ? ROUTINE_PROGRAM : ROUTINE_LIBRARY, mangled,
                     place);
    host_free(symbol);
    return routine;
}

const Routine *piece_routine(Piece *piece, uint64_t address)
{
    if (piece->kind == PIECE_GAP)
        return new_routine(piece, address);
    if (!piece->own)
        piece->own = new_routine(piece, piece->range.start);
    return piece->owner = piece->own;
}

const Routine *region_routine(const Piece *piece, const char *name)
{
    Routine *routine = profile_routine(catalog, name, piece->object->path, 0);
    routine->kind = ROUTINE_REGION;
    return routine;
}

bool code_unmapped(uint64_t address, uint64_t bytes)
{
    size_t kept = 0;
    LIST_EACH (object, mapped) {
        Range code = (*object)->image.code;
        if (code.start < address + bytes && address < code.end)
            image_free(&(*object)->image);
        else
            mapped.at[kept++] = *object;
    }
    if (kept == mapped.count)
        return false;
    mapped.count = kept;
    VG_(memset)(recent, 0, sizeof recent);
    return true;
}
