# SPDX-License-Identifier: GPL-2.0-or-later
"""tests/programs/usage.cpp, and made-up profiles with further measures."""
from pathlib import Path

from support import TESTS, aprof, aprof_json
from support.profiles import write_profile


def usage_line(comment):
    lines = (TESTS / "programs/usage.cpp").read_text().splitlines()
    return next(f"usage.cpp:{number}" for number, text in enumerate(lines, 1) if text.endswith(f"// {comment}"))


def amounts(measure, path="p.aprof", key="cost"):
    return {row["name"]: row[key] for row in aprof_json("report", f"--measure={measure}", path)["routines"]}


def swept(*words, sizes="100,200,400,800", folder="runs"):
    return aprof_json("sweep", f"--sizes={sizes}", "--out-dir", folder, *words)


def measured(*words, output="p.aprof"):
    """The totals of one run."""
    aprof("run", "-q", "-o", output, *words)
    return aprof_json("report", output)["measures"]


def measure_records(measure, routines):
    """`routines` maps each name to its amount."""
    inner = Path(write_profile("inner", {name: {0: amount} for name, amount in routines.items() if amount}))
    lines = inner.read_text().replace("m instructions", f"m {measure}").splitlines()
    inner.unlink()
    return [f"y measure {sum(map(round, routines.values()))}", *(f"y {line}" for line in lines)]


def write_runs(cost, workloads=(1000, 2000, 4000, 8000), seconds=None, processor=1, folder="runs", **measures):
    """Each is a function of the workload, for the one routine f. `processor` is its part of the seconds."""
    Path(folder).mkdir()
    for n in workloads:
        time = round(1e9 * seconds(n)) if seconds else 0
        write_profile(f"{folder}/{n}.aprof", {"f": {0: cost(n)}},
                      header=[f"w {n}", *[f"y native {time} {time} {time} {round(processor * time)} 2000000"] * bool(time)],
                      records=[line for name, amount in measures.items() for line in measure_records(name, {"f": amount(n)})])
    return folder
