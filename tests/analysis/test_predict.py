# SPDX-License-Identifier: GPL-2.0-or-later
"""Predictions of whole runs, from sweeps whose marginal costs are known."""
import itertools
import math

import pytest
from support.profiles import curve, write_profile, write_sweep
from support import aprof, aprof_json

DOUBLING = 100, 200, 400, 800
NARROW = 8, 10, 12, 14
FAR = 10**9  # where any steep part that was believed rules the run


def stepping(*marginals, workloads=DOUBLING, first=100000):
    """The cost that has these marginal costs between the workloads."""
    steps = (marginal * (b - a) for marginal, (a, b) in zip(marginals, itertools.pairwise(workloads)))
    return dict(zip(workloads, itertools.accumulate(steps, initial=first))).get


def of_power(power, first=1000, rise=1000):
    return stepping(first, first + rise, first + rise + rise * 2**(power - 1))


def sweep(cost, beside=0, workloads=DOUBLING):
    return write_sweep("runs", {"f": cost, "scan": lambda n: 10**6 + beside * n}, workloads)


def predicted(runs, workload, *options):
    return aprof_json("predict", f"--workload={workload}", *options, runs)


def figures(prediction):
    return prediction["low"], prediction["cost"], prediction["high"]


def is_steep(runs, workload=FAR):
    return predicted(runs, workload)["growth"][0] in ("n^1.5", "n^2", "n^3", "exp")


@pytest.mark.parametrize("cost, workloads, workload, growth", [
    (lambda n: 400 * n * math.log2(n), DOUBLING, 80000, "n log n"),
    (lambda n: 40 * n**1.5, DOUBLING, 80000, "n^1.5"),
    (lambda n: n * n + 90000 * n, DOUBLING, 800000, "n^2"),
    (lambda n: n * n, (1000, 1100, 1200, 1300), 80000, "n^2"),
    (lambda n: n * n, range(100, 2001, 100), 80000, "n^2"),
    (lambda n: n**3, (5, 10, 20, 40), 4000, "n^3"),
    (lambda n: 20 * 2**n, NARROW, 40, "exp"),
    (lambda n: 20 * 2**n, (2, 4, 8, 16), 40, "exp"),
])
def test_a_formula_hidden_in_a_run_is_followed_far(cost, workloads, workload, growth):
    prediction = predicted(sweep(cost, 3000, workloads), workload)
    assert prediction["cost"] == pytest.approx(10**6 + 3000 * workload + cost(workload), rel=1e-4)
    assert prediction["growth"] == [growth] and prediction["high"] / prediction["low"] < 1.07


def test_a_square_whose_items_cost_wobbles_is_a_square():
    runs = sweep(stepping(94000, 147000, 338000))  # a list of numbers as texts, searched for each
    prediction = predicted(runs, 8000)
    assert prediction["growth"] == ["n^2"] and prediction["low"] < 280 * 8000**2 < prediction["high"]
    assert [finding["growth"] for finding in aprof_json("report", runs)["findings"]] == [["n^2"]]
    assert aprof_json("report", write_sweep("jump", {"f": stepping(94000, 125000, 338000)}, DOUBLING))["findings"] == []


def test_a_routine_that_starts_in_the_last_run_is_no_exponential():
    prediction = predicted(sweep(stepping(0, 0, 1000, first=1), 8000), 8000)  # gzip's window slides
    assert (prediction["cost"], prediction["growth"]) == (65400001, ["n"])


@pytest.mark.parametrize("marginals, expected", [
    ((16000, 14000, 12250), (62587699, 71975854, 113390000)),  # a vocabulary fills: the fall goes on
    ((6000, 9000, 6000), (42695652, 49100000, 81305000)),  # one jump
    ((1000, 1010, 1029), (8019478, 9590533, 11029114)),  # a slow rise goes on
    ((1000, 1010, 1031), (7901217, 9086400, 11091157)),  # but not one that has just set in
    ((100, 1000, 1800), (13034782, 18266610, 35063891)),  # nor any faster than n log n
])
def test_the_marginal_cost_is_carried_on(marginals, expected):
    assert figures(predicted(sweep(stepping(*marginals)), 8000)) == expected


@pytest.mark.parametrize("last, width", [(10000.1, 1.01**2), (10000.3, 1.15**2)])
def test_runs_that_keep_to_no_exact_formula_get_room_to_drift(last, width):
    low, _, high = figures(predicted(sweep(stepping(10000, 10000, last)), 8000))
    assert high / low == pytest.approx(width, abs=0.001)


def test_distance_widens_the_range_and_never_declines():
    runs = sweep(stepping(1000, 1100, 1050))
    widths = [row["high"] / row["low"] for row in predicted(runs, f"800,8000,{10**9},{10**18}")["rows"]]
    assert widths[0] == 1 and widths == sorted(set(widths))


@pytest.mark.parametrize("workload, cost", [(10, 1000), (100, 100000), (300, 900000)])
def test_a_workload_below_or_among_the_runs_is_predicted_too(workload, cost):
    assert predicted(sweep(lambda n: 10 * n * n), workload, "--routine=f")["cost"] == cost


def test_a_cost_below_the_first_run_stays_above_zero():
    runs = sweep(lambda n: 100 * n * math.log2(n))
    assert predicted(runs, 10, "--routine=f")["cost"] == 4170


@pytest.mark.parametrize("cost, beside, believed", [
    (of_power(1.26), 0, True), (of_power(1.24), 0, False),  # or all but n log n
    (of_power(3.49), 10**5, True), (of_power(3.51), 10**5, False),  # or a late start
    (of_power(2.04), 10**7, True), (of_power(2.06), 10**7, False),  # a small part must be close
    (of_power(2.009, 10000), 10**7, True), (of_power(2.011, 10000), 10**7, False),  # a slight rise, closer
    (of_power(2.3, 9900), 0, True), (of_power(2.3, 10100), 0, False),  # a loose one must rise by a tenth
    (of_power(2.3), 240000, True), (of_power(2.3), 245000, False),  # and matter to the run
    (of_power(2, 1, 1.3), 1000, True), (of_power(2, 1, 1.2), 1000, False),  # a few branches
])
def test_a_power_is_believed_only_where_chance_would_not_give_it(cost, beside, believed):
    assert is_steep(sweep(cost, beside)) == believed


@pytest.mark.parametrize("factor, gap, beside, believed", [
    (4, 0.019, 10**7, True), (4, 0.021, 10**7, False),  # a small part must keep its rate
    (4, 0.19, 10**5, True), (4, 0.21, 10**5, False),  # and a large one nearly
    (5, 0.05, 10**5, True), (4, 0.05, 10**5, False),  # if it is steep enough
])
def test_so_is_an_exponential(factor, gap, beside, believed):
    cost = stepping(1000, 1000 * factor, 1000 * factor**(2 + gap), workloads=(2, 4, 6, 8), first=1000)
    assert is_steep(sweep(cost, beside, (2, 4, 6, 8)), 1000) == believed


@pytest.mark.parametrize("fixed, gap, believed", [(40000, 0.01, True), (44000, 0.01, False), (10**6, 0.0009, True), (10**6, 0.0011, False)])
def test_a_small_exponential_must_double_its_routines_cost_or_be_exact(fixed, gap, believed):
    cost = stepping(1000, 4000, 1000 * 4**(2 + gap), workloads=(2, 4, 6, 8), first=fixed)
    assert is_steep(sweep(cost, 10**7, (2, 4, 6, 8)), 1000) == believed


@pytest.mark.parametrize("cost, workloads, workload", [
    (lambda n: 1000 * n * n / (n + 9000) + 100 * n * math.log2(n), DOUBLING, 3200),
    (lambda n: n * n * math.log2(n), DOUBLING, 8000),
    (lambda n: n**3 + 180 * n * n, (10, 20, 40, 80), 800),
    (lambda n: n * 2**n, NARROW, 30),
    (lambda n: 30 * math.factorial(n), (5, 6, 7, 8), 12),
])
def test_the_range_covers_growth_between_the_classes(cost, workloads, workload):
    low, _, high = figures(predicted(sweep(cost, 0, workloads), workload, "--routine=f"))
    assert low < cost(workload) < high


@pytest.mark.parametrize("last, square, fixed, declined", [
    (2010, 0, 10**7, True), (1990, 0, 10**7, False),  # the marginal cost doubles
    (2010, 1.6, 10**7, True), (2010, 1.8, 10**7, False),  # by a quarter of the run's
    (2010, 0, 3.8e7, True), (2010, 0, 4e7, False),  # which is a hundredth of its cost
])
def test_a_leap_at_the_largest_workload_is_declined_if_it_matters(last, square, fixed, declined):
    runs = write_sweep("runs", {"f": stepping(1000, 1000, last), "g": lambda n: fixed + square * n * n}, DOUBLING)
    assert ("its cost leaps" in aprof("predict", "--workload=8000", runs, status=2 * declined).stderr) == declined


def test_runs_that_fit_no_class_are_declined_at_any_distance():
    runs = sweep(stepping(90000, -40000, 30000))
    for workload in 300, 801, FAR:
        assert "no class of growth" in aprof("predict", f"--workload={workload}", runs, status=2).stderr


def test_a_far_exponential_stops_at_a_number():
    write_profile("p.aprof", {"f": curve(lambda n: 2**n, range(3, 20))})
    near, far = aprof_json("predict", "-r", "f", "--size=100,1000000", "p.aprof")["rows"]
    assert near["cost"] == pytest.approx(2**100, rel=0.01)
    assert figures(far) == (1e300, 1e300, 1e300)
    assert "to cost more than 1e+300 instructions: it would never end." in aprof(
        "predict", "-r", "f", "--size=1000000", "p.aprof").stdout


def test_a_range_that_reaches_that_number_is_left_open():
    runs = sweep(lambda n: n * 2**n, 0, NARROW)
    assert figures(predicted(runs, FAR)) == (1e300, 1e300, 1e300)
    assert aprof("predict", "--workload=850", runs).stdout.splitlines()[0].endswith("e+264 or more).")
