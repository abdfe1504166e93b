/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "engine/state.h"

Settings settings;
Running running;
EngineStats engine_stats;
