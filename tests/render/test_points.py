# SPDX-License-Identifier: GPL-2.0-or-later
"""aprof points: the numbers behind every chart."""
import math
from pathlib import Path

import pytest

from support.charted import SIZES, SQUARES, once, write_calls, write_sweep
from support import aprof, aprof_json, run


def points(*arguments):
    return aprof_json("points", *arguments)["rows"]


@pytest.mark.parametrize("version", [6, 7])
def test_a_row_has_every_figure_of_its_size(version):
    lines = aprof("points", "--routine", "f", write_calls("a", {"f": SQUARES}, version)).stdout.splitlines()
    assert lines[3:6] == [
        "# size calls min mean max total total_once stddev amortized memory kernel thread fit ratio",
        "10 3 100 200 300 600 600 81.6496580928 200 7 2 1 300 3",
        "20 3 400 800 1200 2400 2400 326.598632371 500 14 4 2 1200 3",
    ]


def test_self_cost_leaves_out_the_callees_and_does_not_guess_the_input_from_memory():
    row = points("-r", "f", "--self", write_calls("a", {"f": SQUARES}))[1]
    assert [row[key] for key in ("min", "mean", "max", "total", "amortized", "kernel", "memory")] == [
        20, 40, 60, 120, 30, 2, None]


def test_gnuplot_reads_the_columns_with_an_index_for_each_routine():
    aprof("points", "-r", "f", "-r", "g", "-o", "a.dat", write_calls("a", {"f": SQUARES, "g": once(lambda n: n)}))
    said = run("gnuplot", "-e", "do for [i=0:1] { stats 'a.dat' index i using 5 nooutput; print STATS_max }")
    assert said.stderr.split() == ["4915200.0", "1280.0"]


def test_rare_dear_calls_are_spread_over_the_cheap_ones():
    profile = write_calls("a", {"push": {1: [(10, 10)] * 99, 100: [(1010, 1010)]}})
    assert [row["amortized"] for row in points("-r", "push", profile)] == [10, 20]


def test_large_costs_stay_exact_and_keep_their_small_spread():
    big = 2**62
    profile = write_calls("a", {"f": {1: [(big + 1, 1), (big + 3, 1)]}})
    assert aprof("points", "-r", "f", profile).stdout.splitlines()[-1].split()[2:8] == [
        str(value) for value in (big + 1, big + 2, big + 3, 2 * big + 4, 2 * big + 4, 1)]


def test_a_sum_of_squares_that_wrapped_gives_no_spread():
    low, high = 2**33, 2**34
    record = f"p 0 2 {low} {high} {low + high} {(low**2 + high**2) % 2**64} 2 {low + high} 2 1 1 2"
    profile = write_calls("a", {"f": once(lambda n: n, [1])}, 6, "rms", records=[record])
    assert [row["stddev"] for row in points("-r", "f", profile)] == [0, None]


@pytest.mark.parametrize("bound, divisor", [
    ("1", 1), ("n", 20), ("O(n log n)", 20 * math.log2(20)), ("n^2.5", 20**2.5),
    ("n^2 log^2 n", 400 * math.log2(20) ** 2), ("exp", 2**20)])
def test_the_ratio_divides_by_the_guess(bound, divisor):
    rows = points("-r", "f", f"--bound={bound}", write_calls("a", {"f": SQUARES}))
    assert rows[1]["ratio"] == pytest.approx(1200 / divisor)


def test_a_bound_of_zero_gives_no_ratio():
    profile = write_calls("a", {"f": once(lambda n: 8, [0, 1, 2])})
    assert [row["ratio"] for row in points("-r", "f", "--bound=n log n", profile)] == [None, None, 4]


def test_files_are_pooled_unless_they_are_overlaid():
    files = [write_calls(name, {"f": once(lambda n: cost, [5])}) for name, cost in (("a", 10), ("b", 30))]
    def shown(*arguments):
        return [(row["name"], row["calls"], row["mean"]) for row in points("-r", "f", *arguments)]
    assert shown(*files) == [("f", 2, 20)]
    assert shown("--overlay", *files) == shown("--baseline", *files) == [("a", 1, 10), ("b", 1, 30)]


def test_a_routine_that_a_fix_removed_is_still_shown_for_the_baseline():
    done = aprof("points", "-r", "slow", "--format=csv", "--baseline", write_calls("old", {"slow": SQUARES}),
                 write_calls("new", {"fast": SQUARES}))
    assert [line.split(",")[0] for line in done.stdout.splitlines()[1:]] == ["old"] * len(SIZES)
    assert done.stderr == "aprof: new has no routine that matches 'slow'\n"


def test_a_sweep_gives_a_row_for_each_workload():
    sweep = write_sweep()
    assert [(row["workload"], row["cost"]) for row in points("--kind=workload", "-r", "g", sweep)] == [
        (n, n) for n in SIZES]
    assert [row["cost"] for row in points("--kind=workload", sweep)] == [1000 * n * n + n for n in SIZES]


def test_a_timeline_has_the_mean_of_each_slice_even_a_short_last_one():
    edge = "j 0 1 0 -1 40 560 72 3 2 0 40 16 16 160 32 320 24 80"
    profile = write_calls("a", {"main": once(lambda n: 1, [1]), "f": SQUARES}, records=[edge])
    assert [list(row.values())[1:] for row in points("--kind=timeline", "-r", "f", profile)] == [
        [0, 16, 10, 1], [16, 32, 20, 2], [32, 40, 10, 3]]


@pytest.mark.parametrize("arguments, message", [
    (["-r", "missing"], "no routine matches 'missing'"),
    (["-r", "*"], "matches 2 routines; choose one of 'f', 'g'"),
    (["--kind=range"], "name a routine with --routine"),
    (["-r", "f", "--kind=pie"], "--kind cannot be 'pie'"),
    (["-r", "f", "--bound=n!"], "--bound cannot be 'n!'"),
    (["-r", "f", "--bound="], "--bound cannot be ''"),
    (["-r", "f", "--kind=total", "--bound=n"], "--bound goes with --kind=ratio"),
    (["-r", "f", "--kind=workload"], "aprof sweep"),
    (["-r", "f", "--kind=timeline"], "'f' has no timeline"),
    (["-r", "f", "--baseline=blocks"], "different cost units"),
    (["-r", "f", "-o", "/dev/full"], "cannot write /dev/full"),
    (["-r", "f", "-o", "./a"], "would replace"),
    (["--finding=7"], "finding"),
])
def test_a_bad_request_is_explained(arguments, message):
    write_calls("blocks", {"f": SQUARES}, 6)
    before = Path(write_calls("a", {"f": SQUARES, "g": once(lambda n: n)})).read_text()
    done = aprof("points", *arguments, "a", status=2)
    assert message in done.stderr and done.stdout == "" and Path("a").read_text() == before
