/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "render/chart/kinds.h"

const ChartKindInfo chart_kinds[CHART_KINDS] = {
    [CHART_COST] =
        {
            .name = "cost",
            .help = "the worst cost at each input size, with the fitted curve",
            .dataset = "tuples",
            .title = "Worst cost",
            .caption = "The costliest call of each input size.",
            .up = "{cost} of a call ({unit})",
            .has_self = true,
            .style = "marks and fit",
            .shows_verdict = true,
            .series = {{"max", "worst"}},
        },
    [CHART_RANGE] =
        {
            .name = "range",
            .help = "the least, mean and worst cost",
            .dataset = "tuples",
            .title = "Range",
            .caption = "The costliest, mean and cheapest call of each input size.",
            .up = "{cost} of a call ({unit})",
            .has_self = true,
            .style = "marks",
            .series = {{"max", "worst"}, {"mean", "mean"}, {"min", "least"}},
        },
    [CHART_TOTAL] =
        {
            .name = "total",
            .help = "the summed cost",
            .dataset = "tuples",
            .title = "Total",
            .caption = "The summed cost of the calls of each input size.",
            .up = "{cost} of all calls ({unit})",
            .has_self = true,
            .style = "marks",
            .series = {{"total", "every call"}, {"total_once", "outermost calls only"}},
            .if_equal = {"total", "total"},
        },
    [CHART_AMORTIZED] =
        {
            .name = "amortized",
            .help = "the mean cost of all calls up to each size",
            .dataset = "tuples",
            .title = "Amortized",
            .caption = "The mean cost of all calls up to each size: rare costly calls are spread "
                       "over cheap ones.",
            .up = "mean {cost} ({unit})",
            .has_self = true,
            .style = "marks",
            .series = {{"amortized", "amortized"}},
        },
    [CHART_RATIO] =
        {
            .name = "ratio",
            .help = "the worst cost divided by --bound: flat where that is right",
            .dataset = "tuples",
            .title = "Ratio",
            .caption = "The worst cost divided by a guessed bound: flat where the guess is right.",
            .up = "{cost} ({unit}) / bound",
            .has_self = true,
            .style = "ratios",
            .shows_verdict = true,
            .series = {{"max", "worst"}},
        },
    [CHART_VARIANCE] =
        {
            .name = "variance",
            .help = "the standard deviation of the cost",
            .dataset = "tuples",
            .title = "Variance",
            .caption = "The standard deviation of the cost among calls of one size.",
            .up = "spread of {cost} ({unit})",
            .has_self = true,
            .style = "marks",
            .series = {{"stddev", "standard deviation"}},
        },
    [CHART_FREQUENCY] =
        {
            .name = "frequency",
            .help = "the number of calls",
            .dataset = "tuples",
            .title = "Frequency",
            .caption =
                "How many calls had each input size: the workload that the routine really sees.",
            .up = "calls",
            .style = "marks",
            .series = {{"calls", "calls"}},
        },
    [CHART_ORIGIN] =
        {
            .name = "origin",
            .help = "input from memory, the kernel and other threads",
            .dataset = "tuples",
            .title = "Origin",
            .caption = "Where a call's input came from.",
            .up = "mean input of a call (cells)",
            .style = "marks",
            .series = {{"memory", "memory"}, {"kernel", "kernel"}, {"thread", "other threads"}},
            .if_unknown = {"size", "all input (origins not recorded)"},
        },
    [CHART_WORKLOAD] =
        {
            .name = "workload",
            .help = "the cost in each run of a sweep; without --routine, the run's",
            .dataset = "workload",
            .title = "Workload",
            .caption = "The cost in each run of the sweep.",
            .up = "{cost} in one run ({unit})",
            .has_self = true,
            .across = "workload n",
            .style = "marks and fit",
            .shows_verdict = true,
            .series = {{"cost", "one run"}},
        },
    [CHART_TIMELINE] =
        {
            .name = "timeline",
            .help = "the cost of a call, in the order of the calls",
            .dataset = "timeline",
            .title = "Timeline",
            .caption =
                "The cost of a call, in the order of the calls. The area is the cost of them all.",
            .up = "mean cost of a call ({unit})",
            .across = "calls so far",
            .style = "bars",
            .shows_verdict = true,
            .series = {{"cost", "cost of a call"}},
        },
    [CHART_LOOPS] =
        {
            .name = "loops",
            .help = "for a finding of nested loops: the inner one's rounds, over time",
            .dataset = "loops",
            .title = "Loops",
            .caption =
                "The inner loop's rounds in each round of the outer one. The area is all of them.",
            .up = "inner rounds in one outer round",
            .across = "rounds of the outer loop so far",
            .style = "bars",
            .series = {{"rounds", "inner rounds"}},
        },
};
