/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "engine/recent_reads.h"

enum {
    SAMPLES = 8,      /* at least, for one estimate; a bin adds up many */
    WIDEST_STEP = 29, /* in slots, between two samples */
    SOURCE_BITS = 14,
    LATEST_FILE_READS = 32,
};

typedef struct {
    uint64_t source;
    Stamp when;
} Source;

typedef struct {
    Stamp when, before; /* this read, and the previous one of the same bytes; 0 for none */
    uint64_t bytes;
} FileRead;

Stamp read_ring[RING_SAMPLES];

static Source sources[1 << SOURCE_BITS]; /* a cache: a source that is pushed out is fresh again */
static FileRead file_reads[LATEST_FILE_READS];
static size_t file_read_count;

void note_file_read(uint64_t source, uint64_t bytes)
{
    Source *known = &sources[source * 0x9e3779b97f4a7c15U >> (64 - SOURCE_BITS)];
    file_reads[file_read_count++ % LATEST_FILE_READS] =
        (FileRead){running.now, known->source == source ? known->when : 0, bytes};
    *known = (Source){source, running.now};
}

void recent_reads_forget(void)
{
    if (file_read_count)
        __builtin_memset(sources, 0, sizeof sources);
    file_read_count = 0;
}

/* Whether most of the bytes that came from files since `begin` had also come since `since`. */
static bool files_were_reread(Stamp since, Stamp begin)
{
    uint64_t again = 0, fresh = 0;
    for (size_t back = 1; back <= file_read_count && back <= LATEST_FILE_READS; back++) {
        const FileRead *read = &file_reads[(file_read_count - back) % LATEST_FILE_READS];
        if (read->when < begin)
            break;
        *(read->before >= since ? &again : &fresh) += read->bytes;
    }
    return again > fresh;
}

Reads recent_reads(uint32_t cells, Beginnings began, uint32_t seed)
{
    uint32_t newest = running.cells_read * RING_STEP / RING_SLOT;
    uint32_t passed = (running.cells_read - cells) * RING_STEP % RING_SLOT;
    uint64_t slots = (passed + (uint64_t)cells * RING_STEP) / RING_SLOT;
    if (!slots)
        return (Reads){0};
    uint32_t kept = slots < RING_SAMPLES ? slots : RING_SAMPLES - 1;
    uint32_t step = kept < SAMPLES * WIDEST_STEP ? (kept + SAMPLES - 1) / SAMPLES : WIDEST_STEP;
    uint64_t samples = 0, again = 0, older = 0, fresh = 0, from_kernel = 0;
    for (uint32_t back = 1 + ((uint64_t)(seed * 0x9e3779b1U) * step >> 32); back <= kept;
         back += step) {
        Stamp seen = read_ring[(newest - back) % RING_SAMPLES];
        samples++;
        again += seen >= began.previous && seen < began.own;
        older += seen < began.previous;
        fresh += seen < began.streak;
        from_kernel += seen == WRITER_KERNEL;
    }
    if (from_kernel && files_were_reread(began.previous, began.own)) {
        older -= from_kernel;
        again += from_kernel;
        fresh -= from_kernel;
    }

    uint64_t weight = samples ? slots * CELLS_PER_SAMPLE / samples : 0;
    return (Reads){again * weight, (older - fresh) * weight, fresh * weight};
}
