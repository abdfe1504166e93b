#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-or-later
"""Sets aprof's predictions for Debian 12's programs against real runs: native seconds at eight times
the largest size, and the instructions of joins at five times both sizes. Keep the machine idle.

The status is 2 if a package is missing.
"""
import argparse
import json
import os
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from typing import Any

import cases
import debian
from process import plain_environment, run
from profiles import MAKE_INPUT

TIMINGS = 3
NEAR_IN_TIME, NEAR_IN_COST = 1.5, 0.05
KEYS = "seq {n} | sed 's/$/x/' | sort >a; seq 1 3 $((3 * {m})) | sed 's/$/x/' | sort >b"


class Bench:
    """A case's folder. A sweep or a figure that is there already is used again."""

    def __init__(self, aprof: str, folder: Path, prepare: str, command: str) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.aprof, self.folder, self.command = aprof, folder, shlex.split(command)
        self.prepare = f'generate() {{ {MAKE_INPUT} known ordinary "$@"; }}\n{prepare}'

    def output(self, *words: str) -> str:
        return run(words, folder=self.folder, env=plain_environment(self.folder)).stdout

    def predict(self, options: list[str], workload: str) -> dict[str, Any]:
        if not (self.folder / "runs").exists():
            self.output(self.aprof, "sweep", "--out-dir=runs", "--prepare", self.prepare, *options, "--", *self.command)
        return dict(json.loads(self.output(self.aprof, "predict", "--format=json", "--workload", workload, "runs")))

    def prepared(self, **sizes: int) -> list[str]:
        words = [self.prepare, *self.command]
        for name, size in sizes.items():
            words = [word.replace("{" + name + "}", str(size)) for word in words]
        self.output("sh", "-c", words[0])
        return words[1:]

    def seconds(self, words: list[str]) -> float:
        began = time.perf_counter()
        subprocess.run(words, cwd=self.folder, env=plain_environment(self.folder), check=True,
                       stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)
        return time.perf_counter() - began


def halves(largest: int) -> str:
    return ",".join(str(largest // part) for part in (8, 4, 2, 1))


def try_seconds(bench: Bench, largest: int) -> tuple[str, bool, bool]:
    guess = bench.predict(["--time", "--sizes=" + halves(largest)], str(8 * largest))
    kept = bench.folder / "seconds"
    if not kept.exists():
        words = bench.prepared(n=8 * largest)
        kept.write_text(str(statistics.median(bench.seconds(words) for _ in range(TIMINGS))))
    real, low, high = float(kept.read_text()), guess["seconds_low"], guess["seconds_high"]
    return (f"{guess['seconds']:.2f} s ({low:.2f} to {high:.2f}, {guess['time_trend']}); really {real:.2f} s",
            1 / NEAR_IN_TIME <= guess["seconds"] / real <= NEAR_IN_TIME, low <= real <= high)


def try_join(bench: Bench, largest: list[int]) -> tuple[str, bool, bool]:
    n, m = largest
    guess = bench.predict([f"--param=n={halves(n)}", f"--param=m={halves(m)}"], f"n={5 * n},m={5 * m}")
    if not (bench.folder / "large.aprof").exists():
        bench.output(bench.aprof, "run", "-q", "-o", "large.aprof", "--", *bench.prepared(n=5 * n, m=5 * m))
    real = json.loads(bench.output(bench.aprof, "report", "--format=json", "large.aprof"))["total_cost"]
    miss = guess["cost"] / real - 1
    return f"{guess['growth'][0]}, off by {miss:+.1%}", abs(miss) <= NEAR_IN_COST, guess["low"] <= real <= guess["high"]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--aprof", metavar="PATH", required=True, type=os.path.abspath, help="the command to try")
    parser.add_argument("--keep", metavar="DIR", type=os.path.abspath, help="keep the runs here, and use any that are")
    parser.add_argument("--fresh", action="store_true", help="for seconds: the cases that were held back")
    parser.add_argument("kind", choices=("seconds", "joins"))
    options = parser.parse_args()
    chosen = {name: case for name, case in cases.read("forecasts", options.kind + ".toml").items()
              if case.get("fresh", False) == options.fresh}
    if missing := debian.missing(case.get("package", name) for name, case in chosen.items()):
        print("Some packages are missing. As root:\n  apt-get install --no-install-recommends", *missing,
              file=sys.stderr)
        return 2
    total: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as scratch:
        for name, case in chosen.items():
            is_a_join = options.kind == "joins"
            bench = Bench(options.aprof, Path(options.keep or scratch, name),
                          KEYS if is_a_join else case.get("prepare", ":"), case["command"])
            text, is_near, is_inside = (try_join if is_a_join else try_seconds)(bench, case["largest"])
            print(f"{name}: {text}{'' if is_near else '; FAR'}{'' if is_inside else '; OUTSIDE'}", flush=True)
            total.update({"near": is_near, "inside the range": is_inside})
    print(f"\nOf {len(chosen)}:", ", ".join(f"{count} {key}" for key, count in total.items()))
    return 0


if __name__ == "__main__":
    sys.exit(main())
