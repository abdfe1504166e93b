# SPDX-License-Identifier: GPL-2.0-or-later
"""What a finding blames, what is only a lead, and how the gates treat both."""
import re
from pathlib import Path

import pytest
from binned import climb, write_loop
from generated import profile_of
from support import TESTS, aprof, aprof_json, build, marked_line
from support.profiles import write_sweep

SOURCE = TESTS / "analysis/accuracy/causes.c"
each_level = pytest.mark.parametrize("level", ["-O0", "-O2"])


def line_of(mark):
    return f"causes.c:{marked_line(SOURCE, mark)}"


def profile(workload, size, level="-O2", name="p.aprof"):
    aprof("run", "-q", "-o", name, "--", build(SOURCE, level, "-lm"), workload, size)
    return name


def gate_failures(old, new):
    return [each["name"] for each in aprof_json("diff", "--fail-on-growth", old, new, status=None)["gate"]["failures"]]


@each_level
@pytest.mark.parametrize("workload, size, scan, landing", [
    ("serve", 2000, "position_command", "position_command"),  # through a dispatcher
    ("running_median", 600, "median", "msort|qsort|libc"),  # not the C library, nor its comparator
    ("grow_by_one", 6000, "append", "mem(cpy|move|set)|libc"),  # not the allocator's wrapper
])
def test_one_finding_names_the_loop_and_the_scan(workload, size, scan, landing, level):
    report = aprof_json("report", profile(workload, size, level))
    [finding] = report["findings"] + report["leads"]
    assert (finding["caller"], finding["location"]) == (workload, line_of(f"guilty: {workload}"))
    assert (finding["routine"], finding["scan_location"]) == (scan, line_of(f"scan: {workload}"))
    assert re.search(landing, finding["lands_in"]) and finding["doubt"] is None


@pytest.mark.parametrize("command", [("run", "-o", "runs"), ("sweep", "--sizes=500,1000,2000,4000", "--out-dir=runs")],
                         ids=lambda command: command[0])
def test_a_cost_that_takes_many_paths_is_one_whole_finding(command):
    aprof(*command, "--", build(SOURCE, "-lm"), "many_handlers", "{n}" if "sweep" in command else 4000)
    [finding] = aprof_json("report", "runs")["findings"]
    assert (finding["location"], finding["routine"]) == (line_of("guilty: many_handlers"), "position_command")
    assert finding["share"] > 0.95


@each_level
@pytest.mark.parametrize("workload, size, growth", [
    ("bubble_passes", 1000, "n^2"), ("three_loops", 150, "n^3"), ("shift_down", 8000, "n^2")])
def test_a_run_that_is_all_one_bug_has_its_class_and_its_whole_share(workload, size, growth, level):
    [finding] = aprof_json("report", profile(workload, size, level))["findings"]
    assert finding["growth"] == [growth] and finding["share"] > 0.85


def test_a_prediction_of_block_copies_holds_though_their_price_changes():
    aprof("sweep", "--sizes=1000,2000,4000,8000", "--out-dir=runs", "--", build(SOURCE, "-lm"), "shift_down", "{n}")
    prediction = aprof_json("predict", "--workload=40000", "runs")
    assert prediction["growth"] == ["n^2"]
    assert prediction["low"] < aprof_json("report", profile("shift_down", 40000))["total_cost"] < prediction["high"]


def test_a_sweep_names_the_same_two_ends():
    [finding] = aprof_json("sweep", "--sizes=100,200,400,800", "--", build(SOURCE, "-lm"), "serve", "{n}")["findings"]
    assert (finding["location"], finding["scan_location"]) == (line_of("guilty: serve"), line_of("scan: serve"))


@each_level
@pytest.mark.parametrize("workload, size, doubt", [
    ("file_read_for_each_item", 500, "rereading"), ("lines_read_for_each_item", 300, "rereading"),
    ("few_long_executions", 25, "brief")])
def test_what_one_run_cannot_settle_is_a_lead(workload, size, doubt, level):
    report = aprof_json("report", profile(workload, size, level))
    assert report["findings"] == []
    assert [(lead["location"], lead["doubt"]) for lead in report["leads"]] == [(line_of(f"guilty: {workload}"), doubt)]


@each_level
@pytest.mark.parametrize("workload, size", [
    ("declared_sizes_of_trees", 50000), ("tree_of_sorted_keys", 200000), ("file_read_once_in_parts", 512),
    ("records_by_length", 400)])
def test_what_only_looks_like_growth_is_not_even_a_lead(workload, size, level):
    report = aprof_json("report", profile(workload, size, level))
    assert (report["findings"], report["leads"]) == ([], [])


@pytest.mark.parametrize("sizes, tier", [("2000,4000,8000,16000", "leads"), ("1000,2000,4000,8000,16000,32000", "findings")])
def test_a_weak_hash_is_a_lead_until_a_wide_range_bears_it_out(sizes, tier):
    report = aprof_json("sweep", f"--sizes={sizes}", "--", build(SOURCE, "-lm"), "weak_hash", "{n}")
    assert report["findings"] + report["leads"] == report[tier]
    assert [(each["routine"], each["growth"]) for each in report[tier]] == [("weak_hash", ["n^1.5"])]


@pytest.mark.parametrize("steep, workloads, growth, takeover", [
    (lambda n: 20 * n * n, (100, 200, 400, 800), "n^2", 40_000),
    (lambda n: n**3 / 20, (100, 200, 400, 800), "n^3", 4000),
    (lambda n: 2**n, (12, 14, 16, 18), "exp", 24),
])
def test_a_sweep_says_when_a_small_part_will_take_over(steep, workloads, growth, takeover):
    runs = write_sweep("runs", {"steep": steep, "rest": lambda n: 800_000 * n}, workloads)
    [finding] = aprof_json("report", runs)["findings"]
    assert (finding["growth"], finding["takeover"]) == ([growth], pytest.approx(takeover, rel=0.01))
    assert finding["share"] == pytest.approx(1 / (1 + 800_000 * workloads[-1] / steep(workloads[-1])))
    assert "It will overtake the rest of the run at a workload of about" in finding["text"]


def test_a_fixed_cost_has_no_part_in_a_sweeps_share():
    [finding] = aprof_json("report", write_sweep("runs", {"f": lambda n: 9 * 1600**2 + n * n}))["findings"]
    assert finding["share"] == pytest.approx(0.1)


def test_nor_in_an_exponentials():
    wobbling = {100: 7438094, 200: 7438095, 400: 7438590, 800: 7498677}  # a line of Python's start-up, under four hash seeds
    report = aprof_json("report", write_sweep("noise", {"f": wobbling.get, "rest": lambda n: 500000 * n}, wobbling))
    assert report["findings"] + report["leads"] == []
    [finding] = aprof_json("report", write_sweep("runs", {"f": lambda n: 9 * 2**18 + 2**n}, (12, 14, 16, 18)))["findings"]
    assert (finding["growth"], finding["share"]) == (["exp"], pytest.approx(0.1))
    assert "doubles each time the workload grows by 1." in finding["text"]


def test_the_text_shows_three_leads_and_the_sweep_that_would_settle_them():
    write_loop(*(climb(100 + site, 1000) for site in range(5)), lines=(10, 20, 30, 40, 50))
    text = aprof("report", "p.aprof").stdout
    assert re.findall(r"(?m)^  a\.c:(\d+), in loop: perhaps quadratic", text) == ["50", "40", "30"]
    assert "--format=json has 2 more." in text and "aprof sweep --sizes=1000,2000,4000,8000,16000 --" in text
    leads = aprof_json("report", "p.aprof")["leads"]
    [finding] = aprof_json("report", write_loop(climb(1000)))["findings"]
    assert [lead.keys() for lead in leads] == [finding.keys()] * 5


def outcomes(*arguments, status):
    return [row["outcome"] for row in aprof_json("check", *arguments, status=status)["rows"]]


def test_a_lead_fails_a_check_only_on_request():
    write_loop(climb(100, 1000))
    assert outcomes("p.aprof", status=0) == []
    assert outcomes("--leads", "p.aprof", status=1) == ["lead"]
    assert "FAIL the lead in loop at a.c:10. To live with it, add `accept loop with scan" in aprof("check", "--leads", "p.aprof", status=1).stdout
    Path("bounds").write_text("accept scan\n")
    assert outcomes("--leads", "--bounds=bounds", "p.aprof", status=0) == ["accepted"]
    assert outcomes("--bounds=bounds", "p.aprof", status=0) == []
    assert gate_failures(write_loop([300] * 100, path="old.aprof"), "p.aprof") == []


@pytest.mark.parametrize("share, options, said", [
    (0.2, [], ["finding"]), (0.2, ["--min-share=19%"], ["finding"]), (0.2, ["--min-share=21%"], ["small"]),
    (0.02, [], []), (0.02, ["--min-share=1%"], ["finding"]), (0.02, ["--min-share=3"], []),
])
def test_min_share_sets_the_share_at_which_a_finding_fails(share, options, said):
    costs = climb(1000)
    write_loop(costs, other=round(sum(costs) * (1 / share - 1)))
    assert outcomes(*options, "p.aprof", status=int(said == ["finding"])) == said


def test_an_accept_may_name_the_library_routine_where_the_cost_lands():
    [finding] = aprof_json("report", profile("grow_by_one", 6000))["findings"]
    Path("bounds").write_text(f"accept {finding['lands_in']}\n")
    assert outcomes("--bounds=bounds", "p.aprof", status=0) == ["accepted"]


def test_a_second_loop_around_the_same_routine_fails_the_gate():
    one, two = (profile(workload, 20000, name=workload) for workload in ("one_strlen_loop", "two_strlen_loops"))
    assert gate_failures(one, two) == ["digits_in"]
    assert gate_failures(two, one) == gate_failures(two, two) == []


@pytest.mark.parametrize("command", ["run -o {} -- {} 8000", "sweep --sizes=1000,2000,4000,8000 --out-dir={} -- {} {{n}}"])
def test_so_does_a_second_loop_on_the_next_line(command):
    loop = "for (size_t i = 0; i < strlen(text); i++) text[i] ^= 1;\n"
    for count in 1, 2:
        Path("a.c").write_text("#include <stdlib.h>\n#include <string.h>\nchar text[9001];\n"
                               f"int main(int c, char **v) {{\nmemset(text, 'x', atoi(v[1]));\n{loop * count}}}\n")
        aprof(*command.format(count, build(Path("a.c").resolve())).split())
    assert gate_failures("1", "2") == ["main"]


@pytest.mark.parametrize("inlined", [("scan",), ("loop",)], ids="+".join)
def test_a_known_finding_passes_the_gate_when_the_compiler_moves_it(inlined):
    apart, moved = profile_of("rising", name="apart.aprof"), profile_of("rising", inlined=inlined)
    assert gate_failures(apart, moved) == gate_failures(moved, apart) == []


def test_a_finding_whose_cost_was_there_before_is_no_worsening():
    costs = climb(1000)
    below, above = (write_loop(costs, other=times * sum(costs), path=f"{times}.aprof") for times in (20, 18))
    assert [len(aprof_json("report", each)["findings"]) for each in (below, above)] == [0, 1]
    assert gate_failures(below, above) == []
    assert gate_failures(write_loop(climb(500), other=18 * sum(costs)), above) == ["loop"]
