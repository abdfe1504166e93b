# SPDX-License-Identifier: GPL-2.0-or-later
"""One loop, as a parser's, may run several scans. Each is found at its own line, and gated by itself."""
import re
from pathlib import Path

import pytest
from support import TESTS, aprof, aprof_json, build


@pytest.fixture
def tokens():
    return build("tokens.c")


def line_of(mark):
    source = (TESTS / "programs/tokens.c").read_text()
    return source[:source.index(f"/* {mark} */")].count("\n") + 1


def is_near(location, mark):
    return location in (f"tokens.c:{line_of(mark) - 1}", f"tokens.c:{line_of(mark)}")


def findings_both_ways(*command):
    """That of a sweep, and that of its largest run alone."""
    swept = aprof_json("sweep", "--sizes=500,1000,2000,4000", "--out-dir=runs", *command)["findings"]
    both = swept + aprof_json("report", "runs/prog.4000.aprof")["findings"]
    assert len(both) == 2
    return both


def test_an_inlined_comparison_belongs_to_its_loop_and_uneven_lines_count_in_the_share(tokens):
    swept, single = findings_both_ways(tokens, "{n}", "0")
    assert is_near(swept["scan_location"], "the names") and is_near(single["scan_location"], "the names")
    assert 0.75 * single["share"] < swept["share"] <= single["share"] and swept["takeover"] < 4000


def test_the_scan_is_found_below_a_dispatcher_whose_other_calls_are_cheap(tokens):
    for finding in findings_both_ways(tokens, "0", "{n}", "items"):
        assert (finding["callee"], finding["routine"]) == ("next_item", "dispatch")
        assert is_near(finding["scan_location"], "the letters") and finding["other_callee"] is None


def test_a_second_costly_call_in_the_loop_is_named(tokens):
    for finding in findings_both_ways(tokens, "0", "{n}", "twice"):
        assert {finding["callee"], finding["other_callee"]} == {"dispatch", "count_letters"}
        assert f"tokens.c:{line_of('the second call')}" in (finding["location"], finding["other_location"])
        assert re.search(r"About 4\d% of this cost is in the same loop's call of \w+ at tokens.c:\d+\.", finding["text"])


def test_a_known_scan_excuses_no_other_under_its_loop(tokens):
    for name, sizes in ("known", "1000 0"), ("larger", "3000 0"), ("another", "1000 3000"):
        aprof("run", "-q", "-o", name, tokens, *sizes.split())
    aprof("diff", "--fail-on-growth", "known", "larger")
    failure = aprof("diff", "--fail-on-growth", "known", "another", status=1).stdout
    assert is_near(re.search(r"a finding is new or worse: .*; its scan is at (\S+)", failure)[1], "the letters")

    advice = re.search(r"in main at tokens.c:\d+\. To live with it, add `(.*)`", aprof("check", "known", status=1).stdout)[1]
    assert advice == "accept main with add_name <= n^2"
    for rule, passes in (advice, ["known"]), ("accept main WITH  add_letter", ["another"]), ("accept main", ["known", "another"]):
        Path("bounds").write_text(rule)
        assert [name for name in ("known", "another") if not aprof("check", "--bounds=bounds", name, status=None).returncode] == passes
