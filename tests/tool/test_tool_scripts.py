# SPDX-License-Identifier: GPL-2.0-or-later
"""An interpreter's requests, made by hand: what they give, whatever the language."""
from pathlib import Path

import pytest
from support import TESTS, aprof, aprof_json, build
from support.tool import calls, records


def told(story, *options):
    aprof("run", "-q", "-o", "p.aprof", *options, "--", build("interpreter.c", "-static", "-O1"), story)
    return aprof_json("report", "p.aprof")


def test_a_lines_long_native_loop_is_a_call_and_the_line_is_named():
    report = told("search")
    assert {row["name"] for row in report["routines"]} <= {"(interpreter)", "main", "search"}
    sizes = calls("p.aprof")["search"]
    assert max(sizes) == 999 and set(sizes.values()) == {1} and len(sizes) == 1000 - min(sizes)
    [finding] = report["findings"]
    assert [finding[key] for key in ("location", "caller", "calls", "lands_in")] == ["a.toy:3", "main", 1000, "search"]
    lines = aprof_json("report", "--by=line", "p.aprof")["rows"]
    assert lines[0]["location"] == "a.toy:3" and sum(row["self_cost"] for row in lines) == report["total_cost"]


@pytest.mark.parametrize("option", ["--per=main", "--collect-cct=yes", "--fast-path=no", "--clock-headroom=50"])
def test_other_options_change_no_call(option):
    told("search")
    plain = calls("p.aprof")["search"]
    assert [finding["location"] for finding in told("search", option)["findings"]] == ["a.toy:3"]
    assert sum(row["calls"] for row in aprof_json("report", "--routine=search", "p.aprof")["routines"]) == len(plain)


def test_the_loop_around_a_helper_gets_the_call():
    assert {row["name"] for row in told("helper")["routines"]} - {"(interpreter)", "main"} == {"compare_all"}


def test_calls_that_were_not_reported_are_put_right_at_the_next_line():
    counts = {row["name"]: row["calls"] for row in told("unreported")["routines"]}
    assert counts == {"(interpreter)": 1, "main": 1, "helper": 3, "items": 6}
    assert sorted(line.split()[-1] for line in records("p.aprof", "y") if line.startswith("y script")) == ["function"] * 3 + ["generator"]


def test_a_pause_hides_cost_reads_and_calls_and_an_allocation_is_its_lines():
    assert "helper" not in {row["name"] for row in told("pauses")["routines"]}
    assert calls("p.aprof")["search"] == {999: 1}
    cost = {row["location"]: row["self_cost"] for row in aprof_json("report", "--by=line", "p.aprof")["rows"]}
    assert cost["a.toy:5"] < 200 and cost["a.toy:6"] > 3000
    for measure in "allocated", "peak":
        [row] = aprof_json("report", f"--measure={measure}", "--by=line", "p.aprof")["rows"]
        assert (row["location"], row["self_cost"]) == ("a.toy:6", 12345)


def test_requests_that_make_no_sense_do_no_harm():
    assert {row["name"] for row in told("bad")["routines"]} == {"(interpreter)", "main", "(unnamed function)"}


def test_a_language_without_a_shim_is_refused_and_one_without_a_script_is_said():
    assert "--lang=cobol is not known" in aprof("run", "--lang=cobol", "true", status=2).stderr
    aprof("run", "--lang=Python", "-o", "p.aprof", "--", "sh", "-c", "exit 3", status=3)
    report = aprof_json("report", "p.aprof")
    assert report["total_cost"] > 100000 and [(each["kind"], "met no script" in each["text"]) for each in report["warnings"]] == [("unmatched", True)]


def test_a_diff_of_a_script_and_a_native_run_says_that_they_differ():
    aprof("run", "-q", "-o", "native.aprof", "true")
    assert "only one of" in aprof("diff", "native.aprof", TESTS / "data/v7-script.aprof").stderr


def test_a_stored_profile_of_a_script_keeps_its_finding_and_a_damaged_one_names_its_line():
    stored = TESTS / "data/v7-script.aprof"
    aprof("merge", "-o", "twice.aprof", stored, stored)
    for path in stored, "twice.aprof":
        assert [(each["location"], each["lands_in"]) for each in aprof_json("report", path)["findings"]] == [("a.toy:3", "search")]
    Path("bad.aprof").write_text(stored.read_text().replace(" function\n", " macro\n"))
    assert "unknown form of a script's routine" in aprof("report", "bad.aprof", status=2).stderr
