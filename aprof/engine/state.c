#include "engine/state.h"

Settings settings;
Running running;
EngineStats engine_stats;
