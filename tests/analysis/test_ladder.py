# SPDX-License-Identifier: GPL-2.0-or-later
"""Which shapes aprof stretch sets aside, given made-up times in place of a clock."""
import math
import subprocess

import pytest
from support import BUILD

ACCEPTED, REFUSED, CRASHED, OUT_OF_TIME = range(4)
TIME_LIMIT = 0.08


def climb(seconds, limit=math.inf, beyond=REFUSED):
    """The power of n that is suspected, and whether there is a fault. Past `limit`, a run ends at once."""
    with subprocess.Popen(BUILD / "tests/analysis/climb", stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                          text=True, bufsize=1) as ladder:
        while not (line := ladder.stdout.readline()).startswith("verdict"):
            n = int(line)
            time = min(seconds(n), TIME_LIMIT)
            print(*((0, beyond) if n > limit else (time, OUT_OF_TIME if time == TIME_LIMIT else ACCEPTED)), file=ladder.stdin)
    return float(line.split()[1]), line.split()[2] == "1"


@pytest.mark.parametrize("at_first_size", [1e-4, 0.01, 50])
@pytest.mark.parametrize("power, suspicion", [(1, 0), (1.4, 0), (1.5, 1.5), (2, 2)])
def test_a_power_is_told_wherever_the_first_size_falls(at_first_size, power, suspicion):
    assert climb(lambda n: at_first_size * (n / 10000) ** power) == (suspicion, False)


@pytest.mark.parametrize("seconds", [lambda n: 1e-9 * 2 ** min(n, 99), lambda n: 1e-9 * math.factorial(min(n, 99))])
def test_what_passes_the_time_limit_is_found_at_small_sizes(seconds):
    suspicion, is_fault = climb(seconds)
    assert suspicion > 2 and not is_fault


def test_one_slow_run_is_timed_again():
    accidents = [0.03]
    assert climb(lambda n: n * 5e-7 + (accidents.pop() if accidents else 0)) == (0, False)


def test_a_limit_on_the_size_does_not_hide_growth_below_it():
    assert climb(lambda n: 1e-7 * n * n, limit=600) == (2, False)


def test_a_crash_is_a_fault_and_so_is_a_hang_with_no_rise_before_it():
    assert climb(lambda n: 0, limit=600, beyond=CRASHED) == (0, True)
    assert climb(lambda n: 0 if n < 600 else math.inf) == (0, True)
