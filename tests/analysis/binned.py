# SPDX-License-Identifier: GPL-2.0-or-later
"""A naive model of the bins, and made-up profiles in which `loop` calls `scan` at given costs."""
import itertools
import math
from pathlib import Path


def bin_of(cost):
    return (cost * cost).bit_length() - 17


def bins_of(costs):
    """{bin: [count, cost, streak squares, longest streak, early, late]}, as docs/format.md has them."""
    long = [(bin_of(cost), cost) for cost in costs if cost >= 256]
    bins = {}
    for number in sorted({number for number, _ in long}):
        pair = [each for each, _ in long if each in (number, number + 1)]
        streaks = [len(list(group)) for each, group in itertools.groupby(pair) if each == number]
        uses_of_next = [at for at, each in enumerate(pair) if each != number]
        bins[number] = [pair.count(number), sum(cost for each, cost in long if each == number),
                        sum(length**2 for length in streaks), max(streaks),
                        pair[:uses_of_next[2]].count(number) if len(uses_of_next) > 2 else 0,
                        streaks[-1] if pair[-1] == number else 0]
    return bins


def climb(items, step=40, power=1):
    return [round(step * item**power) for item in range(1, items + 1)]


def write_loop(*sites, other=0, cells=lambda cost: cost // 8, fresh=lambda cost: 0, lines=(10, 30), path="p.aprof"):
    """Each site is the costs of its calls, in order. `other` is the cost of the rest of the run, and
    `cells` and `fresh` give what a call reads again and anew."""
    calls, whole = sum(map(len, sites)), sum(map(sum, sites))
    least, most = min(map(min, sites)), max(map(max, sites))
    squares = sum(cost**2 for site in sites for cost in site)
    records = ["v 7", "m instructions", "i rms", "t 4", "a prog", "f prog", 's "a.c"',
               *(f"l {number} {line}" for number, line in enumerate(lines))]
    for number, name in enumerate(["loop", "scan", "other"]):
        records += [f'r "{name}" "prog" {number}', f"o {number} {1000 * number} -1 program"]
    records += [f"p 0 1 {whole} {whole} {whole} {whole**2} 1 {whole} 0 0 0 0",
                f"p 1 1 {least} {most} {whole} {squares} {calls} {whole} {whole} {least} {most} {squares}",
                f"p 2 1 {other} {other} {other} {other**2} 1 {other} {other} {other} {other} {other**2}"]
    for site, costs in enumerate(sites):
        sizes = [cells(cost) + fresh(cost) for cost in costs]
        records.append(f"j 0 1 {site} {site} {len(costs)} {sum(costs)} {sum(sizes)} {max(sizes)} 0 0")
        fields = [field for number, counts in bins_of(costs).items() for field in (
            number, *counts, counts[0] * cells(counts[1] // counts[0]), 0, counts[0] * fresh(counts[1] // counts[0]))]
        records.append(f"b 0 1 {site} 0 {site} {len(costs)} 1 " + " ".join(map(str, fields)))
    Path(path).write_text("\n".join([*records, "z end\n"]))
    return path


def middle_of_bin(number):
    return math.floor(256 * 2 ** (number / 2 + 0.25))
