# SPDX-License-Identifier: GPL-2.0-or-later
"""How the command's time and memory follow the size of its input.

Makes large profiles of three shapes, and sets `aprof report` against awk on the same file in the
same run. APROF names the command. The exit status is 1 if a target is missed.
"""
import os
import random
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

APROF = os.environ["APROF"]
MB = 1_000_000
REPEATS = 3  # the best one counts, since a busy machine only ever adds time

FAST_ENOUGH_SECONDS = 3
MOST_TIMES_AWK = 5
MOST_TIMES_FILE = 3
MOST_TIMES_FILE_IN_DETAIL = 4
MOST_FOR_TENFOLD = 15  # sorting and cache misses add to a plain ten
MERGED_PROFILES = 1000
MOST_TIMES_RESULT = 1.5

Shape = Callable[[int], Iterator[str]]  # the records of one routine


class Usage(NamedTuple):
    seconds: float  # of processor time
    peak_bytes: int


def measure(*command: str | Path, repeats: int = REPEATS) -> Usage:
    """GNU time starts the command, because a child of Python would inherit Python's peak."""
    usages = []
    for _ in range(repeats):
        done = subprocess.run(["time", "-f", "%U %S %M", *command], stdout=subprocess.DEVNULL,
                              stderr=subprocess.PIPE, text=True, check=True)
        user, system, kibibytes = done.stderr.split()[-3:]
        usages.append(Usage(float(user) + float(system), int(kibibytes) * 1024))
    return min(usages)


def tuple_record(tag: str, owner: int, size: int) -> str:
    calls, cost = random.randint(1, 300), 12 * size + random.randint(40, 60)
    own = cost // 2
    return (f"{tag} {owner} {size} {cost} {cost} {calls * cost} {calls * cost**2} {calls} {calls * cost} "
            f"{calls * own} {own} {own} {calls * own**2} 0 0 {size // 4} 0 0 0\n")


def routine_records(number: int) -> str:
    return (f's "/src/part{number // 50}.cpp"\nl {number} {number % 50 * 20 + 1}\n'
            f'r "app::part{number // 50}::step{number}(int)" "/bin/app" {number}\n'
            f"o {number} {64 * number} {number} program\nn {number} {number} 20 5\n")


def many_sizes(number: int) -> Iterator[str]:
    yield routine_records(number)
    yield from (tuple_record("p", number, 3 * size) for size in range(1, 2001))


def many_routines(number: int) -> Iterator[str]:
    yield routine_records(number)
    yield from (tuple_record("p", number, 2**power) for power in range(8))
    yield f"j {number // 4} {number} {64 * number + 8} {number // 4} 8 3000 255 128 7 0\n"


def many_contexts(number: int) -> Iterator[str]:
    yield routine_records(number)
    for context in range(100 * number, 100 * number + 100):
        yield from (tuple_record("q", context, size) for size in random.sample(range(1, 200), 4))
        yield f"x {number} {context} {random.randrange(100 * number) if number else context - 1}\n"


def one_routines_sizes(number: int) -> Iterator[str]:
    yield "" if number else routine_records(0)
    yield tuple_record("p", 0, number + 1)


def one_routines_contexts(number: int) -> Iterator[str]:
    yield "" if number else routine_records(0)
    yield routine_records(number + 1)
    for routine in number + 1, 0:
        context = 2 * number + (routine == 0)
        yield from (tuple_record("q", context, size) for size in random.sample(range(1, 200), 4))
        yield f"x {routine} {context} {-1 if routine else context - 1}\n"


def write_profile(path: Path, shape: Shape, size: int) -> Path:
    random.seed(1)
    with path.open("w") as file:
        written = file.write("v 7\nm instructions\ni drms\nt 4\na app\nf app\n")
        number = 0
        while written < size:
            written += file.write("".join(shape(number)))
            number += 1
        file.write("z end\n")
    return path


def judge(figure: str, met: bool) -> bool:
    print(f"  {figure:<72}{'ok' if met else 'MISSED'}", flush=True)
    return met


def bench_report(folder: Path, shape: Shape) -> list[bool]:
    print(f"report on 100 MB, {shape.__name__.replace('_', ' ')}")
    small = measure(APROF, "report", write_profile(folder / "small.aprof", shape, 10 * MB))
    path = write_profile(folder / "large.aprof", shape, 100 * MB)
    large, awk = measure(APROF, "report", path), measure("awk", "{n += NF}", path)
    times_awk = large.seconds / awk.seconds
    times_file = large.peak_bytes / path.stat().st_size
    tenfold = large.seconds / small.seconds
    return [judge(f"time: {large.seconds:.2f} s, {times_awk:.1f} times awk's",
                  large.seconds < FAST_ENOUGH_SECONDS or times_awk <= MOST_TIMES_AWK),
            judge(f"memory: {times_file:.1f} times the file", times_file < MOST_TIMES_FILE),
            judge(f"against 10 MB: {tenfold:.1f} times the time, "
                  f"{large.peak_bytes / small.peak_bytes:.1f} times the memory", tenfold < MOST_FOR_TENFOLD)]


def bench_details(folder: Path, shape: Shape) -> list[bool]:
    print(f"report --routine, {shape.__name__.replace('_', ' ')}")
    met = []
    for megabytes in 10, 100:
        path = write_profile(folder / "one.aprof", shape, megabytes * MB)
        peak = max(measure(APROF, "report", "-r", "step0", *options, path, repeats=1).peak_bytes
                   for options in ([], ["--top=0"], ["--format=json"]))
        times_file = peak / path.stat().st_size
        met.append(judge(f"memory for {megabytes} MB, in the worst of three forms: {times_file:.1f} times the file",
                         times_file <= MOST_TIMES_FILE_IN_DETAIL))
    return met


def bench_merge(folder: Path) -> list[bool]:
    print(f"merge of {MERGED_PROFILES:,} profiles of 1 MB")
    rank = write_profile(folder / "rank.aprof", many_routines, MB)
    result = folder / "all.aprof"
    merged = measure(APROF, "merge", "-o", result, *[rank] * MERGED_PROFILES, repeats=1)
    alone = measure(APROF, "merge", "-o", folder / "copy.aprof", result, repeats=1)
    times_result = merged.peak_bytes / alone.peak_bytes
    return [judge(f"memory: {merged.peak_bytes / MB:.1f} MB, {times_result:.2f} times that of the result alone",
                  times_result < MOST_TIMES_RESULT)]


def main() -> int:
    with tempfile.TemporaryDirectory() as name:
        met = [each for shape in (many_sizes, many_routines, many_contexts)
               for each in bench_report(Path(name), shape)]
        met += [each for shape in (one_routines_sizes, one_routines_contexts) for each in bench_details(Path(name), shape)]
        return 0 if all(met + bench_merge(Path(name))) else 1


if __name__ == "__main__":
    sys.exit(main())
