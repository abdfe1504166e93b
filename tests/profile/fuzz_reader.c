/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A libFuzzer harness for the profile reader. Whatever the bytes, it must not crash or leak, and
 *   - the size of the pieces in which they arrive must not matter;
 *   - what it accepts must be written as a file that reads back to the same bytes;
 *   - pooling that file with the original must give the same in either order.
 *
 * tests/test_fuzz.py builds it, and runs it for a short while. */
#include "profile/format.h"

#include <string.h>

typedef LIST(char) Bytes;

typedef struct {
    const char *at;
    size_t left, piece;
} Source;

static long take(void *from, char *buffer, size_t room)
{
    Source *source = from;
    size_t count = source->left < room ? source->left : room;
    count = count < source->piece ? count : source->piece;
    memcpy(buffer, source->at, count);
    source->at += count;
    source->left -= count;
    return (long)count;
}

static bool append(void *to, const char *more, size_t count)
{
    Bytes *bytes = to;
    bytes->at = host_resize(bytes->at, bytes->count + count);
    memcpy(bytes->at + bytes->count, more, count);
    bytes->count += count;
    return true;
}

/* The files pooled and written again; no bytes if one was refused. */
static Bytes pool(Source *files, size_t count)
{
    Profile *profile = profile_new();
    Bytes written = {0};
    ReadError error = {0};
    while (count && profile_read(profile, take, files++, &error))
        count--;
    if (count) {
        REQUIRE(error.cause && error.line);
    } else {
        profile_normalize(profile);
        REQUIRE(profile_write(profile, append, &written));
    }
    profile_free(profile);
    return written;
}

static bool same(Bytes a, Bytes b)
{
    return a.count == b.count && (!a.count || memcmp(a.at, b.at, a.count) == 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    enum { SMALL_PIECE = 7 };
    Source given = {(const char *)data, size, SIZE_MAX};
    Bytes written = pool((Source[]){given}, 1);
    Bytes in_small_calls = pool(&(Source){given.at, size, SMALL_PIECE}, 1);
    REQUIRE(same(written, in_small_calls));
    if (written.count) {
        Source copy = {written.at, written.count, SIZE_MAX};
        Bytes again = pool((Source[]){copy}, 1);
        Bytes forwards = pool((Source[]){given, copy}, 2);
        Bytes backwards = pool((Source[]){copy, given}, 2);
        REQUIRE(same(written, again));
        REQUIRE(same(forwards, backwards));
        LIST_FREE(again);
        LIST_FREE(forwards);
        LIST_FREE(backwards);
    }
    LIST_FREE(written);
    LIST_FREE(in_small_calls);
    return 0;
}
