# SPDX-License-Identifier: GPL-2.0-or-later
"""The way to a finding, its source line, and folded stacks."""
import os
from pathlib import Path

import pytest
from support import aprof, aprof_json, build
from support.suite import line_of, profiled

TWO_WAYS = """#define APART __attribute__((noinline))
int items[4000]; volatile int sink;
APART int scan(int n) { int s = 0; for (int i = 0; i < n; i++) s += items[i]; return s; }
APART void load(int n) { for (int i = 0; i < n; i++) sink = scan(i);\t/* \x1b[31m */ }
APART void often(void) { for (int i = 0; i < 3000; i++) load(30); }
static inline __attribute__((always_inline)) void inner(void) { load(1000); }
APART void once(void) {
    inner(); }
int main(void) { often(); once(); }
"""


@pytest.fixture
def two_ways():
    Path("a.c").write_text(TWO_WAYS)
    return build(Path("a.c").resolve(), "-O1", "-static")


@pytest.mark.parametrize("contexts", ["no", "yes"])
def test_the_path_is_that_of_the_growth_and_not_of_the_most_cost(two_ways, contexts):
    [finding] = profiled(f"--collect-cct={contexts}", two_ways)["findings"]
    steps = [(step["routine"], step["inlined"], step["location"]) for step in finding["path"]]
    assert steps[0][0] == "_start" and steps[-3:] == [("main", None, "a.c:9"), ("once", "inner", "a.c:6"), ("load", None, "a.c:4")]
    assert "The way there: main (a.c:9) > once (a.c:8) > inner (a.c:6) > load (a.c:4)." in finding["text"]


def test_the_source_line_is_shown_as_text_where_the_file_can_be_read(two_ways):
    profiled(two_ways)
    assert "\n  4 | APART void load(int n) { for (int i = 0; i < n; i++) sink = scan(i); /* \\x1b[31m */ }\n" in aprof("report", "p.aprof").stdout
    Path("a.c").write_bytes(TWO_WAYS.replace("\n", "\r\n").encode())
    os.utime("a.c", (2**32, 2**32))
    assert "*/ }  (the file is newer than the program)\n" in aprof("check", "p.aprof", status=1).stdout
    Path("a.c").write_text("short\n")
    assert "4 |" not in aprof("report", "p.aprof").stdout
    os.remove("a.c")
    assert "4 |" not in aprof("report", "p.aprof").stdout


def test_the_path_of_a_call_goes_on_above_it(suite):
    [finding] = profiled("--per=test_*", suite, "sum=30000000", "distinct=700")["findings"]
    assert [(step["routine"], step["location"]) for step in finding["path"][-2:]] == [
        ("act", line_of("the dispatch")), ("test_distinct", line_of("the loop"))]


def test_a_scan_far_below_its_loop_gets_a_way_of_its_own():
    Path("a.c").write_text(TWO_WAYS.replace("sink = scan(i)", "serve(i)").replace(
        "APART void load", "APART void reply(int n) { sink = scan(n); } APART void serve(int n) { reply(n); } APART void load"))
    [finding] = profiled(build(Path("a.c").resolve(), "-O1", "-static"))["findings"]
    assert "From there to the scan: serve (a.c:4) > reply (a.c:4) > scan (a.c:3)." in finding["text"]


def folded(*words):
    done = aprof("export", "--format=folded", *words)
    return {stack: int(cost) for stack, cost in (line.rsplit(" ", 1) for line in done.stdout.splitlines())}, done.stderr


@pytest.mark.parametrize("contexts", ["no", "yes"])
def test_folded_stacks_add_up_to_each_routines_own_cost(suite, contexts):
    report = profiled(f"--collect-cct={contexts}", suite, "distinct=300", "again=100", "nest=3", "thread=50")
    stacks, said = folded("p.aprof")
    assert sum(stacks.values()) == report["total_cost"] and ("estimated" in said) == (contexts == "no")
    for row in report["routines"]:
        if row["name"].startswith(("test_", "contains", "nest")):
            assert sum(cost for stack, cost in stacks.items() if stack.endswith(";" + row["name"])) == row["self_cost"]


def test_with_contexts_a_stack_is_exact(two_ways):
    profiled("--collect-cct=yes", two_ways)
    exact = {stack.split(";main;")[1]: cost for stack, cost in folded("p.aprof")[0].items() if stack.endswith(";scan")}
    alone = aprof_json("report", "p.aprof")["total_cost"]
    once = next(row for row in profiled("--toggle-collect=once", two_ways)["routines"] if row["name"] == "scan")
    assert sorted(exact) == ["often;load;scan", "once;load;scan"] and exact["once;load;scan"] == once["self_cost"] < alone


def test_a_name_stays_one_frame():
    Path("a.c").write_text('#include <aprof.h>\nint main(void) { APROF_REGION_BEGIN("a;b\\nc 5"); APROF_REGION_END(); }\n')
    profiled("--collect-cct=yes", build(Path("a.c").resolve(), "-static"))
    [below] = [stack.split(";main;")[1] for stack in folded("p.aprof")[0] if ";main;" in stack]
    assert ";" not in below and below.startswith("a") and "c 5" in below
