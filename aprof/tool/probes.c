#include "tool/probes.h"

#include "tool/emit.h"

bool fast_accesses;

#define EACH_SIZE(X) X(1) X(2) X(4) X(8) X(12) X(16) X(24) X(32) X(40) X(48) X(56) X(64)

#define DEFINE_PROBE(name, bytes, kind)                                                            \
    static void name##_##bytes(uint64_t address)                                                   \
    {                                                                                              \
        access_fast(address, bytes, kind);                                                         \
    }
#define DEFINE_PROBES(bytes)                                                                       \
    DEFINE_PROBE(read, bytes, ACCESS_READ)                                                         \
    DEFINE_PROBE(write, bytes, ACCESS_WRITE)                                                       \
    DEFINE_PROBE(modify, bytes, ACCESS_MODIFY)
#define LIST_PROBES(bytes) [bytes] = {NULL, read_##bytes, write_##bytes, modify_##bytes},

EACH_SIZE(DEFINE_PROBES)

static void (*const probes[LONGEST_JOINED_ACCESS + 1][ACCESS_MODIFY + 1])(uint64_t) = {
    EACH_SIZE(LIST_PROBES)};

static void probe_odd_size(uint64_t address, uint64_t bytes, AccessKind kind)
{
    access_fast(address, bytes, kind);
}

void emit_probe(IRSB *out, const Access *access)
{
    IRExpr *address = emit_sum(out, access->address, access->displacement);
    bool fast = fast_accesses && access->bytes <= LONGEST_JOINED_ACCESS;
    void (*probe)(uint64_t) = fast ? probes[access->bytes][access->kind] : NULL;
    if (probe)
        EMIT_CALL(out, access->guard, probe, mkIRExprVec_1(address));
    else
        emit_call(out, access->guard, "probe_any", fast ? probe_odd_size : access_any,
                  mkIRExprVec_3(address, word(access->bytes), word(access->kind)));
}
