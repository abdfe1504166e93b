# SPDX-License-Identifier: GPL-2.0-or-later
"""What the commands give, and say, for a run with --input-sizes=no."""
from pathlib import Path

import pytest
from support import SOURCE, aprof, aprof_json, build

TABLE = """#include <stdlib.h>
__attribute__((noipa)) long sum(const int *row, int n) { long s = 0; while (n--) s += row[n]; return s; }
int main(void)
{
    enum { N = 2000 };
    int *table = calloc(N * N, sizeof *table);
    long all = 0;
    for (int i = 0; i < N; i++)
        all += sum(table + i * N, N);
    return all != 0;
}
"""


def profiled(sizes, *words):
    aprof("run", "-q", "--input-sizes", sizes, "-o", f"{sizes}.aprof", "--", *words)
    return f"{sizes}.aprof"


@pytest.fixture
def both():
    program = build("inlined_pairs.c")
    return profiled("yes", program, 300), profiled("no", program, 300)


def test_the_report_says_what_is_missing_and_keeps_the_rest(both):
    sized, unsized = (aprof_json("report", path)["routines"] for path in both)
    kept = ["name", "cost", "self_cost", "calls", "location"]
    assert [[row[key] for key in kept] for row in sized] == [[row[key] for key in kept] for row in unsized]
    assert {row["max_size"] for row in unsized} == {None}
    assert aprof_json("report", "--by=line", both[0])["rows"] == aprof_json("report", "--by=line", both[1])["rows"]
    assert "It has no input sizes (--input-sizes=no)" in aprof("report", both[1]).stdout


@pytest.mark.parametrize("words", [["plot", "--routine=digest", "--kind=cost", "-o", "c.svg"],
                                   ["predict", "--routine=digest", "--size=1000"]], ids=["plot", "predict"])
def test_what_needs_sizes_says_how_to_get_them(both, words):
    assert "profile without --input-sizes=no" in aprof(*words, both[1], status=2).stderr


@pytest.mark.parametrize("order", [1, -1])
def test_a_baseline_with_sizes_compares_with_a_run_without(both, order):
    done = aprof("diff", "--fail-above=0.001%", *both[::order])
    assert "yes.aprof is compared without its input sizes" in done.stderr


def test_the_two_kinds_are_not_pooled(both):
    assert "no.aprof has no input sizes and yes.aprof has them" in aprof("merge", "-o", "m.aprof", *both, status=2).stderr


def test_one_run_finds_a_climb():
    program = build("inlined_pairs.c")
    found = [aprof_json("report", profiled(sizes, program, 1000))["findings"] for sizes in ("yes", "no")]
    assert [row["location"] for row in found[0]] == [row["location"] for row in found[1]] != []


def test_one_pass_over_a_square_table_is_only_a_lead():
    Path("table.c").write_text(TABLE)
    program = build(Path("table.c").resolve(), "-O1")
    sized, unsized = (aprof_json("report", profiled(sizes, program)) for sizes in ("yes", "no"))
    assert (sized["findings"], sized["leads"], unsized["findings"], len(unsized["leads"])) == ([], [], [], 1)
    assert "cannot be told from one pass over a square table" in aprof("report", "no.aprof").stdout


def test_a_sweep_gives_the_same_findings_and_prediction():
    program = build("inlined_pairs.c")
    results = []
    for sizes in ("yes", "no"):
        aprof("sweep", f"--input-sizes={sizes}", "--sizes=100,200,400,800", f"--out-dir={sizes}", "--", program, "{n}")
        findings = [(row["location"], row["growth"], row["share"]) for row in aprof_json("report", sizes)["findings"]]
        results.append((findings, aprof("predict", "--workload=5000", "--routine=host_1", sizes).stdout))
    assert results[0] == results[1] and results[0][0]


def test_a_script_keeps_the_cost_of_each_line():
    costs = []
    for sizes in ("yes", "no"):
        aprof("run", "-q", f"--input-sizes={sizes}", "--lang=lua", "-o", "p.aprof", "--", "lua5.4", "-e",
              "local t = {}\nfor i = 1, 3000 do\n  table.insert(t, 1, i)\nend")
        costs.append([row["location"] for row in aprof_json("report", "p.aprof")["findings"]])
    assert costs[0] == costs[1] != []


def test_a_size_that_the_program_declares_is_left_out_too():
    program = build(SOURCE / "aprof/tests/requests.c")
    assert {line.split()[2] for line in Path(profiled("no", program)).read_text().splitlines() if line[:2] == "p "} == {"0"}


def test_a_gate_on_growth_says_what_it_cannot_see(both):
    for words in ["check", both[1]], ["diff", "--fail-on-growth", *both]:
        assert "no.aprof is judged without input sizes" in aprof(*words, status=None).stderr
    assert aprof("check", both[0], status=None).stderr == ""
