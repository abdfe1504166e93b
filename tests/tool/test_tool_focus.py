# SPDX-License-Identifier: GPL-2.0-or-later
"""Measuring a part of a run: toggles, instrumentation and zeroing."""
import re
from pathlib import Path

import pytest
from support import build, run
from support.suite import calls_in, loops_of, profiled, row_of


def test_a_toggle_collects_exactly_the_routines_cumulative_cost(suite):
    words = suite, "sum=9000000", "distinct=700", "sum=5"
    whole, part = profiled(*words), profiled("--toggle-collect=test_distinct", *words)
    assert part["total_cost"] == row_of(whole, "test_distinct")["cost"]
    assert row_of(part, "contains")["max_size"] == row_of(whole, "contains")["max_size"]
    assert calls_in(part) == {"test_distinct": 1}
    assert loops_of(whole) == [] and part["findings"][0]["share"] > 0.9
    assert [step["routine"] for step in part["findings"][0]["path"]][-3:] == ["main", "act", "test_distinct"]


@pytest.mark.parametrize("options", ["--toggle-collect=nest", "--toggle-collect=test_*", "--toggle-collect=act --toggle-collect=contains",
                                     "--toggle-collect=test_distinct --toggle-collect=test_sum"])
def test_toggles_mean_what_they_do_in_callgrind(suite, options):
    words = *options.split(), suite, "nest=4", "distinct=300", "thread=200", "pairs=100"
    said = run("valgrind", "--tool=callgrind", "--callgrind-out-file=/dev/null", *words).stderr
    assert profiled(*words)["total_cost"] == pytest.approx(int(re.search(r"Collected : (\d+)", said)[1]), rel=0.01)


def test_with_collection_on_at_the_start_a_toggle_leaves_its_routine_out(suite):
    report = profiled("--toggle-collect=test_sum", "--collect-atstart=yes", suite, "sum=999", "pairs=9")
    assert calls_in(report) == {"test_pairs": 1}


@pytest.mark.parametrize("option, on, off", [("--collect-atstart=no", "toggle", "toggle"), ("--instr-atstart=no", "start", "stop"),
                                             ("--collect-atstart=no", "callgrind-toggle", "callgrind-toggle")])
def test_requests_pick_a_part(suite, option, on, off):
    whole = profiled(suite, "distinct=700")
    part = profiled(option, suite, "sum=9000000", on, "distinct=700", off, "pairs=900", on, "again=5", off, "sum=1")
    assert calls_in(part) == {"test_distinct": 1, "test_again": 1} and part["warnings"] == []
    assert row_of(part, "test_distinct")["cost"] == row_of(whole, "test_distinct")["cost"]
    assert loops_of(part) == ["test_distinct"]


def test_callgrinds_requests_do_nothing_unless_a_part_is_asked_for(suite):
    assert calls_in(profiled(suite, "callgrind-toggle", "sum=9")) == {"test_sum": 1}


def test_zeroing_forgets_all_that_came_before(suite):
    report = profiled("--per=test_*", suite, "pairs=900", "sum=9000000", "zero", "distinct=700")
    assert calls_in(report) == {"test_distinct": 1} and loops_of(report) == ["test_distinct"]
    assert row_of(report, "main")["cost"] < 1.01 * row_of(report, "test_distinct")["cost"]


@pytest.mark.parametrize("option, cause", [("--collect-atstart=no", "collection was never turned on"),
                                           ("--instr-atstart=no", "instrumentation was never started")])
def test_a_profile_is_never_empty_without_a_word(suite, option, cause):
    report = profiled(option, suite, "sum=9")
    assert report["total_cost"] == 0 and [cause in warning["text"] for warning in report["warnings"]] == [True]


def test_nor_is_one_that_was_zeroed_while_nothing_was_collected(suite):
    [warning] = profiled("--collect-atstart=no", suite, "toggle", "sum=9", "toggle", "zero")["warnings"]
    assert "since the profile was zeroed" in warning["text"]


def test_a_glob_matches_the_last_parts_of_a_name():
    Path("named.cpp").write_text("namespace shop { struct Cart { static int add_item() { return 0; } }; }\n"
                                 "int main() { return shop::Cart::add_item(); }\n")
    report = profiled("--toggle-collect=Cart::add*", build(Path("named.cpp").absolute(), "-O0"))
    assert [row["name"] for row in report["routines"] if row["self_cost"]] == ["shop::Cart::add_item()"]


def test_the_requests_do_nothing_outside_valgrind(suite):
    assert run(suite, "start", "toggle", "zero", "stop", "dump").stdout == ""
