# SPDX-License-Identifier: GPL-2.0-or-later
"""The page has the command's numbers, says what each is, and says what has changed."""
import re
from pathlib import Path

import pytest

from support import aprof, aprof_json, build
from support.charted import SIZES, once, write_calls
from support.made_up import Routine, write


@pytest.mark.parametrize("calls", [
    once(lambda n: round(1234.5678 * n * n + 98765.4321 * n) + 7, [1003 * n + 1 for n in SIZES]),
    once(lambda n: round(977 * 1.00002137 ** n), range(50000, 850001, 50000)),
    {n: [(123456789 * n + k * k, 1) for k in range(6)] for n in SIZES},
], ids=["large", "exponential", "mean"])
def test_fitted_values_and_means_are_those_of_aprof_points(page, calls):
    rows = aprof_json("points", "-r", "f", write_calls("a", {"f": calls}))["rows"]
    for kind, column, name in ("cost", 2, "fit"), ("range", 2, "mean"), ("amortized", 1, "amortized"):
        page.show("a", fragment=f"#routine/0?chart={kind}")
        assert page.numbers()[column] == [pytest.approx(row[name], rel=1e-11, abs=0.5) for row in rows]  # its 12 digits


def test_changes_and_shares_are_rounded_as_the_command_rounds_them(page):
    costs = {"most": 1000, "nearly_all": 3, "all": 0, "hair": 1000001, "tie": 1121250, "twice": 1999600, "tenth": 899990}
    write("old", *(Routine(name, 1000000) for name in costs))
    write("new", *(Routine(name, cost) for name, cost in costs.items()))
    printed = dict(found[::-1] for found in re.findall(r" (\S+%) +prog +(\w+)$", aprof("diff", "old", "new").stdout, re.M))
    assert (printed["most"], printed["nearly_all"], printed["all"]) == ("-99.9%", "-99.9997%", "-100%")
    page.show("--baseline=old", "new", fragment="#changes")
    assert {row[0]: row[2].replace("−", "-") for row in page.rows("#table")} == printed

    write("a", Routine("eighth", 1), Routine("rest", 7))
    page.show("a", fragment="#routines")
    assert [row[1] for row in page.rows("#table")] == re.findall(r"^ *(\d+%)", aprof("report", "a").stdout, re.M) == ["88%", "12%"]


def test_a_sweeps_sums_are_called_sums_and_a_findings_source_is_of_the_largest_run(page):
    Path("runs").mkdir()
    for n in 100, 200, 400, 800:
        write(f"runs/{n}.aprof", Routine("f", file="/f.c", lines={("/f.c", 5): 10 * n * n}), program=f"prog {n}", workload=n)
    page.show("runs")
    assert "8,500,000 instructions in 1 routine, summed over 4 runs" in page.text("header")
    assert "The largest run: prog 800" in page.text("header")
    assert page.texts(".source [aria-current] > *")[0] == "6,400,000"
    assert "The figures beside the source are instructions in the largest run." in page.text(".finding")
    page.click(".finding .label a.place")
    assert page.texts(".source [aria-current] > *")[0] == "8,500,000"
    assert page.text("main").count("are instructions, summed over 4 runs.") == 2


def test_start_up_routines_come_last_and_the_table_says_so(page):
    aprof("run", "-o", "a.aprof", "--", build("distinct.c", "-O1"))
    page.show("a.aprof", fragment="#routines")
    assert page.names()[0] == "main" and "Those marked start-up come last" in page.text("main .remark")
    page.go("#routines?q=__libc_start_main")
    assert page.texts("#table .tag") == ["start-up"]


def test_a_recursive_call_is_named_as_one(page):
    Path("r.c").write_text("int depth(int n) { return n ? depth(n - 1) + 1 : 0; }\nint main(void) { return depth(9) - 9; }\n")
    aprof("run", "-o", "a.aprof", "--", build(Path("r.c").resolve(), "-O0", "-static"))
    page.show("a.aprof", fragment="#routines?q=r.c:1 depth")
    page.click("#table a")
    assert [row[:3] for row in page.rows("#callees-table")] == [["depth", "recursive", "9"]]
    assert "the outermost call holds all of it" in page.text("section:has(#callees-table)")


def test_a_missing_file_is_told_first_and_only_its_costliest_lines_follow(page):
    page.show(write("a", Routine("f", file="/gone.c", lines={("/gone.c", n): n for n in range(1, 1801)})), fragment="#routine/0")
    notice, listing = page.box(".source .remark"), page.box(".source table")
    assert "could not be read" in page.text(".source .remark") and notice["bottom"] <= listing["top"] and listing["height"] < 400
    assert [row[1] for row in page.rows(".source")] == ["1", *map(str, range(1787, 1801))]
    page.click("#lines0-all")
    assert len(page.rows(".source")) == 1800


@pytest.mark.parametrize("make, words", [
    (lambda: write_calls("a", {"f": once(lambda n: 99 * n * n)}, 6), "A version 6 profile has no source lines"),
    (lambda: write("a", Routine("f", 5, path="/home/prog")), "Build its source with -g"),
    (lambda: write("a", Routine("f", 5, path="/usr/lib/libf.so")), "install the debug package for /usr/lib/libf.so"),
], ids=["version 6", "no -g", "packaged"])
def test_a_routine_without_lines_says_why(page, make, words):
    page.show(make(), fragment="#routine/0")
    assert words in page.text("main section:last-child")
    page.go("#findings")
    assert "with -g" not in page.text("main")


def test_each_finding_is_marked_new_fixed_or_unchanged_against_a_named_baseline(page):
    def sweep(folder, **powers):
        Path(folder).mkdir()
        for n in SIZES:
            costs = {1: n, 2: 100 * n * n, 3: n**3 // 2}
            write(f"{folder}/{n}.aprof", *(Routine(name, costs[power]) for name, power in powers.items()), workload=n)
        return folder

    page.show("--baseline", sweep("v1.0", stays=2, mended=2, breaks=1, worsens=2),
              sweep("v1.1", stays=2, mended=1, breaks=2, worsens=3), fragment="#changes")
    assert "From the baseline v1.0 to v1.1" in page.text(".card") and "2 new, 1 fixed, 1 unchanged" in page.text(".card")
    entries = page.texts("#fates li")
    assert [entry.split(":")[0] for entry in entries] == ["new In worsens", "new In breaks", "fixed In mended", "unchanged In stays"]
    assert "In the baseline: In worsens: quadratic" in entries[0]
    gate = aprof_json("diff", "--fail-on-growth", "v1.0", "v1.1", status=1)["gate"]
    assert {failure["name"] for failure in gate["failures"] if failure["kind"] == "finding"} == {"worsens", "breaks"}
    page.go("#findings")
    assert sorted(page.texts(".finding h2 .tag")) == ["new", "new", "unchanged"]


def test_a_baselines_sums_and_growth_with_the_workload_say_so(page):
    for folder, power in ("old", 1), ("new", 2):
        Path(folder).mkdir()
        for n in 100, 200, 400, 800:
            write(f"{folder}/{n}.aprof", Routine("join", 1000 * n**power, file="/t.c"), workload=n)
    page.show("--baseline=old", "new", fragment="#changes?q=t.c")
    assert page.texts("#shifts li") == ["join: n → n^2 with the workload"] and page.names() == ["join"]
    page.show("--baseline=old", "new/100.aprof", fragment="#changes")
    assert "from 1,500,000 (summed over 4 runs) to 10,000,000 instructions (in one run)" in page.text(".card")


def test_a_finding_that_only_fell_under_a_threshold_is_not_called_fixed(page, suite):
    for name, other_work in ("old", 1), ("new", 30000000):
        aprof("run", "-o", name, suite, "distinct=700", f"sum={other_work}")
    page.show("--baseline=old", "new", fragment="#changes")
    (entry,) = page.texts("#fates li")
    assert entry.startswith("unchanged") and "no longer a finding" in entry
