# SPDX-License-Identifier: GPL-2.0-or-later
"""Growth and predictions, on curves whose formula is known."""
import math
import random

import pytest
from support.profiles import BETWEEN_TWO_CLASSES, curve, write_profile, write_sweep
from support import aprof, aprof_json

FORMULAS = {
    "1": lambda n: 500, "log n": lambda n: 90 * math.log2(n) + 20, "n": lambda n: 7 * n + 300,
    "n log n": lambda n: 9 * n * math.log2(n) + 5 * n, "n^1.5": lambda n: 4 * n**1.5 + 100,
    "n^2": lambda n: 3 * n * n + 50 * n + 7, "n^3": lambda n: n**3 + 1000,
}


def judged(costs):
    return aprof_json("report", write_profile("p.aprof", {"f": costs}))["routines"][0]


@pytest.mark.parametrize("growth", FORMULAS)
def test_an_exact_curve_gets_its_class(growth):
    assert judged(curve(FORMULAS[growth]))["growth"] == [growth]


def test_the_fit_has_its_formula_coefficients_and_error():
    fit = judged(curve(FORMULAS["n^2"]))["fit"]
    assert fit["formula"] == "3 n^2 + 50 n + 7" and fit["error"] < 1e-9
    assert fit["coefficients"] == pytest.approx({"leading": 3, "linear": 50, "constant": 7})


def test_an_exponential_gets_its_base():
    row = judged(curve(lambda n: 20 * 1.6**n + 100, range(3, 25)))
    assert row["growth"] == ["exp"] and row["fit"]["coefficients"]["base"] == pytest.approx(1.6, abs=0.001)


def test_scatter_hardly_ever_hides_the_true_class():
    chance = random.Random(1)
    routines = {f"{growth}/{i}": curve(lambda n, formula=formula: formula(n) * chance.uniform(0.92, 1.08))
                for growth, formula in FORMULAS.items() for i in range(50)}
    rows = aprof_json("report", write_profile("p.aprof", routines))["routines"]
    assert sum(row["name"].split("/")[0] in row["growth"] for row in rows) >= 347


def test_one_dear_first_call_is_set_aside():
    assert judged({**curve(FORMULAS["n log n"]), 12: 50000})["growth"] == ["n log n"]


def test_classes_that_the_data_cannot_part_are_both_named():
    assert sorted(judged(BETWEEN_TWO_CLASSES)["growth"]) == ["n log n", "n^1.5"]


@pytest.mark.parametrize("costs, reason", [
    (curve(lambda n: n * n, [10, 100, 1000, 10000, 100000]), "too few sizes"),
    (curve(lambda n: n * n, range(100, 200, 5)), "too close together"),
    (curve(lambda n: n * n, [20, 25, 31, 38, 46, 60, 9000]), "too few large sizes"),
    (curve(lambda n: 10 ** (2 + n % 3)), "no class of growth"),
    (curve(lambda n: n**4.5 / 1000, range(10, 400, 10)), "no class of growth"),
])
def test_thin_evidence_gives_no_class_and_no_prediction_but_a_reason(costs, reason):
    row = judged(costs)
    assert row["growth"] == [] and reason in row["fit"]["reason"]
    declined = aprof("predict", "-r", "f", "--size=1000000", "p.aprof", status=2)
    assert reason in declined.stderr and not declined.stdout


def test_a_prediction_follows_the_formula_and_its_range_widens_with_distance():
    write_profile("p.aprof", {"f": curve(FORMULAS["n^2"])})
    near, far = aprof_json("predict", "-r", "f", "--size=2000,200000", "p.aprof")["rows"]
    assert (near["cost"], far["cost"]) == (12100007, 120010000007)
    assert 1 < near["high"] / near["cost"] < far["high"] / far["cost"] < 1.05
    assert "cost about 12,100,007 instructions" in aprof("predict", "-r", "f", "--size=2000", "p.aprof").stdout


def test_a_whole_run_is_predicted_with_the_small_routine_that_will_rule_it():
    write_sweep("runs", {"scan": lambda n: 90000 * n, "pairs": lambda n: n * n})
    whole = aprof_json("predict", "--workload=1000000", "runs")
    assert (whole["cost"], whole["growth"]) == (1090000000000, ["n^2"])
    assert aprof_json("predict", "--workload=1000000", "-r", "scan", "runs")["cost"] == 90000000000


@pytest.mark.parametrize("arguments, message", [
    ("--size=5", "give either --routine NAME with --size N"),
    ("--workload=5", "it takes profiles of 4 workloads"),
])
def test_a_prediction_that_cannot_be_made_says_why(arguments, message):
    write_profile("p.aprof", {"f": curve(lambda n: 2**n, range(3, 20))})
    assert message in aprof("predict", *arguments.split(), "p.aprof", status=2).stderr


@pytest.mark.parametrize("cost", [
    lambda n: max(1, 5000 * (n - 300)),  # starts late
    lambda n: 1000 * n * (3 if n > 1000 else 1),  # one jump
    lambda n: 100 * n * math.log2(n),
    lambda n: 1000 * n * n / (n + 900),  # a window that is filling up
])
def test_a_late_start_a_jump_a_logarithm_or_a_limit_is_no_finding_in_a_sweep(cost):
    assert aprof_json("report", write_sweep("runs", {"f": cost}))["findings"] == []


def test_a_sweep_finds_a_square_behind_a_heavy_linear_pass():
    [finding] = aprof_json("report", write_sweep("runs", {"f": lambda n: 6400 * n + n * n}))["findings"]
    assert (finding["growth"], finding["share"]) == (["n^2"], pytest.approx(0.2))


@pytest.mark.parametrize("costs, reason", [
    ({2: 13, 3: 13, 4: 12, 5: 12, 7: 12, 9: 12, 12: 15, 15: 20}, "changes too little"),  # mempcpy
    ({12: 41, 23: 160, 24: 157, 25: 164, 26: 171, 28: 175, 32: 235, 34: 322, 37: 235, 42: 462, 47: 384,
      51: 381, 96: 1691}, "too little to tell growth from chance"),  # malloc, in ls
])
def test_a_chance_bend_in_cheap_calls_gets_no_class(costs, reason):
    row = judged(costs)
    assert row["growth"] == [] and reason in row["fit"]["reason"]


def test_cheap_calls_that_follow_a_formula_exactly_keep_their_class():
    assert judged(curve(lambda n: 6 * n + 10, range(2, 14)))["growth"] == ["n"]


def test_classes_far_apart_are_never_named_together():
    costs = {250: 11960, 500: 25460, 1000: 52460, 2000: 120460}  # printing the numbers up to n
    [row] = aprof_json("report", write_sweep("runs", {"digits": costs.get}, costs))["routines"]
    assert row["workload_growth"] == [] and "very different classes" in row["workload_fit"]["reason"]


def scattered(cost, part, sizes):
    """Every other call costs this part more, and the others as much less."""
    return {n: cost(n) * (1 + part * (-1)**i) for i, n in enumerate(sizes)}


def spread(least, most, count=30):
    return [round(least * (most / least)**(i / (count - 1))) for i in range(count)]


def verdict(costs):
    row = judged(costs)
    return row["growth"] or row["fit"]["reason"]


SLIGHT = "its cost bends upwards, but too little to tell growth from chance"
ONE_POINT = "the best class rests on a single point"


@pytest.mark.parametrize("cost, largest, said", [
    (lambda n: 9 * n * math.log2(n), 1000, ["n log n"]),
    (lambda n: 4 * n**1.5, 600, ["n^1.5"]),
    (lambda n: 4 * n**1.5, 350, SLIGHT),
    (lambda n: 900 * math.log2(n), 30000, ["log n"]),
    (lambda n: 900 * math.log2(n), 2000, "its cost levels off, but too little to tell growth from chance"),
])
def test_a_curve_must_bend_by_more_than_its_calls_scatter(cost, largest, said):
    assert verdict(scattered(cost, 0.07, spread(100, largest))) == said


@pytest.mark.parametrize("linear, scatter, said", [(300, 0.02, ["n^2"]), (400, 0.02, SLIGHT), (400, 0, ["n^2"])])
def test_a_steep_term_must_rule_the_largest_call_unless_the_formula_is_exact(linear, scatter, said):
    assert verdict(scattered(lambda n: n * n + linear * n, scatter, spread(10, 400))) == said


@pytest.mark.parametrize("large, said", [([1000], ONE_POINT), ([1000, 1250], ONE_POINT), ([1000, 1400], ["n^2"])])
def test_a_class_must_survive_the_loss_of_any_size_with_its_close_neighbours(large, said):
    assert verdict(scattered(lambda n: 50 * n + n * n / 10, 0.02, [*spread(10, 150, 10), *large])) == said


def test_an_exact_formula_that_rests_on_its_last_point_gets_no_class():
    assert verdict({**{n: 5000 * n for n in spread(10, 400, 12)}, 1000: 6000000}) == ONE_POINT


def test_a_jump_in_the_last_of_four_runs_gets_no_class():
    costs = {100: 100000, 200: 200000, 400: 400000, 800: 1600000}
    [row] = aprof_json("report", write_sweep("runs", {"f": costs.get}, costs))["routines"]
    assert (row["workload_growth"], row["workload_fit"]["reason"]) == ([], ONE_POINT)


def test_a_balanced_tree_with_declared_sizes_grows_as_a_logarithm():
    assert verdict({n: 40 + 22 * n.bit_length() for n in range(1, 5000)}) == ["log n"]
