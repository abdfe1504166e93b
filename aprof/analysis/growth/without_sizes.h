/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Makes a version with input sizes what it would have been under --input-sizes=no, so that it can
 * be compared with one that was. */
#ifndef APROF_ANALYSIS_GROWTH_WITHOUT_SIZES_H
#define APROF_ANALYSIS_GROWTH_WITHOUT_SIZES_H

#include "analysis/growth/version.h"

void version_forget_sizes(Version *version);

#endif
