/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Predictions, in words and as rows. */
#ifndef APROF_RENDER_TEXT_PREDICTION_H
#define APROF_RENDER_TEXT_PREDICTION_H

#include "analysis/growth/predict.h"
#include "render/formats/table.h"

/* `axis` is "size" or "workload", and `n` the value predicted for. */
json_t *prediction_json(const Prediction *prediction, const char *axis, uint64_t n);

/* The JSON of a single prediction is its row, and that of several {"rows": [...]}. */
void predictions_print(FILE *out, Format format, const char *subject, const Run *run,
                       const json_t *rows);

#endif
