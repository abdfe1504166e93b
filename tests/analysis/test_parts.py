# SPDX-License-Identifier: GPL-2.0-or-later
"""Each process, and each call that --per names, is judged against its own cost."""
import re
import resource
import subprocess
from pathlib import Path

import pytest
from binned import climb, write_loop
from support import APROF, SOURCE, aprof, aprof_json, build
from support.suite import line_of, loops_of, profiled, row_of
from support.tool import profiles, records, valgrind

LONG = "sum=30000000"  # beside it, any of the others is under 1% of the run


def test_a_quadratic_in_one_small_process_is_named_with_its_command_line(suite):
    report = profiled("./runner", suite, LONG, "distinct=700", "sum=10")
    [finding] = report["findings"]
    assert (finding["process"], finding["per"], finding["location"]) == ("./suite distinct=700", None, line_of("the loop"))
    assert finding["share"] > 0.9 and finding["run_share"] < 0.01
    assert row_of(report, "test_sum")["calls"] == 2
    assert aprof_json("report", "p.aprof")["findings"] == [finding]
    assert "of the process ./suite distinct=700" in aprof("check", "p.aprof", status=1).stdout
    assert "suite distinct=700" in aprof("html", "-o", "-", "p.aprof").stdout
    assert "sum=10" not in aprof("plot", "-o", "p.svg", "p.aprof").stderr and Path("p.svg").exists()


def test_the_same_in_one_process_is_nothing(suite):
    assert profiled(suite, LONG, "distinct=700")["findings"] == []


def test_a_diff_fails_on_a_part_only_when_it_is_new(suite):
    profiled("./runner", suite, LONG, "distinct=10", "pairs=900", output="old.aprof")
    profiled("./runner", suite, LONG, "distinct=700", "pairs=900", output="new.aprof")
    gate = aprof_json("diff", "--fail-on-growth", "old.aprof", "new.aprof", status=1)["gate"]
    assert [(failure["kind"], failure["name"]) for failure in gate["failures"]] == [("finding", "test_distinct")]
    aprof("diff", "--fail-on-growth", "new.aprof", "new.aprof")
    aprof("diff", "--fail-on-growth", "new.aprof", "old.aprof")


def test_one_cause_is_told_once_however_many_tests_hit_it(suite):
    report = profiled("./runner", suite, "again=1400", *(f"distinct={n}" for n in range(700, 1600, 150)), "pairs=900")
    assert loops_of(report) == ["test_distinct", "test_pairs"]
    finding = report["findings"][0]
    assert finding["process"] == "./suite distinct=1450"
    assert [echo["process"].split()[1] for echo in finding["also_in"]] == ["again=1400", "distinct=1300", "distinct=1150"]
    assert len([line for line in records("p.aprof", "y") if line.startswith("y process")]) == 5


def test_a_healthy_suite_stores_no_parts(suite):
    report = profiled("--per=test_*", "./runner", suite, "sum=1000000", "requests=100000", "distinct=30")
    assert (report["findings"], report["leads"]) == ([], [])
    assert not re.search("(?m)^y (process|call)", Path("p.aprof").read_text())


def test_the_files_of_plain_valgrind_are_judged_one_by_one_and_merge_in_any_order(suite):
    Path("runs").mkdir()
    valgrind("--trace-children=yes", "--log-dir=runs", "./runner", suite, LONG, "distinct=700", "pairs=900")
    assert sorted(loops_of(aprof_json("report", "runs"))) == ["test_distinct", "test_pairs"]
    merged = aprof("merge", "-o", "-", *profiles("runs")).stdout
    assert merged == aprof("merge", "-o", "-", *reversed(profiles("runs"))).stdout
    Path("all.aprof").write_text(merged)
    assert aprof("merge", "-o", "-", "all.aprof").stdout == merged


@pytest.mark.parametrize("step, verdict", [(2, []), (3, ["loop"])])
def test_a_part_needs_half_a_million_instructions_of_growth(step, verdict):
    write_loop([5000] * 2, other=10**9, path="long.aprof")
    write_loop(climb(650, step), path="short.aprof", lines=(10, 30))
    assert loops_of(aprof_json("report", "long.aprof", "short.aprof")) == verdict


@pytest.mark.parametrize("name, action, per", [("test_*", "distinct=700", "test_distinct"), ("request", "region=700", "request"),
                                               ("test_distinct", "thread=700", "test_distinct")])
def test_per_judges_each_call_of_a_routine_or_region(suite, name, action, per):
    [finding] = profiled("--per", name, suite, LONG, action.replace("700", "5"), action)["findings"]
    assert (finding["per"], finding["per_call"], finding["location"]) == (per, 2, line_of("the loop"))
    assert finding["share"] > 0.9 and finding["run_share"] < 0.01
    assert finding["path"][-1]["routine"] == "test_distinct"
    assert aprof_json("check", "p.aprof", status=1)["findings"] == [finding]


def test_per_leaves_the_pooled_profile_as_it_is(suite):
    def pooled(*options):
        valgrind("--aprof-out-file=p.aprof", *options, suite, "distinct=700", "nest=5", "requests=999")
        return records("p.aprof", "rpjn")
    assert pooled("--per=test_*", "--per=handle", "--per=nest") == pooled()


def test_growth_from_one_call_to_the_next_is_still_found_with_per(suite):
    [finding] = profiled("--per=contains", suite, "distinct=2000")["findings"]
    assert (finding["caller"], finding["per"]) == ("test_distinct", None)


def test_memory_does_not_grow_with_a_million_calls(suite):
    def peak(calls):
        command = [APROF, "run", "-q", "--per=handle", suite, f"requests={calls}"]
        script = "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True); " \
                 "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
        return int(subprocess.check_output(["python3", "-c", script, *command]))
    assert peak(1000000) < peak(1000) + 500 * resource.getpagesize() // 1024
    assert row_of(aprof_json("report", "suite.aprof"), "handle")["calls"] == 1000


@pytest.mark.parametrize("option", ["--per", "--toggle-collect"])
def test_a_name_that_matches_nothing_is_reported_with_the_nearest(suite, option):
    [warning] = profiled(f"{option}=test_distinkt", "./runner", suite, "sum=5", "distinct=9")["warnings"]
    assert warning["kind"] == "unmatched" and "The nearest names are 'test_distinct'" in warning["text"]
    aprof("check", "p.aprof", status=1)
    assert "'test_distinct'" in valgrind(f"{option}=test_distinkt", suite, "distinct=9").stderr
    assert profiled(f"{option}=test_distinct", "./runner", suite, "sum=5", "distinct=9")["warnings"] == []


@pytest.mark.parametrize("old, new, cause", [
    (r"(?m)^y process \d+", "y process 1", "costs less than"), ("y process", "y proces", "begins with"),
    ('y r "contains"', 'y r "other"', "the whole lacks"), (r"(?s)y z end\n(?!.*y z end)", "", "cut short")])
def test_a_damaged_part_is_refused_with_its_line(suite, old, new, cause):
    profiled("./runner", suite, "distinct=700")
    Path("p.aprof").write_text(re.sub(old, new, Path("p.aprof").read_text()))
    assert re.search(rf"p.aprof:\d+: .*{cause}", aprof("report", "p.aprof", status=2).stderr)


def test_a_stored_profile_with_parts_keeps_its_findings():
    findings = aprof_json("report", SOURCE / "tests/data/v7-parts.aprof")["findings"]
    assert [(each["process"], each["per"]) for each in findings] == [("./suite pairs=900", None), ("./suite distinct=700", "test_distinct")]


def test_a_loop_with_two_backward_branches_is_no_nest():
    program = build("branches.c")
    assert profiled(program)["findings"] == []
    assert loops_of(profiled(program, "one branch")) == ["main"]


def test_a_second_loop_over_the_same_scan_is_told_once_but_gated_by_itself(suite):
    profiled("./runner", suite, "distinct=3000", output="old.aprof")
    assert loops_of(profiled("./runner", suite, "sum=900000000", "distinct=3000", "again=2800")) == ["test_distinct"]
    Path("bounds").write_text("accept test_distinct\n")
    aprof("check", "--bounds=bounds", "old.aprof")
    assert "test_again" in aprof("check", "--bounds=bounds", "p.aprof", status=1).stdout
    gate = aprof_json("diff", "--fail-on-growth", "old.aprof", "p.aprof", status=1)["gate"]
    assert [failure["name"] for failure in gate["failures"]] == ["test_again"]


@pytest.mark.parametrize("actions, call", [(["mixed=-900"] * 5 + ["mixed=800"], 6),
                                           (["append=-3000", "zero"] + ["append=300"] * 10 + ["append=-900"], 12)])
def test_costlier_calls_that_show_nothing_do_not_keep_out_one_that_does(suite, actions, call):
    findings = profiled("--per=test_*", suite, *actions)["findings"]
    assert [finding["per_call"] for finding in findings] == [call]


def test_the_threads_of_a_process_are_judged_together_whatever_their_files(suite):
    assert profiled("--single-log=no", suite, LONG, "thread=700")["findings"] == []
    [finding] = profiled("--single-log=no", "./runner", suite, LONG, "thread=700")["findings"]
    assert finding["process"] == "./suite thread=700"


def test_processes_with_one_command_line_are_named_once(suite):
    profiled("sh", "-c", f"{suite} {LONG}; for n in 700 800 900; do echo distinct=$n | {suite}; done")
    assert "It also shows in: ./suite." in " ".join(aprof("report", "p.aprof").stdout.split())
