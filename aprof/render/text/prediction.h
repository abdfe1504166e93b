/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Predictions, in words and as rows. */
#ifndef APROF_RENDER_TEXT_PREDICTION_H
#define APROF_RENDER_TEXT_PREDICTION_H

#include "analysis/forecast/forecast.h"
#include "render/formats/table.h"

typedef struct {
    const char *subject;    /* the routine's name, or "the whole run" */
    const Routine *routine; /* or NULL */
    const Run *run;         /* for the measure, and the names of the parameters */
    const Sweep *sweep;     /* in that measure; NULL for a call's prediction */
    const Sweep *timed;     /* the same with all its measures, if seconds are wanted; or NULL */
    double memory;          /* the bytes that there are, for the peak; else 0 */
} Question;

typedef struct {
    Workload at; /* or a call's size */
    Prediction prediction;
} Answer;

/* The JSON of a single prediction is its row, and that of several {"rows": [...]}. */
void predictions_print(FILE *out, Format format, const Question *question, const Answer *answers,
                       size_t count);

#endif
