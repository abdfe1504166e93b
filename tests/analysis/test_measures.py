# SPDX-License-Identifier: GPL-2.0-or-later
"""Findings, bounds, differences and charts in the further measures."""
import re
from pathlib import Path

import pytest
from support import TESTS, aprof, aprof_json
from support.measures import measured, swept, usage_line, write_runs

OLDER = TESTS / "data/v7-drms.aprof"


def told(report):
    return [(finding["measure"], finding["caller"], *finding["growth"]) for finding in report["findings"]]


def test_a_file_that_is_saved_again_for_each_record_is_named(usage):
    report = swept(usage, "rewrite={n}")
    [finding] = report["findings"]
    assert (finding["measure"], finding["location"], finding["also_as"], report["leads"]) == ("io", usage_line("the rewriting"), [], [])
    assert "writes up to 19 kB, as when a whole file is saved again for each record" in finding["text"]
    assert aprof_json("report", "runs")["findings"] == [finding]
    assert aprof_json("report", "--measure=instructions", "runs")["findings"] == []
    assert aprof_json("predict", "--measure=io", "--workload=8000", "runs")["cost"] == pytest.approx(12 * 8000 * 8001, rel=0.001)
    assert aprof_json("predict", "--workload=8000", "runs")["cost"] == pytest.approx(
        aprof_json("sweep", "--sizes=8000", usage, "rewrite={n}")["total_cost"], rel=0.01)
    assert "bytes of I/O" in aprof("plot", "--format=svg", "runs").stdout


@pytest.mark.parametrize("actions, findings", [
    ("churn={n}", [("allocated", "churn", "n^2")]), ("matrix={n}", [("peak", "matrix", "n^2")]),
    ("copy={n} matrix={n}", [("peak", "matrix", "n^2"), ("allocated", "copy", "n^2")]),
    ("matrix={n} trim={n}", [("peak", "matrix", "n^2")]), ("both={n}", [("io", "both", "n^2"), ("peak", "both", "n^2")]),
    ("churn={n} rewrite={n}", [("io", "rewrite", "n^2"), ("allocated", "churn", "n^2")]),
    ("reopen={n}", []), ("mixed={n}", [])])
def test_each_cause_is_one_finding(usage, actions, findings):
    assert sorted(told(swept(usage, *actions.split()))) == sorted(findings)


def test_a_block_that_realloc_enlarges_in_place_counts_only_as_most_of_the_bytes(usage):
    assert told(swept(usage, "enlarge={n}")) == [("allocated", "enlarge", "n^2")]
    assert told(swept(usage, "enlarge={n}", "borrow={n}0000")) == []
    assert told(aprof_json("report", "--measure=allocated", "runs")) == [("allocated", "enlarge", "n^2")]
    assert told(swept(usage, "churn={n}", "borrow={n}0000")) == [("allocated", "churn", "n^2")]


def test_a_recursion_is_one_cause_of_all_that_it_calls(usage):
    [finding] = swept(usage, "branch={n}", sizes="4,6,8,10")["findings"]
    assert {"instructions", "allocated"} <= {view["measure"] for view in [finding, *finding["also_as"]]}


@pytest.mark.parametrize("sizes", ["100,200,400,800", "80,160,170,330", "81,163,328,660", "300,600,650,660", "10,40,170,660", "100,150,300,700"])
def test_a_vector_that_doubles_is_no_finding_at_any_sizes(usage, sizes):
    assert swept(usage, "doubling={n}", sizes=sizes)["findings"] == []


@pytest.mark.parametrize("sizes", ["100,200,400,800", "100,300,1000,3000", "500,1000,1500,2500"])
def test_a_square_in_a_vector_that_doubles_is_quadratic(usage, sizes):
    [finding] = swept(usage, "squares={n}", sizes=sizes)["findings"]
    assert {view["growth"][0] for view in [finding, *finding["also_as"]] if view["measure"] == "allocated"} == {"n^2"}


@pytest.mark.parametrize("sizes", ["80,160,320,640", "80,160,320,700"])
def test_the_predicted_peak_covers_a_vectors_next_step_and_its_line_is_the_users(usage, sizes):
    swept(usage, "doubling={n}", sizes=sizes)
    guess = aprof_json("predict", "--measure=peak", "--workload=5300", "runs")
    assert guess["low"] <= measured(usage, "doubling=5300")["peak"] <= guess["high"]
    assert aprof_json("report", "--measure=peak", "--by=line", "p.aprof")["rows"][0]["location"].startswith("usage.cpp:")


def test_a_cause_in_several_measures_is_told_where_its_share_is_largest_and_accepted_in_any(usage):
    [finding] = swept(usage, "reprint={n}", sizes="50,100,200,400")["findings"]
    views = [finding, *finding["also_as"]]
    assert {"io", "instructions"} <= {view["measure"] for view in views} and finding["share"] == max(view["share"] for view in views)
    for rule, status in ("reprint", 0), ("reprint --measure=instructions", 0), ("reprint --measure=peak", 1):
        Path("bounds").write_text(f"accept {rule}\n")
        aprof("check", "--bounds=bounds", "runs", status=status)


def test_bounds_take_a_measure_from_their_line_an_earlier_one_or_the_command(usage):
    swept(usage, "rewrite={n}")
    Path("bounds").write_bytes(b"accept rewrite\r\nsave <= 1\r\nsave <= 1 --MEASURE=IO\r\n--measure allocated\r\nsave <= 1\r\n")
    rows = aprof_json("check", "--bounds=bounds", "runs", status=1)["rows"][1:]
    assert [(row["measure"], row["outcome"]) for row in rows] == [("instructions", "within"), ("io", "exceeds"), ("allocated", "within")]
    assert aprof_json("check", "--measure=io", "--bounds=bounds", "runs", status=1)["rows"][1]["outcome"] == "exceeds"
    aprof("check", "--measure=peak", "runs")
    Path("bounds").write_text("\nsave <= n --measure=bytes\n")
    assert "bounds:2: the measure is none of" in aprof("check", "--bounds=bounds", "runs", status=2).stderr


def test_a_diff_compares_and_gates_in_a_measure(usage):
    measured(usage, "rewrite=10", output="old")
    measured(usage, "rewrite=20", output="new")
    result = aprof_json("diff", "--measure=io", "--routine=save", "--fail-above=50%", "old", "new", status=1)
    assert (result["measure"], result["rows"][0]["old"], result["rows"][0]["new"]) == ("io", 24 * 55, 24 * 210)
    aprof("diff", "--measure=peak", "--fail-above=0%", "old", "new")


def test_the_growth_gate_fails_on_a_new_finding_in_a_measure_that_both_have():
    def linear(n):
        return 1000 * n
    write_runs(linear, folder="before")
    write_runs(linear, io=linear, folder="old")
    write_runs(linear, io=lambda n: n * n, folder="new")
    assert "bytes of I/O" in aprof("diff", "--fail-on-growth", "old", "new", status=1).stdout
    write_runs(lambda n: n * n, io=linear, folder="known")
    write_runs(lambda n: n * n, io=lambda n: n * n, folder="worse")
    aprof("diff", "--fail-on-growth", "known", "worse", status=1)
    assert "are not known" in aprof("check", "before").stdout
    for old in "new", "before":
        aprof("diff", "--fail-on-growth", old, "new")


@pytest.mark.parametrize("command", ["report", "check", "points --routine=main", "plot", "predict --workload=9", f"diff {OLDER}"])
def test_a_profile_that_lacks_a_measure_says_so(command):
    assert "lacks the measure io" in aprof(*command.split(), "--measure=io", OLDER, status=2).stderr


def test_a_pool_with_an_older_profile_lacks_the_measures_and_shows_no_zero(usage):
    measured(usage, "leak=9")
    assert "the pool lacks them" in aprof("merge", "-o", "both", "p.aprof", OLDER).stderr
    assert set(aprof_json("report", "both")["measures"].values()) == {None}
    Path("bounds").write_text("leak <= n --measure=io\n")
    assert "lacks this measure" in aprof("check", "--bounds=bounds", "both", status=1).stdout


def test_the_peak_tells_at_what_size_memory_runs_out():
    write_runs(lambda n: 1000 * n, peak=lambda n: 8 * n * n)
    result = aprof_json("predict", "--measure=peak", "--memory=8192", "runs")
    assert (result["workload"], result["cost"], result["runs_out"]) == (80000, 8 * 80000**2, pytest.approx(32768, rel=0.003))
    assert "Memory of 8.6 GB runs out at about workload 32," in aprof("predict", "--measure=peak", "--memory=8192", "runs").stdout
    assert aprof_json("points", "--measure=peak", "--routine=f", "runs")["rows"][0]["workload"] == 1000


@pytest.mark.parametrize("old, new, cause", [
    (r"(?m)^y measure \d+", "y measure 1", "costs less than"), ("y m allocated", "y m instructions", "belongs to a measure"),
    ("y m io", "y m syscalls", "this measure twice"), ("(?m)^m instructions", "m io", "belongs to a measure")])
def test_a_damaged_measure_is_refused_with_its_line(usage, old, new, cause):
    measured(usage, "leak=9")
    Path("p.aprof").write_text(re.sub(old, new, Path("p.aprof").read_text()))
    assert re.search(rf"p.aprof:\d+: .*{cause}", aprof("report", "p.aprof", status=2).stderr)


def test_a_stored_profile_keeps_its_measures():
    assert aprof_json("report", TESTS / "data/v7-measures.aprof")["measures"] == {
        "allocated": 5000, "syscalls": 8, "io": 500, "clock-reads": 0, "peak": 5000}
