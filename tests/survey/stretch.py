#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-or-later
"""Runs aprof stretch on Debian 12's parsers, and times each finding natively at two large sizes.

Prints each finding with its timings, then the totals. The status is 2 if a package is missing.
"""
import argparse
import json
import os
import resource
import shlex
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

import cases
import debian
from process import plain_environment, run

TIMINGS = 3  # of each input; the least counts, since noise only adds
LEAST_RATIO = 2.5  # of the times, for twice the size; n log n gives under 2.3
ANY_STATUS = range(-64, 256)


def input_at(aprof: str, finding: dict[str, Any], size: int, folder: Path) -> Path:
    """The finding's own command makes it, so that is tried too."""
    words = shlex.split(finding["command"])
    shape = [word for word in words[:words.index("--")] if word.startswith(("--sample=", "--repeat="))]
    run([aprof, "sweep", f"--sizes={size}", *shape, "--out-dir", folder, "--", "true", "{file}"])
    return next(folder.glob(f"sample.{size}.*"))


def seconds(command: list[str], file: Path) -> float:
    def once() -> float:
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        run([word.replace("{file}", str(file)) for word in command], env=plain_environment(file.parent),
            statuses=ANY_STATUS)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime

    return min(once() for _ in range(TIMINGS))


def is_confirmed(aprof: str, command: list[str], finding: dict[str, Any]) -> bool:
    """The larger size is that of one second or, if a limit comes first, the largest that aprof timed."""
    large = int(finding["one_second_n"] or Path(finding["inputs"][-1]).suffixes[0][1:])
    sizes = (max(1, large - 4) if "exp" in finding["growth"] else large // 2, large)
    with tempfile.TemporaryDirectory() as folder:
        times = [seconds(command, input_at(aprof, finding, size, Path(folder))) for size in sizes]
    holds = times[1] >= LEAST_RATIO * times[0]
    print(f"  {finding['text'].splitlines()[0]}\n    {finding['shape']}: {times[0]:.2f} s at {sizes[0]},",
          f"{times[1]:.2f} s at {sizes[1]}{'' if holds else '; NOT CONFIRMED'}", flush=True)
    return holds


def survey(aprof: str, name: str, case: dict[str, Any], seed: int) -> Counter[str]:
    command = shlex.split(case["command"])
    with tempfile.TemporaryDirectory() as folder:
        outcome = json.loads(run(
            [aprof, "stretch", "--format=json", f"--seed={seed}", "--out-dir", folder,
             *(f"--ok-status={status}" for status in case.get("statuses", [])),
             cases.HERE / "parsers" / case["sample"], "--", *command], env=plain_environment(Path(folder))).stdout)
    counts = Counter({key: len(outcome[key]) for key in ("findings", "leads", "crashes")})
    print(f"{name}: {outcome['shapes']} shapes,", ", ".join(f"{count} {key}" for key, count in counts.items()))
    counts["confirmed"] = sum(is_confirmed(aprof, command, finding) for finding in outcome["findings"])
    counts["programs with a finding"] = bool(outcome["findings"])
    for crash in outcome["crashes"]:
        print(f"  {crash['kind']}: {crash['shape']} at {crash['n']}", flush=True)
    return counts


def main() -> int:
    known = cases.read("parsers", "parsers.toml")
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--aprof", metavar="PATH", required=True, type=os.path.abspath, help="the command to try")
    parser.add_argument("--seed", metavar="N", type=int, default=0, help="for aprof stretch")
    parser.add_argument("names", metavar="CASE", nargs="*", help="only these, of: " + " ".join(known))
    options = parser.parse_args()
    if unknown := set(options.names) - set(known):
        parser.error("no such case: " + " ".join(sorted(unknown)))
    chosen = {name: known[name] for name in options.names or known}
    if missing := debian.missing(case["package"] for case in chosen.values()):
        print("Some packages are missing. As root:\n  apt-get install --no-install-recommends", *missing,
              file=sys.stderr)
        return 2
    total: Counter[str] = Counter()
    for name, case in chosen.items():
        total.update(survey(options.aprof, name, case, options.seed))
    print("\nIn all:", ", ".join(f"{count} {key}" for key, count in total.items()))
    return 0


if __name__ == "__main__":
    sys.exit(main())
