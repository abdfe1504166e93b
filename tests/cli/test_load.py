# SPDX-License-Identifier: GPL-2.0-or-later
"""Each file is read once, and pooling a sweep in memory gives what pooling its files does."""
import os
import threading
from pathlib import Path

import pytest
from support import TESTS, aprof, aprof_json
from support.made_up import Routine, write

SWEEP_ONLY = ("workload_growth", "workload_fit", "workload_self_growth")


def sweep_of(*names):
    for number, name in enumerate(names, 1):
        lines = [line for line in (TESTS / "data" / name).read_text().splitlines() if not line.startswith("w ")]
        Path(f"{number}.aprof").write_text("\n".join([lines[0], f"w {100 * number}", *lines[1:], ""]))
    return [f"{number}.aprof" for number in range(1, len(names) + 1)]


@pytest.mark.parametrize("name", ["v7-drms.aprof", "v7-contexts.aprof"])
def test_a_sweep_pools_to_the_same_routines_as_its_merged_files(name):
    files = sweep_of(name, name, name)
    aprof("merge", "-o", "merged", *files)
    routines = aprof_json("report", "merged")["routines"]
    assert len(routines) > 2
    for routine in routines:
        [swept], [merged] = (aprof_json("report", "-r", routine["name"], *paths)["routines"] for paths in (files, ["merged"]))
        assert {key: value for key, value in swept.items() if key not in SWEEP_ONLY} == merged


def test_a_sweep_can_come_through_pipes_which_cannot_be_read_twice():
    def feed(n):
        Path(f"pipe{n}").write_text(Path(write(f"{n}.txt", Routine("f", n * n), workload=n)).read_text())

    sizes = [100, 200, 400, 800]
    for n in sizes:
        os.mkfifo(f"pipe{n}")
        threading.Thread(target=feed, args=[n], daemon=True).start()
    report = aprof_json("report", *(f"pipe{n}" for n in sizes))
    assert report["runs"] == [{"workload": n, "total_cost": n * n} for n in sizes]


def test_runs_without_a_workload_join_the_pool_but_not_the_sweep():
    files = [write(f"{n}.aprof", Routine("f", n + 1), workload=n) for n in (0, 10, 20)]
    report = aprof_json("report", *files)
    assert (report["total_cost"], [run["workload"] for run in report["runs"]]) == (33, [10, 20])
    report = aprof_json("report", *files[:2])
    assert (report["total_cost"], report["workload"], "runs" in report) == (12, None, False)


def test_workloads_that_measure_different_things_are_refused():
    files = write("a.aprof", Routine("f", 1), workload=1), write("b.aprof", Routine("f", 1), workload=2, resolution=8)
    assert "a.aprof and b.aprof have different memory resolutions" in aprof("report", *files, status=2).stderr


def test_workloads_whose_costs_pass_64_bits_together_are_refused():
    files = [write(f"{n}.aprof", Routine("f", 2**63), workload=n) for n in (1, 2)]
    assert "2.aprof:12: the calls or costs so far add up to more than" in aprof("report", *files, status=2).stderr
