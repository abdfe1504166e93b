# SPDX-License-Identifier: GPL-2.0-or-later
"""Sweeps in two parameters, and under a launcher."""
import math
import os
from pathlib import Path

import pytest
from support import TESTS, aprof, aprof_json, build, run, shell_script
from support.profiles import write_profile, write_sweep

GRID = "--param", "n=100,200,400,800", "--param=m=400,200,100,50", "--out-dir=runs"
POINTS = [(n, m) for n in (100, 200, 400, 800) for m in (2, 4, 8, 16) if n == 800 or m == 16] + [(100, 2), (400, 8)]


def write_grid(routines, points=POINTS, folder="runs"):
    Path(folder).mkdir()
    for n, m in points:
        write_profile(f"{folder}/{n}-{m}.aprof", {name: {1: cost(n, m)} for name, cost in routines.items()},
                      header=[f'y param "n" {n}', f'y param "m" {m}'])
    return folder


@pytest.mark.parametrize("how, growth, routine, findings", [("l", "n·m", "by_loops", []), ("i", "n + m", "by_index", []),
                                                            ("d", "n^2", "by_loops", ["n"])])
def test_a_product_a_sum_and_a_square_are_told_apart_and_predicted(how, growth, routine, findings):
    program = build("join.c", "-O1", "-static")
    report = aprof_json("sweep", *GRID, program, how, "{n}", "{m}")
    rows = {row["name"]: row["workload_growth"] for row in report["routines"]}
    assert (len(report["runs"]), report["workload_growth"], rows[routine], rows["load"]) == (9, [growth], [growth], ["n + m"])
    assert [finding["parameter"] for finding in report["findings"]] == findings
    assert f"The run grows as {growth}." in aprof("report", "runs").stdout and Path("runs/prog.n=800,m=50.aprof").exists()
    aprof("run", "-q", "-o", "large", program, how, 4000, 2000)
    real, guess = aprof_json("report", "large")["total_cost"], aprof_json("predict", "--workload", "m=2000, n=4000", "runs")
    assert guess["cost"] == pytest.approx(real, rel=0.005) and guess["low"] <= real <= guess["high"]
    assert guess["workload"] == {"n": 4000, "m": 2000}
    assert {row["name"] for row in aprof_json("points", "--kind=workload", "runs")["rows"]} == {
        "the whole run by n, at m = 400", "the whole run by m, at n = 800"}


@pytest.mark.parametrize("growth, cost", [
    ("n/m", lambda n, m: 9000 * n / m), ("n log n + m", lambda n, m: 90 * n * math.log2(n) + 20000 * m),
    ("n^2·m", lambda n, m: 7 * n * n * m), ("n^2 + n·m", lambda n, m: 5 * n * n + 200 * n * m), ("m", lambda n, m: 5000 * m),
    ("n^2 + n·m + m^2", lambda n, m: (n + 40 * m)**2), ("1", lambda n, m: 0), ("n + m", lambda n, m: 1000 * n + 50000 * m + 20000 * min(n / 100, m))])
def test_formulas(growth, cost):
    assert aprof_json("report", write_grid({"f": lambda n, m: 300000 + cost(n, m)}))["workload_growth"] == [growth]


def test_a_small_product_is_not_lost_in_the_total():
    write_grid({"read": lambda n, m: 9000 * n, "join": lambda n, m: 5 * n * m})
    assert aprof_json("predict", "--workload=n=80000,m=1600", "runs")["cost"] == pytest.approx(80000 * 17000, rel=0.001)


def test_the_gates_take_a_product_for_a_square():
    write_grid({"join": lambda n, m: 90 * n + 900 * m}, folder="sum")
    write_grid({"join": lambda n, m: 90 * n * m}, folder="product")
    assert "join grew as n with the workload, and now grows as n^2" in aprof("diff", "--fail-on-growth", "sum", "product", status=1).stdout
    aprof("diff", "--fail-on-growth", "product", "sum")
    Path("bounds").write_text("join <= n\n")
    assert [aprof_json("check", "--bounds=bounds", runs, status=None)["passed"] for runs in ("sum", "product")] == [True, False]


def test_a_cost_that_is_shared_among_ranks_is_predicted():
    guess = aprof_json("predict", "--workload=16", write_sweep("runs", {"f": lambda p: 3e6 + 24e6 / p}, (1, 2, 3, 4)))
    assert (guess["cost"], guess["growth"]) == (4500000, ["1/n"])


def test_too_few_values_give_no_formula_and_a_workload_needs_both_names():
    write_grid({"f": lambda n, m: 99 * n * m}, [(n, m) for n in (1, 2, 4, 8) for m in (1, 2)])
    assert "each parameter needs three values" in aprof("predict", "--workload=n=9,m=9", "runs", status=2).stderr
    assert "Nothing is judged along m" in aprof("report", "runs").stdout
    for workload, cause in ("9", "give each once"), ("n=9", "give each once"), ("n=9,n=8,m=1", "give each once"), ("n=9,k=9", "they have n and m"):
        assert cause in aprof("predict", f"--workload={workload}", "runs", status=2).stderr
    write_profile("runs/other.aprof", {"f": {1: 1}}, header=["w 5"])
    assert "different parameters" in aprof("report", "runs", status=2).stderr


def test_a_run_of_the_grid_that_fails_is_left_out_and_fails_the_gates(suite):
    report = aprof_json("sweep", "--sizes=1,2", "--param=m=1,2", "--param=k=7", "--out-dir=runs", "--prepare=test {n}{m}{k} != 127", suite, "sum={n}{m}")
    assert len(report["runs"]) == 3 and "The run at n=1,m=2 is left out" in report["left_out"][0]["reason"]
    aprof("check", "runs", status=1)


@pytest.mark.parametrize("words, cause", [
    ("--param=n", "a short name"), ("--param=file=1,2", "a short name"), ("--param=n=1,1", "twice"), ("--param=n=1,2 --sizes=3,4", "given twice"),
    ("--param=n=1,2 --param=m=1,2 --param=k=1,2", "at most two"), ("--param=n=1", "more than one value"), ("--param=n=0,1", "from 1 up"),
    ("--param=n=1,2 --param=m=1,2", "put {m} in"), ("--param=n=1,2 --shrink=x", "has one value"), ("--sizes=1 --launcher=nowhere", "the launcher nowhere"),
    ("--sizes=1 --launcher='", "--launcher takes a command")])
def test_bad_usage(words, cause):
    assert cause in aprof("sweep", *words.split(), "--", "true", "{n}", status=2).stderr


RANKS = 'count=$1; shift; for rank in $(seq 0 $((count - 1))); do SLURM_PROCID=$rank "$@" || exit; done'


def test_a_launcher_gives_the_sum_and_the_slowest_rank(suite):
    report = aprof_json("sweep", "--time", "--out-dir=runs", f"--launcher={shell_script('srun', RANKS)} {{p}}", "--param=p=1,3", "--",
                        "sh", "-c", f"exec {suite} sum=$((SLURM_PROCID % 2 * 900000 + 100000))")
    assert [(each["ranks"], each["slowest_rank"]["rank"], each["resident"]) for each in report["runs"]] == [(1, 0, None), (3, 1, None)]
    def cost(*options):
        return aprof_json("report", *options, "--routine=test_sum", "runs/sh.3.aprof")["routines"][0]["cost"]
    assert cost() / cost("--measure=slowest-rank") == pytest.approx(1.2, rel=0.001)
    assert sorted(os.listdir("runs")) == ["sh.1.aprof", "sh.3.aprof"]


def test_words_and_folders_pass_whole_through_a_launcher_that_uses_a_shell(monkeypatch):
    ssh = os.path.abspath(shell_script("ssh", 'shift; cd /; exec env -i PATH="$PATH" sh -c "$*"'))
    os.mkdir("it's here")
    monkeypatch.chdir("it's here")
    odd = "a b; $(x) 'c'\n"
    aprof("sweep", f"--launcher={ssh} host", "--sizes=7", "--", "sh", "-c", 'printf %s "$1" >seen{n}', "sh", odd)
    assert os.listdir() == ["seen7"] and Path("seen7").read_text() == odd


def test_a_rank_that_leaves_no_profile_is_said(suite):
    script = 'SLURM_PROCID=0 "$@"; SLURM_PROCID=1 PATH=/nowhere /bin/"$@"; true'
    [warning] = aprof_json("sweep", f"--launcher={shell_script('srun', script)}", "--sizes=9", suite, "sum={n}")["warnings"]
    assert (warning["text"], warning["fails_gates"]) == ("Rank 1 left no profile, so its work is missing.", True)


@pytest.mark.slow
def test_under_mpich_the_slowest_rank_is_the_one_that_works_most_and_not_one_that_waits():
    run("mpicc", "-g", "-O1", TESTS / "programs/ranks.c", "-o", "solver")
    report = aprof_json("sweep", "--launcher=mpirun -n {p}", "--param=p=1,2,3,4", "./solver")
    assert [(each["ranks"], each["slowest_rank"]["rank"]) for each in report["runs"]] == [(1, 0), (2, 1), (3, 2), (4, 3)]
    assert next(row["calls"] for row in report["routines"] if row["name"] == "share") == 1 + 3 + 6 + 10
    assert not [row for row in report["routines"] if "MPI_" in row["name"] and row["share"] > 0.001]
