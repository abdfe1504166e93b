# SPDX-License-Identifier: GPL-2.0-or-later
"""aprof check and its bounds file."""
from pathlib import Path

import pytest
from support.profiles import BETWEEN_TWO_CLASSES, curve, write_profile, write_sweep
from support import aprof, aprof_json

HEALTHY = {"scan": curve(lambda n: 7 * n), "Key::operator<=(Key const&)": curve(lambda n: 3 * n),
           "once": {10: 100}, "tiny_pairs": curve(lambda n: n * n, range(1, 9))}


def check(bounds, routines=None, status=0):
    Path("bounds").write_bytes(bounds.encode())
    report = aprof_json("check", "--bounds=bounds", write_profile("p.aprof", routines or HEALTHY), status=status)
    assert report["passed"] == (status == 0)
    return [(row["routine"], row["outcome"]) for row in report["rows"]]


def test_a_healthy_profile_passes_with_no_bounds():
    assert aprof("check", write_profile("p.aprof", HEALTHY)).stdout.endswith("The check passed.\n")


@pytest.mark.parametrize("bounds, routine, outcome, status", [
    ("scan <= n", "scan", "within", 0),
    ("sc* <= n^2", "scan", "within", 0),
    ("Key::operator<= <= n", "Key::operator<=(Key const&)", "within", 0),
    ("scan <= log n", "scan", "exceeds", 1),
    ("tiny_pairs <= n log n", "tiny_pairs", "exceeds", 1),
    ("once <= n", "once", "undecided", 1),
    ("gone <= n", "gone", "absent", 1),
    ("accept scan", "scan", "unused", 0),
])
def test_a_rule_has_an_outcome(bounds, routine, outcome, status):
    assert check(bounds, status=status) == [(routine, outcome)]


def test_a_bound_between_two_likely_classes_is_undecided():
    routines = {"f": BETWEEN_TWO_CLASSES}
    assert check("f <= n log n\nf <= n^1.5", routines, status=1) == [("f", "undecided"), ("f", "within")]


def test_a_finding_fails_until_the_suggested_line_accepts_it():
    routines = {"pairs(int)": curve(lambda n: n * n)}
    said = aprof("check", write_profile("p.aprof", routines), status=1).stdout
    assert "In pairs: quadratic, 100% of this run" in said and "Build its source with -g" in said
    assert check(said.split("`")[1], routines) == [("pairs(int)", "accepted")]


def test_an_accepted_finding_fails_again_when_it_gets_worse():
    assert check("accept f <= n^2", {"f": curve(lambda n: n**3)}, status=1) == [("f", "finding"), ("f", "unused")]


def test_a_routine_called_once_a_run_is_judged_against_the_workload():
    Path("bounds").write_text("load <= n\n")
    said = aprof("check", "--bounds=bounds", write_sweep("runs", {"load": lambda n: 50 * n})).stdout
    assert "ok   bounds:1: load grows as n with the workload, within its bound of n." in said


@pytest.mark.parametrize("text", [
    "\ufeff# ours\r\n\r\n  scan\t<=  O(N log N)  # sorted\r\n", "scan<=n*log(n)\r", "scan\u00a0<= nlogn"])
def test_the_file_may_be_typed_and_saved_in_many_ways(text):
    assert check(text) == [("scan", "within")]


@pytest.mark.parametrize("content, message", [
    (b"\n\nscan n\n", "bounds:3: a line is `ROUTINE <= CLASS`"),
    (b"scan <= n^4\n", "bounds:1: the class after <= is none of"),
    (b"<= n\n", "bounds:1: the routine's name is missing"),
    (b"accept\n", "bounds:1: the routine's name is missing"),
    ("scan <= n\n".encode("utf-16"), "bounds:1: this is binary data or UTF-16"),
])
def test_a_bad_line_gets_its_number_and_status_2(content, message):
    Path("bounds").write_bytes(content)
    assert message in aprof("check", "--bounds=bounds", write_profile("p.aprof", HEALTHY), status=2).stderr
