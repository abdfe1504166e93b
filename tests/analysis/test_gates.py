# SPDX-License-Identifier: GPL-2.0-or-later
"""aprof diff --fail-above and --fail-on-growth, and the CI recipe of the manual."""
import os
import re
import shutil
from pathlib import Path

import pytest
from support.made_up import Routine as R
from support.made_up import write
from support import PREFIX, SOURCE, TESTS, aprof, aprof_json, build, run

SIZES = [2**power for power in range(4, 14)]
LINEAR = {n: 9 * n for n in SIZES}
QUADRATIC = {n: n * n for n in SIZES}
PAIR = "old.aprof", "new.aprof"


def profile(path, *flags):
    aprof("run", "-q", "-o", path, "--", build("releases.c", *flags))
    return path


def failures(*arguments):
    gate = aprof_json("diff", *arguments, status=1)["gate"]
    assert not gate["passed"]
    return [(failure["kind"], failure["name"]) for failure in gate["failures"]]


def test_the_gate_passes_an_unchanged_program_and_fails_one_a_tenth_costlier():
    base = profile("base.aprof")
    assert "Passed" in aprof("diff", "--fail-above=1%", "--fail-on-growth", base, profile("same.aprof")).stdout
    costlier = profile("costlier.aprof", "-DROUNDS=110")
    assert re.search(r"Failed: the cost of the whole run rose \(\+9\.\d\d%\); the limit is 5%",
                     aprof("diff", "--fail-above=5%", base, costlier, status=1).stdout)
    aprof("diff", "--fail-above=11%", "--fail-on-growth", base, costlier)
    aprof("diff", "--fail-above=0%", costlier, base)


def test_a_routine_that_turns_quadratic_fails_the_gate_on_growth():
    linear, quadratic = profile("linear.aprof"), profile("quadratic.aprof", "-DPAIRWISE")
    assert ("growth", "tally") in failures("--fail-on-growth", linear, quadratic)
    aprof("diff", "--fail-on-growth", quadratic, linear)
    aprof("diff", "--fail-on-growth", quadratic, quadratic)
    aprof("diff", "--fail-on-growth", "--routine=seal", linear, quadratic)


@pytest.mark.parametrize("cost, status", [(1070, 0), (1071, 1)])
def test_a_rise_of_exactly_the_limit_passes(cost, status):
    aprof("diff", "--fail-above=7%", write("old.aprof", R("f", 1000)), write("new.aprof", R("f", cost)),
          status=status)


def test_chosen_routines_are_gated_with_their_callees_and_the_rest_is_not():
    write("old.aprof", R("parse", 10, cost=100), R("lex", 90), R("draw", 9000))
    write("new.aprof", R("parse.isra.0", 10, cost=110), R("lex", 100), R("draw", 8000))
    aprof("diff", "--fail-above=5%", *PAIR)
    aprof("diff", "--fail-above=5%", "--routine=draw", *PAIR)
    aprof("diff", "--fail-above=5%", "--routine=parse", "--metric=self", *PAIR)
    for view in [], ["--by=file"], ["--top=1"], ["--min-share=50%"]:
        assert failures("--fail-above=5%", "-r", "draw", "-r", "par*", *view, *PAIR) == [("routine", "parse")]


def test_a_new_routine_is_judged_against_all_the_chosen_ones():
    write("old.aprof", R("io_read", 1000), R("io_seek(int)", 500))
    write("new.aprof", R("io_read", 1000), R("io_seek(long)", 500), R("io_log", 30))
    aprof("diff", "--fail-above=2%", "--routine=io_*", *PAIR)
    assert failures("--fail-above=1%", "--routine=io_*", *PAIR) == [("new-routines", "io_seek(long)")]
    assert failures("--fail-above=500%", "--routine=io_log", *PAIR) == [("new-routines", "io_log")]


def test_a_gated_routine_that_vanished_gets_a_warning():
    write("old.aprof", R("f", 10))
    write("new.aprof", R("g", 10))
    assert "was it renamed or inlined?" in aprof("diff", "--fail-above=1%", "--routine=f", *PAIR).stderr


def test_a_weighted_gate_allows_for_the_workload():
    write("old.aprof", R("f", 1000), workload=10)
    write("new.aprof", R("f", 4100), workload=40)
    aprof("diff", "--method=weighted", "--fail-above=3%", *PAIR)
    assert failures("--method=weighted", "--fail-above=2%", *PAIR) == [("total", None)]


def test_a_change_of_class_is_shown_in_both_directions():
    write("old.aprof", R("f", curve=LINEAR), R("g", curve=QUADRATIC))
    write("new.aprof", R("f", curve=QUADRATIC), R("g", curve=LINEAR))
    lines = [line.split() for line in aprof("diff", *PAIR).stdout.splitlines()]
    assert ["worse", "n", "n^2", "input", "f"] in lines and ["better", "n^2", "n", "input", "g"] in lines


def test_a_cheap_routine_fails_the_gate_on_growth_only_if_it_is_chosen():
    write("old.aprof", R("f", curve=LINEAR), R("rest", 10**12))
    write("new.aprof", R("f", curve=QUADRATIC), R("rest", 10**12))
    aprof("diff", "--fail-on-growth", *PAIR)
    assert failures("--fail-on-growth", "--routine=f", *PAIR) == [("growth", "f")]


def test_a_new_routine_that_is_quadratic_fails_as_a_new_finding():
    write("old.aprof", R("f", curve=LINEAR))
    write("new.aprof", R("f", curve=LINEAR), R("g", curve=QUADRATIC))
    assert failures("--fail-on-growth", *PAIR) == [("finding", "g")]


def test_two_sweeps_show_the_growth_of_a_routine_that_runs_once():
    for folder, curve in ("old", LINEAR), ("new", QUADRATIC):
        os.mkdir(folder)
        for workload, cost in curve.items():
            write(f"{folder}/{workload}.aprof", R("once", cost), workload=workload)
    assert "once grew as n with the workload, and now grows as n^2" in aprof(
        "diff", "--fail-on-growth", "old", "new", status=1).stdout


@pytest.mark.parametrize("rounds, status, verdict", [(100, 0, "Passed"), (110, 1, "Failed")])
def test_the_ci_recipe_of_the_manual_works(rounds, status, verdict):
    recipe = re.search(r"```sh\n(#!/bin/sh\n.*?)```", (SOURCE / "docs/gates.md").read_text(), re.S)[1]
    git = "git", "-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"
    shutil.copy(TESTS / "programs/releases.c", "prog.c")
    Path("gate.sh").write_text(recipe)
    run(*git, "init", "-q")
    for count in 100, rounds:
        Path("Makefile").write_text(f"CFLAGS = -g -O2 -DROUNDS={count}\nprog: prog.c\n")
        run(*git, "add", ".")
        run(*git, "commit", "-q", "--allow-empty", "-m", "A release")
    run("sh", "gate.sh", "HEAD~1", status=status, env={"PATH": f"{PREFIX}/bin:{os.environ['PATH']}"})
    comment = Path("aprof-diff.md").read_text()
    assert f"\n{verdict}: the cost of the whole run" in comment
    assert ("| digest |" in comment) == bool(status)
