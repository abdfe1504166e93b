/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/instrument/probes.h"

#include "engine/fast.h"
#include "tool/core/emit.h"
#include "tool/core/stats.h"

#define EACH_SIZE(X) X(1) X(2) X(4) X(8) X(12) X(16) X(24) X(32) X(40) X(48) X(56) X(64)

/* The slow path is a function of its own, so that the fast path needs no stack frame. */
#define DEFINE_PROBE(name, bytes, kind)                                                            \
    static NEVER_INLINE void name##_##bytes##_otherwise(uint64_t address)                          \
    {                                                                                              \
        tool_stats.slow_accesses++;                                                                \
        if (!access_in_cache(address, bytes, kind))                                                \
            access_any(address, bytes, kind);                                                      \
    }                                                                                              \
    static void name##_##bytes(uint64_t address)                                                   \
    {                                                                                              \
        if (!access_usual(address, bytes, kind))                                                   \
            name##_##bytes##_otherwise(address);                                                   \
    }
#define DEFINE_PROBES(bytes)                                                                       \
    DEFINE_PROBE(read, bytes, ACCESS_READ)                                                         \
    DEFINE_PROBE(write, bytes, ACCESS_WRITE)                                                       \
    DEFINE_PROBE(modify, bytes, ACCESS_MODIFY)
#define LIST_PROBES(bytes) [bytes] = {NULL, read_##bytes, write_##bytes, modify_##bytes},

EACH_SIZE(DEFINE_PROBES)

static void (*const probes[LONGEST_FAST_ACCESS + 1][ACCESS_MODIFY + 1])(uint64_t) = {
    EACH_SIZE(LIST_PROBES)};

/* An access of a size that has no probe is reported in parts that have. */
void emit_probe(IRSB *out, const Access *access)
{
    if (settings.without_sizes)
        return;
    if (!settings.fast_path || access->bytes > LONGEST_FAST_ACCESS) {
        EMIT_CALL(out, access->guard, access_any,
                  mkIRExprVec_3(emit_sum(out, access->address, access->displacement),
                                word(access->bytes), word(access->kind)));
        return;
    }
    for (int64_t done = 0, bytes; done < access->bytes; done += bytes) {
        for (bytes = access->bytes - done; !probes[bytes][access->kind];)
            bytes--;
        emit_call(out, access->guard, "probe", probes[bytes][access->kind],
                  mkIRExprVec_1(emit_sum(out, access->address, access->displacement + done)));
    }
}
