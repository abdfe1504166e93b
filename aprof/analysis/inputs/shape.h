/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A shape makes an input of any size n from a small sample: at one or more offsets, it puts n
 * copies of a text into it. A text may hold counters, which differ from copy to copy. */
#ifndef APROF_ANALYSIS_INPUTS_SHAPE_H
#define APROF_ANALYSIS_INPUTS_SHAPE_H

#include "base/host.h"

#include <glib.h>

enum { LARGEST_SAMPLE = 1 << 20, LONGEST_REPEAT = 255, MOST_REPEATS = 8 };

/* A counter is one of these bytes, which no sample has. It is written {123} or {abc}. */
#define COUNTER_NUMBER "\5" /* 1, 2, 3 */
#define COUNTER_NAME "\6"   /* aaaa, aaab, aaac */
#define COUNTERS COUNTER_NUMBER COUNTER_NAME

typedef struct {
    char *path;
    char *text; /* with no NUL before its end */
    size_t bytes;
} Sample;

void sample_clear(Sample *sample);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sample, sample_clear)

typedef struct {
    size_t offset;
    char text[LONGEST_REPEAT + 1];
} Repeat;

typedef struct {
    const Sample *sample;
    size_t count;
    Repeat repeats[MOST_REPEATS]; /* in order of offset */
} Shape;

/* Puts it after any others at its offset. Returns false if the text is empty or does not fit. */
bool shape_add(Shape *shape, size_t offset, const char *text);

GBytes *shape_input(const Shape *shape, uint64_t n); /* the caller frees it */
size_t shape_step(const Shape *shape);               /* about the bytes that one more copy adds */

/* A repeat's text as people write it, with C's escapes and the counters in braces; and back.
 * `in_quotes` escapes the double quote too. Reading gives NULL for a bad escape. The caller frees
 * the results. */
char *repeat_text_written(const char *text, bool in_quotes);
char *repeat_text_read(const char *written);

#endif
