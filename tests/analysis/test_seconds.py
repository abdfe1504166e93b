# SPDX-License-Identifier: GPL-2.0-or-later
"""Predictions of native time, on made-up timings; and that sweep --time keeps real ones."""
from pathlib import Path

import pytest
from support import aprof, aprof_json
from support.measures import swept, write_runs

START = 0.001


def linear(n):
    return 100000 * n


def predicted(*options, workload=64000):
    return aprof_json("predict", f"--workload={workload}", *options, "runs")


def test_seconds_follow_the_instructions_and_say_when_they_pass_a_second_a_minute_and_an_hour():
    write_runs(lambda n: 10 * n * n, seconds=lambda n: START + 1e-8 * n * n)
    result = predicted()
    assert (result["seconds"], result["time_trend"]) == (pytest.approx(40.96, rel=0.001), "follows")
    assert 30 < result["seconds_low"] < result["seconds"] < result["seconds_high"] < 70
    assert result["passes"] == pytest.approx({"second": 9995, "minute": 77460, "hour": 600000}, rel=0.005)
    assert "That takes about 41 s" in aprof("predict", "--workload=64000", "runs").stdout
    assert aprof_json("report", "runs")["findings"][0]["seconds"] == pytest.approx(0.64, rel=0.02)
    assert predicted(workload=4000)["seconds"] == pytest.approx(0.161)


@pytest.mark.parametrize("trend, runs, real", [
    ("outgrows", {"seconds": lambda n: 1e-6 * n**1.4}, 1e-6 * 64000**1.4),
    ("waits", {"seconds": lambda n: 1e-8 * n * n, "processor": 0.1}, 40.96),
    ("kernel", {"seconds": lambda n: 1e-5 * n + 5e-9 * n * n, "io": lambda n: 10 * n * n}, 21.12),
    ("too-short", {"seconds": lambda n: START}, None)])
def test_time_that_outgrows_the_instructions_is_said_and_covered(trend, runs, real):
    write_runs(linear if real else lambda n: 10 * n, **runs)
    result = predicted()
    assert result["time_trend"] == trend and result["seconds_low"] <= (real or START) <= result["seconds_high"]
    assert trend not in ("waits", "kernel") or result["seconds"] == pytest.approx(real, rel=0.25)
    assert "range is wide" in aprof("predict", "--workload=64000", "runs").stdout


def test_a_program_that_only_waits_is_predicted_by_its_workload():
    write_runs(lambda n: 200000, seconds=lambda n: START + n / 10000, processor=0.01)
    assert (predicted()["seconds"], predicted()["time_trend"]) == (pytest.approx(6.4, rel=0.01), "waits")


def test_a_routine_gets_no_share_of_time_that_is_not_spent_on_instructions():
    write_runs(linear, seconds=lambda n: n / 1000, processor=0.01)
    assert "seconds" in predicted() and "not spent on its instructions" in predicted("--routine=f")["no_seconds"]


def test_io_that_is_still_too_cheap_to_show_in_the_time_counts_later():
    write_runs(linear, seconds=lambda n: 1e-4 * n, io=lambda n: n * n)
    assert (predicted()["time_trend"], predicted(workload=10**8)["time_trend"]) == ("follows", "kernel")


def test_a_constant_program_never_passes_a_second():
    write_runs(lambda n: 200000, seconds=lambda n: START + n / 10**8)
    assert set(predicted()["passes"].values()) == {None}


def test_more_threads_are_not_priced_by_their_instructions():
    write_runs(lambda p: 10**9 + 1000 * p, workloads=(1, 2, 4, 8), seconds=lambda p: 1 / p)
    result = predicted(workload=16)
    assert result["time_trend"] == "apart" and result["seconds_low"] <= 1 / 16 <= result["seconds_high"]


def test_there_are_no_seconds_without_timings_or_in_another_measure():
    write_runs(linear, seconds=lambda n: n / 1000, io=linear)
    assert "seconds" not in predicted("--measure=io")
    Path("runs/1000.aprof").write_text(Path("runs/1000.aprof").read_text().replace("y native", "c"))
    assert "seconds" not in predicted()


def test_a_sweep_keeps_each_sizes_time_and_resident_memory(usage):
    runs = swept("--time", usage, "nap={n}0", "doubling={n}", sizes="1000,2000,4000,8000")["runs"]
    assert all(run["workload"] / 100000 <= run["seconds_low"] <= run["seconds"] <= run["seconds_high"] for run in runs)
    assert all(run["resident"] >= 800 * run["workload"] for run in runs)
    assert aprof_json("report", "runs")["runs"] == runs and "seconds" in predicted()


def test_a_run_that_fails_only_natively_has_no_time():
    done = aprof("sweep", "--time", "--format=json", "--sizes=1", "--", "sh", "-c", 'test -n "$VALGRIND_LIB" # {n}')
    assert "natively, has no time: it exited with status 1" in done.stderr and '"seconds"' not in done.stdout
