# SPDX-License-Identifier: GPL-2.0-or-later
"""Made-up profiles for the tests of charts, where each call's cost is known."""
from pathlib import Path

from support.made_up import quoted

KINDS = ["cost", "range", "total", "amortized", "ratio", "variance", "frequency", "origin"]
SIZES = [10, 20, 40, 80, 160, 320, 640, 1280]

# At each size, calls of n^2, 2 n^2 and 3 n^2, of which n, 2 n and 3 n are the routine's own.
SQUARES = {n: [(k * n * n, k * n) for k in (1, 2, 3)] for n in SIZES}

ODD_NAMES = [
    "`touch ran`", "$(touch ran)", "'; system 'touch ran", "''quoted''", "\"; system \"touch ran", "@macro a_b^c {/Symbol x}",
    "</script><img src=x onerror=alert(1)>", "<!--<script>", "two\nlines", "ends in \\", "%s%n &amp; #1 $1", "größe<日本>",
]


def tuple_record(number, size, calls, drms):
    """`calls` is pairs of cost and self cost. Of a call's input, a fifth is the kernel's and a tenth a thread's."""
    costs, own = zip(*calls)
    fields = [number, size, min(costs), max(costs), sum(costs), sum(c * c for c in costs), len(costs), sum(costs),
              sum(own), min(own), max(own), sum(c * c for c in own)]
    if drms:
        fields += [0, 0, len(calls) * (size // 5), len(calls) * (size // 10), len(calls) * (size // 10), 0]
    return "p " + " ".join(map(str, fields))


def write_calls(path, routines, version=7, metric="drms", workload=None, records=()):
    """`routines` maps each name to {size: calls}."""
    lines = [f"v {version}", "m instructions" if version == 7 else "m bb-count", f"i {metric}", "t 4",
             "a prog", "f prog", *([f"w {workload}"] if workload else [])]
    for number, (name, sizes) in enumerate(routines.items()):
        lines.append(f'r {quoted(name)} "prog" {number}')
        lines += [tuple_record(number, size, calls, metric == "drms") for size, calls in sizes.items()]
    Path(path).write_text("\n".join([*lines, *records, *["z end"] * (version == 7), ""]), encoding="utf-8")
    return path


def once(cost, sizes=SIZES):
    """One call of each size."""
    return {n: [(cost(n), cost(n))] for n in sizes}


THREE = {"square": SQUARES, "linear": once(lambda n: 9000 * n), "flat": once(lambda n: 4)}


def write_sweep(folder="sweep"):
    Path(folder).mkdir()
    for n in SIZES:
        write_calls(f"{folder}/{n}.aprof", {"f": {1: [(1000 * n * n, 1000 * n * n)]}, "g": {1: [(n, n)]}}, workload=n)
    return folder


def expected_series(kind):
    """The values that a chart of SQUARES shows at SIZES, for each of its series."""
    formulas = {
        "cost": [lambda n: 3 * n * n],
        "range": [lambda n: 3 * n * n, lambda n: 2 * n * n, lambda n: n * n],
        "total": [lambda n: 6 * n * n],
        "amortized": [lambda n: sum(6 * m * m for m in SIZES if m <= n) / (3 * (SIZES.index(n) + 1))],
        "ratio": [lambda n: 3],
        "variance": [lambda n: n * n * (2 / 3) ** 0.5],
        "frequency": [lambda n: 3],
        "origin": [lambda n: 0.7 * n, lambda n: 0.2 * n, lambda n: 0.1 * n],
    }
    return [[formula(n) for n in SIZES] for formula in formulas[kind]]
