#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-or-later
"""Tries aprof on Debian 12's own programs: on reported growth bugs, or on healthy workloads.

Prints a line for each case, then the totals. The status is 1 if a case could not be run, and 2
for a mistake in the command or a missing package. The grades do not affect it.
"""
import argparse
import os
import shutil
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import bugs
import cases
import debian
import healthy
from outcome import Outcome
from process import Failure
from profiles import Profiles
from programs import Builder

PARTS = {"bugs": (cases.bugs, bugs), "healthy": (cases.workloads, healthy)}


def make_parser() -> argparse.ArgumentParser:
    def folder(name: str) -> Path:
        return Path(name).expanduser().resolve()

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--aprof", metavar="PATH", default=os.environ.get("APROF") or "aprof",
                        help="the command to try (default: $APROF, then aprof on the PATH)")
    parser.add_argument("--cache", metavar="DIR", type=folder, default="~/.cache/aprof-survey",
                        help="where programs are built (default: %(default)s)")
    parser.add_argument("--keep", metavar="DIR", type=folder,
                        help="keep the profiles here; those already here are graded, not made again")
    parser.add_argument("--set", choices=(*cases.SETS, "all"), default="known",
                        help="which cases (default: %(default)s)")
    parser.add_argument("-j", "--jobs", metavar="N", type=int, default=os.cpu_count() or 1,
                        help="cases at once (default: one for each core)")
    parser.add_argument("part", choices=PARTS)
    parser.add_argument("names", metavar="CASE", nargs="*", default=[], help="only these cases of the set")
    return parser


def main() -> int:
    parser = make_parser()
    options = parser.parse_intermixed_args()
    load, part = PARTS[options.part]
    aprof = shutil.which(options.aprof)
    if not aprof:
        parser.error(f"cannot run {options.aprof}: name the command with --aprof or $APROF")
    if options.jobs < 1:
        parser.error("--jobs must be 1 or more")

    chosen = [case for name in cases.SETS if options.set in (name, "all") for case in load(name)]
    if unknown := set(options.names) - {case.name for case in chosen}:
        parser.error(f"--set {options.set} has no such case in {options.part}: {' '.join(sorted(unknown))}")
    chosen = [case for case in chosen if case.name in options.names or not options.names]

    with tempfile.TemporaryDirectory(prefix="aprof-survey.") as scratch:
        profiles = Profiles(os.path.abspath(aprof), options.keep or Path(scratch), Builder(options.cache))
        to_run = [case for case in chosen if not profiles.has_all(case, part.trials(case).values())]
        if missing := debian.missing(package for case in to_run for package in case.all_packages()):
            print("Some packages are missing. As root:\n  apt-get install --no-install-recommends",
                  *missing, file=sys.stderr)
            return 2

        def attempt(case: cases.Case) -> Outcome:
            try:
                return part.judge(case, profiles)
            except Failure as failure:
                return Outcome.of_failure(failure)

        total = Outcome()
        with ThreadPoolExecutor(options.jobs) as pool:
            for case, outcome in zip(chosen, pool.map(attempt, chosen)):
                print(f"{case.name:<22}", "; ".join(outcome.remarks), flush=True)
                total.counts.update(outcome.counts)

    print("", *part.totals(total.counts), sep="\n")
    if total.counts["not run"]:
        print(f"Cases that could not be run, and are left out above: {total.counts['not run']}")
    return 1 if total.counts["not run"] else 0


if __name__ == "__main__":
    sys.exit(main())
