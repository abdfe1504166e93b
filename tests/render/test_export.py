# SPDX-License-Identifier: GPL-2.0-or-later
"""aprof export, as callgrind_annotate reads it."""
import re
from collections import Counter
from pathlib import Path

import pytest
from support.made_up import Routine as R
from support.made_up import write
from support import TESTS, aprof, aprof_json, build, run


def annotate(path, *options):
    aprof("export", "--format=callgrind", "-o", "callgrind.out", path)
    done = run("callgrind_annotate", "--threshold=100", *options, "callgrind.out")
    assert done.stderr == ""
    return done.stdout


def costs(path, *options):
    """By routine name, with "" for the total."""
    found = Counter()
    for cost, name in re.findall(r"^ *([\d,]+) \(.*?%\) +(?:PROGRAM TOTALS|.*?:(.*?)(?: \[/.*\])?)$",
                                 annotate(path, "--auto=no", *options), re.M):
        found[name] += int(cost.replace(",", ""))
    return found


def own_costs(path):
    report = aprof_json("report", path)
    found = Counter({"": report["total_cost"]})
    for routine in report["routines"]:
        found[routine["name"]] += routine["self_cost"]
    return found


def test_every_routine_of_a_real_run_has_the_same_cost_in_callgrind_annotate():
    aprof("run", "-q", "--", build("releases.c"), 100)
    assert costs("prog.aprof") == own_costs("prog.aprof")
    (seal,) = aprof_json("report", "--routine=seal", "prog.aprof")["routines"]
    assert costs("prog.aprof", "--inclusive=yes")["seal"] == seal["cost"]
    assert re.search(r"hash \+= digest\(items, count\);\n.*=> .*releases.c:digest \(1,000x\)",
                     annotate("prog.aprof", "--threshold=50"))


@pytest.mark.parametrize("path", sorted((TESTS / "data").glob("*.aprof")), ids=lambda path: path.stem)
def test_older_profiles_export_with_their_totals(path):
    assert sum(costs(path).values()) == 2 * aprof_json("report", path)["total_cost"]


def test_the_contexts_of_version_6_become_call_edges():
    assert re.search(r"4,371,550 .*> +\?\?\?:Shelf::sort\(int\) \(8x\)",
                     annotate(TESTS / "data/v6-contexts.aprof", "--tree=calling"))


def test_inlined_lines_keep_their_file_and_cost_without_lines_is_not_lost():
    write("a.aprof", R("f", 100, file="/a.c", lines={("/a.c", 5): 30, ("/b.h", 7, "g"): 60}))
    assert "fn=(1) f\n0 10\n5 30\nfi=(2) /b.h\n7 60\nfe=(1)\n" in aprof("export", "a.aprof").stdout


def test_a_region_is_not_counted_again_on_the_lines_around_it():
    write("a.aprof", R("f", 40, cost=100, file="/a.c", lines={("/a.c", 5): 100}, callees={"phase": 60}),
          R("phase", 60))
    assert costs("a.aprof") == {"": 100, "f": 40, "phase": 60}


def test_names_that_look_like_syntax_stay_names():
    write("a.aprof", R("(1)", 1), R("(1) f", 2), R("g\n0 999", 4), R(" ", 8), R("\x1b[2J", 16))
    assert costs("a.aprof") == {"": 31, "(1)": 1, "(1) f": 2, "g\\x0a0 999": 4, "\\x20": 8, "\\x1b[2J": 16}


def test_an_export_does_not_replace_its_own_profile():
    before = Path(write("a.aprof", R("f", 1))).read_bytes()
    assert "would replace" in aprof("export", "-o", "./a.aprof", "a.aprof", status=2).stderr
    assert Path("a.aprof").read_bytes() == before


@pytest.mark.parametrize("flags", [[], ["-g0"]], ids=str)
def test_static_functions_of_one_name_stay_apart(flags):
    for name, rounds in ("a", 100), ("b", 1000):
        Path(f"{name}.c").write_text(f"static void helper(void) {{ for (volatile int i = 0; i < {rounds}; i++); }}\n"
                                     f"void {name}(void) {{ helper(); }}\n")
    Path("main.c").write_text("void a(void), b(void);\nint main(void) { a(); b(); }\n")
    aprof("run", "-q", "--", build(Path("main.c").resolve(), "a.c", "b.c", "-O0", *flags))
    rows = re.findall(r"^ *([\d,]+) .*:helper\b", annotate("prog.aprof", "--auto=no"), re.M)
    assert [int(cost.replace(",", "")) for cost in rows] == [
        row["self_cost"] for row in aprof_json("report", "-r", "helper", "prog.aprof")["routines"]]
    assert len(set(re.findall(r"fn=\((\d+)\) helper", Path("callgrind.out").read_text()))) == 2
