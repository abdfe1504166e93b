# SPDX-License-Identifier: GPL-2.0-or-later
"""A change of class counts in aprof diff only where the measured costs bear it out."""
import math

import pytest
from support.profiles import write_profile, write_sweep
from support import aprof_json


def calls(cost, least, most, scatter=0):
    sizes = [round(least * (most / least)**(i / 19)) for i in range(20)]
    return {n: cost(n) * (1 + scatter * (-1)**i) for i, n in enumerate(sizes)}


def linear(n):
    return 1000 * n


def n_log_n(n):
    return 1000 * n * math.log2(n)


def quadratic(n):
    return 1000 * n + 10 * n * n


def change(old, new):
    """Of two curves whose classes do differ. The other direction must give the opposite."""
    pair = write_profile("old.aprof", {"f": old}), write_profile("new.aprof", {"f": new})
    [forth], [back] = (aprof_json("diff", *order)["rows"] for order in (pair, pair[::-1]))
    assert forth["old_growth"] and forth["new_growth"] and not set(forth["old_growth"]) & set(forth["new_growth"])
    assert back["growth_change"] == {"worse": "better", None: None}[forth["growth_change"]]
    return forth["growth_change"]


@pytest.mark.parametrize("cost", [n_log_n, quadratic])
@pytest.mark.parametrize("least, most", [(10, 1000), (300, 30000), (900, 9000), (5000, 50000)])
def test_a_real_worsening_is_seen_however_little_the_sizes_overlap(cost, least, most):
    assert change(calls(linear, 10, 1000), calls(cost, least, most)) == "worse"


@pytest.mark.parametrize("least", [10, 300, 900, 5000])
def test_one_curve_that_is_seen_at_other_sizes_is_no_change(least):
    def cost(n):
        return 1000 * n + n * n / 100
    assert change(calls(cost, 10, 1000, 0.005), calls(cost, least, 10**6)) is None


@pytest.mark.parametrize("logarithm, scatter, said", [
    (10, 0, "worse"), (9, 0, None),
    (15, 0.01, "worse"), (15, 0.02, None),
])
def test_the_ratio_must_rise_by_more_than_the_calls_scatter(logarithm, scatter, said):
    new = calls(lambda n: 1000 * n + logarithm * n * math.log2(n), 100, 10000)
    assert change(calls(linear, 100, 10000, scatter), new) == said


@pytest.mark.parametrize("fixed, said", [(1500, None), (3000, "worse")])
def test_the_ratio_must_still_rise_among_the_largest_sizes(fixed, said):
    new = calls(lambda n: 1000 * n + 2.6 * n * math.log2(n), 10, 100000)
    assert change(calls(lambda n: 1000 * n + fixed, 10, 100000), new) == said


@pytest.mark.parametrize("least, scatter, said", [(330, 0.011, "worse"), (340, 0.011, None), (340, 0.009, "worse")])
def test_where_few_sizes_are_shared_the_formulas_must_be_exact(least, scatter, said):
    assert change(calls(linear, 10, 1000, scatter), calls(quadratic, least, 30000)) == said


@pytest.mark.parametrize("factor, said", [(2.1, "worse"), (1.9, None)])
def test_and_the_costs_must_be_far_apart(factor, said):
    assert change(calls(linear, 10, 1024), calls(lambda n: factor * n_log_n(n) / 10, 2000, 20000)) == said


def test_the_gate_follows_the_measured_change_in_sweeps_too():
    def filling(n):  # a window of 100
        return n * n if n < 100 else 200 * n - 10000
    small = write_sweep("small", {"f": filling}, (10, 20, 40, 80))
    large = write_sweep("large", {"f": filling}, (1000, 2000, 4000, 8000))
    worse = write_sweep("worse", {"f": n_log_n}, (1000, 2000, 4000, 8000))
    assert [aprof_json("report", runs)["routines"][0]["workload_growth"] for runs in (large, small)] == [["n"], ["n^2"]]
    assert aprof_json("diff", large, small)["rows"][0]["growth_change"] is None
    [failure] = aprof_json("diff", "--fail-on-growth", large, worse, status=1)["gate"]["failures"]
    assert (failure["kind"], failure["name"]) == ("growth", "f")
