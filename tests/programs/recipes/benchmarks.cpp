/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tags.h"

#include <benchmark/benchmark.h>

static void BM_Number(benchmark::State &state)
{
    while (state.KeepRunning())
        benchmark::DoNotOptimize(numbered_tags(30000000));
}
BENCHMARK(BM_Number);

static void BM_Unique(benchmark::State &state)
{
    std::vector<int> tags = numbered_tags(static_cast<int>(state.range(0)));
    while (state.KeepRunning())
        benchmark::DoNotOptimize(unique_tags(tags));
}
BENCHMARK(BM_Unique)->Arg(10)->Arg(1100);

BENCHMARK_MAIN();
