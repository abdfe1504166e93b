# SPDX-License-Identifier: GPL-2.0-or-later
"""Each constant of aprof/analysis/findings/thresholds.h, from both sides, on made-up profiles."""
import re
from pathlib import Path

import pytest
from binned import climb, middle_of_bin, write_loop
from support import SOURCE, aprof_json
from support.measures import write_runs
from support.profiles import write_sweep

NOTHING, QUADRATIC = [], ["n^2"]
DOUBLINGS = (1000, 2000, 4000, 8000, 16000, 32000)


def power(exponent, workloads=DOUBLINGS):
    return write_sweep("runs", {"f": lambda n: 1000 * n**exponent / 1000**(exponent - 2)}, workloads)


def square_in_a_sweep(share, pace=1):
    rest = 8000**2 / pace * (1 / share - 1)
    return write_sweep("runs", {"f": lambda n: n * n / pace, "rest": lambda n: rest * n / 8000}, DOUBLINGS[:4])


def with_share(costs, share, **options):
    return write_loop(costs, other=round(sum(costs) * (1 / share - 1)), **options)


def level(executions, cells):
    return write_loop([cells * 5] * executions, cells=lambda cost: cells)


def level_in_a_script(cells):
    path = Path(level(300, cells))
    path.write_text(path.read_text().replace("z end", "y script 0 function\nz end"))
    return path


def in_a_script(folder):
    for path in Path(folder).iterdir():
        path.write_text(path.read_text().replace("z end", "y script 0 function\nz end"))
    return folder


def square_in_a_script(rise):
    """Its marginal cost rises by this part over the sweep."""
    return in_a_script(write_runs(lambda n: (9000 / rise - 3000) * n + n * n))


def stairs(*counts):
    return [middle_of_bin(10 + step) for step, count in enumerate(counts) for _ in range(count)]


def in_turns(costs, streak):
    """Each bin starts with a streak of this length. The rest of the calls follow, well mixed."""
    by_bin = [[cost for cost in costs if cost == each] for each in sorted(set(costs))]
    rest = sorted(((at + 0.5) / len(calls[streak(calls):]), cost)
                  for calls in by_bin for at, cost in enumerate(calls[streak(calls):]))
    return [cost for calls in by_bin for cost in calls[:streak(calls)]] + [cost for _, cost in rest]


WIDENING = 100, 141, 200, 283, 400, 566
EVEN = stairs(*WIDENING)

# For each constant: how to make a profile from a value, and the verdicts at two values.
SIDES = {
    "MILD": (power, {1.28: NOTHING, 1.32: ["n^1.5"]}),
    "STEEP": (power, {1.68: ["n^1.5"], 1.72: QUADRATIC}),
    "CUBIC": (power, {2.48: QUADRATIC, 2.52: ["n^3"]}),
    "EXPONENTIAL": (power, {4.48: ["n^3"], 4.52: ["exp"]}),
    "WIDE_RANGE": (lambda first: power(1.5, (first, *DOUBLINGS[1:5])), {1010: ["n^1.5 mild"], 1000: ["n^1.5"]}),
    "LEAST_SHARE": (lambda share: with_share(climb(1000), share), {0.049: ["n^2 small"], 0.051: QUADRATIC}),
    "LEAST_SWEEP_SHARE": (square_in_a_sweep, {0.0099: ["n^2 small"], 0.0101: QUADRATIC}),
    "LEAST_COST": (lambda step: write_loop(climb(100, step)), {63: NOTHING, 65: ["n^2 brief"]}),
    "FEWEST_LEAD_ITEMS": (lambda items: write_loop(climb(items, 9000)), {17: NOTHING, 25: ["n^2 brief"]}),
    "FEWEST_ITEMS": (lambda items: write_loop(climb(items, 1000)), {197: ["n^2 brief"], 210: QUADRATIC}),
    "TABLE_ITEMS": (lambda items: with_share(climb(items, 1000), 0.2), {256: ["n^2 brief"], 266: QUADRATIC}),
    "PACE": (lambda pace: square_in_a_sweep(0.02, pace), {33: ["n^2 small"], 31: QUADRATIC}),
    "LARGE_DATA": (lambda cells: level(3000, cells), {511: NOTHING, 512: ["n^2 rereading"]}),
    "TOLERANCE": (lambda cells: level(10000, cells), {10130: ["n^2 rereading"], 10110: QUADRATIC}),
    "BEYOND_CHANCE": (lambda turns: write_loop([cost for _ in range(30) for cost in stairs(*(
        round(turns * 1.41**step) for step in range(6)))], cells=lambda cost: 100), {3: NOTHING, 12: ["n^2 bounded"]}),
    "ORDERED_PART": (lambda part: write_loop(in_turns(EVEN, lambda calls: round(part * len(calls))),
                                             cells=lambda cost: 100), {0.15: NOTHING, 0.25: QUADRATIC}),
    "PLATEAU": (lambda top: write_loop(stairs(*WIDENING, top), cells=lambda cost: 100), {1699: NOTHING, 1698: QUADRATIC}),
    "FEWEST_STEPS": (lambda bins: write_loop(stairs(*WIDENING[:bins]), cells=lambda cost: 100), {3: NOTHING, 4: QUADRATIC}),
    "MANY": (lambda times: write_loop(climb(1000), cells=lambda cost: cost // 400, fresh=lambda cost: times * (cost // 400)),
             {9: NOTHING, 7: QUADRATIC}),
    "MAIN_PART": (lambda share: with_share(climb(230, 1000), share), {0.32: ["n^2 brief"], 0.36: QUADRATIC}),
    "MOST": (lambda part: write_loop(in_turns(stairs(*(round(200 * 1.19**step) for step in range(8))),
                                              lambda calls: round(part * len(calls)))), {0.7: QUADRATIC, 0.8: ["n^3"]}),
    "LEAST_BYTES": (lambda most: write_runs(lambda n: n, io=lambda n: most * (n / 8000)**2), {63000: NOTHING, 65000: QUADRATIC}),
    "FEWEST_SYSTEM_CALLS": (lambda most: write_runs(lambda n: n, syscalls=lambda n: most * (n / 8000)**2), {448: NOTHING, 512: QUADRATIC}),
    "STEADY": (lambda less: write_runs(lambda n: n, io=lambda n: n**3 + 1e10 - less * (n == 1000)), {5.5e9: NOTHING, 5e9: ["n^3"]}),
    "SEED_WOBBLE": (square_in_a_script, {0.245: NOTHING, 0.255: QUADRATIC}),
    "SCRIPT_STEP": (lambda factor: in_a_script(write_runs(lambda n: 5e9 + factor * n * n)), {1.98: ["n^2 small"], 2.02: QUADRATIC}),
    "INTERPRETER_CELLS": (level_in_a_script, {4090: NOTHING, 4100: ["n^2 rereading"]}),
    "NEAR_LINES": (lambda line: write_loop(climb(1000), climb(900), lines=(10, line)),
                   {15: QUADRATIC * 2, 14: QUADRATIC}),
}


@pytest.mark.parametrize("name, value", [(name, value) for name, (_, sides) in SIDES.items() for value in sides])
def test_a_threshold_from_each_side(name, value):
    make, verdicts = SIDES[name]
    report = aprof_json("report", make(value))
    assert [" ".join(filter(None, [*each["growth"], each["doubt"]]))
            for each in report["findings"] + report["leads"]] == verdicts[value]


def test_every_threshold_is_tried():
    header = (SOURCE / "aprof/analysis/findings/thresholds.h").read_text()
    assert sorted(re.findall(r"\b([A-Z_]+) =", header)) == sorted(SIDES)
