# SPDX-License-Identifier: GPL-2.0-or-later
"""CPU time and peak memory of real programs under aprof, as ratios to other tools in the same run."""
import argparse
import os
import random
import statistics
import subprocess
import tempfile
from pathlib import Path

import turns

HERE = Path(__file__).resolve().parent

VALGRINDS: dict[str, list[str]] = {
    "none": ["--tool=none"],
    "none again": ["--tool=none"],  # shows the error of the method
    "plain": ["--tool=aprof"],
    "memcheck": ["--tool=memcheck", "--log-file=/dev/null"],
    "callgrind": ["--tool=callgrind"],
}
# Under `aprof run`, so the command's work on the profile counts too.
RUNS: dict[str, list[str]] = {
    "before": [],
    "aprof": [],
    "no sizes": ["--input-sizes=no"],
    "contexts": ["--collect-cct=yes"],
    "script": ["--lang=python"],
    "off": ["--instr-atstart=no"],
}

PERL = r"""my %n; for (1..2) { open my $f, '<', 'text'; while (<$f>) { $n{lc $_}++ for /(\w+)/g } }
           print scalar(sort { $n{$b} <=> $n{$a} or $a cmp $b } keys %n)"""
PYTHON = """
import json
def fib(n): return n if n < 2 else fib(n - 1) + fib(n - 2)
rows = [{'id': i, 'words': line.split()} for i, line in enumerate(open('text')) if i < 8000]
print(fib(26), len(json.loads(json.dumps(rows))), sorted(w for r in rows for w in r['words'])[0])
"""
SHORT_LINES = """
def equal_pairs(items):
    count = 0
    for a in items:
        for b in items:
            if a == b:
                count += 1
    return count
equal_pairs(open('text').read().split()[:1500])
"""
MEMBERSHIP = """
seen = []
for word in open('text').read().split()[:10000]:
    if word not in seen:
        seen.append(word)
"""
COPIES = """
data = bytearray(open('text', 'rb').read(200_000))
for i in range(6000):
    data[0:0] = data[-(i % 3000):][:3000]
    del data[200_000:]
"""
SQL = """create table t as with recursive n(i) as (select 1 union all select i + 1 from n where i < 100000)
         select i, i * 7919 % 10007 as j, hex(i * i) as s from n; create index k on t(j, s);
         select count(*), max(length(b.s)) from t a join t b on a.j = b.i where a.i % 2 = 0"""

# Like `make check`: 40 short processes, of a program with debug information and of the system's tools.
SUITE = """for n in 10 20 50 100 200 500 1000 2000; do
               ./containers $n > out.$$; head -n $n text > in.$$; sort -o in.$$ in.$$; sed -n '$p' in.$$; grep -c . out.$$
           done"""


def workloads() -> dict[str, list[str]]:
    compiler = subprocess.check_output(["gcc", "-print-prog-name=cc1"], text=True).strip()
    return {
        "gzip": ["gzip", "-c", "big"],
        "bzip2": ["bzip2", "-c", "big"],
        "sort": ["sort", "--parallel=1", "-S200M", "lines"],
        "perl": ["perl", "-e", PERL],
        "python3": ["/usr/bin/python3", "-c", PYTHON],
        "sqlite3": ["sqlite3", ":memory:", SQL],
        "cc1": [compiler, "-quiet", "-O0", "-fpreprocessed", "unit.i", "-o", "/dev/null"],
        "C++ containers": ["./containers", "300000"],
        "fft": ["./fft", "36"],
        "memmove": ["/usr/bin/python3", "-S", "-c", COPIES],
        "xz, 2 threads": ["xz", "-T2", "-2", "--block-size=1MiB", "-c", "medium"],
        "sort, 2 threads": ["sort", "--parallel=2", "-S200M", "lines"],
    }


def prepare() -> None:
    """Makes the inputs and programs, in the current folder."""
    chance = random.Random(1)
    words = ["".join(chance.choices("etaoinshrdlucmfwyp", k=chance.randint(2, 9))) for _ in range(20_000)]
    drawn = iter(chance.choices(words, [1 / rank for rank in range(1, len(words) + 1)], k=3_200_000))
    lines = [" ".join(next(drawn) for _ in range(8)) + "\n" for _ in range(400_000)]
    for name, count in [("text", 25_000), ("medium", 70_000), ("big", 120_000), ("lines", 400_000)]:
        Path(name).write_text("".join(lines[:count]))
    source = HERE.parent.parent / "aprof"
    for command in (["g++", "-O2", "-g", HERE.parent / "programs/containers.cpp", "-o", "containers"],
                    ["gcc", "-O2", "-g", HERE / "fft.c", "-o", "fft", "-lm"],
                    ["gcc", "-O2", "-g", "-pthread", HERE / "scaling.c", "-o", "scaling"],
                    ["gcc", "-O2", "-g", "-pthread", HERE / "stress.c", "-o", "stress"],
                    ["gcc", "-E", f"-I{source}", source / "profile/read.c", "-o", "unit.i"]):
        subprocess.run(command, check=True)


def under(tool: str, command: list[str]) -> list[str]:
    """`before` is the aprof that --before names."""
    common = ["--main-stacksize=200000000", "--trace-children=yes"]
    if tool in VALGRINDS:
        return ["valgrind", "-q", *common, *VALGRINDS[tool], *command]
    aprof = os.environ["APROF_BEFORE" if tool == "before" else "APROF"]
    return [aprof, "run", "-q", "-o", f"{tool}.aprof", *common, *RUNS[tool], "--", *command]


def race(commands: list[list[str]], repeats: int) -> list[turns.Usage]:
    used = turns.compare(commands, repeats)
    for output in [*Path().glob("*.aprof"), *Path().glob("callgrind.out.*")]:
        output.unlink()
    return used


def compare(command: list[str], tools: list[str], repeats: int) -> dict[str, turns.Usage]:
    return dict(zip(tools, race([under(tool, command) for tool in tools], repeats)))


def row(name: str, *cells: object) -> None:
    print(f"{name:18}" + "".join(f"{cell:11.3f}" if isinstance(cell, float) else f"{cell:>11}" for cell in cells),
          flush=True)


def print_overhead(names: list[str], tools: list[str], repeats: int) -> None:
    others = tools[1:]
    print("Long runs: CPU time, then peak memory, over --tool=none. Allowed: none + 50 MB + twice the native peak.")
    row("", "none (s)", *others, "none (MB)", *others, "allowed")
    ratios = []
    for name in names:
        command = workloads()[name]
        used = compare(command, tools, repeats)
        floor = used["none"]
        times = [used[tool].seconds / floor.seconds for tool in others]
        sizes = [used[tool].megabytes / floor.megabytes for tool in others]
        allowed = (floor.megabytes + 50 + 2 * turns.race([command], [1])[0].megabytes) / floor.megabytes
        row(name, floor.seconds, *times, round(floor.megabytes), *sizes, allowed)
        ratios.append(times + sizes)
    means = [statistics.geometric_mean(column) for column in zip(*ratios)]
    row("geometric mean", "", *means[:len(others)], "", *means[len(others):])


def print_start_up(tools: list[str], repeats: int) -> None:
    print("\nStart-up: CPU time over --tool=none.")
    row("", "none (s)", *tools[1:])
    for name, command in [("/bin/true", ["/bin/true"]), ("python3 -c 1", ["/usr/bin/python3", "-c", "1"]),
                          ("50 × /bin/true", ["sh", "-c", "for i in $(seq 50); do /bin/true; done"]),
                          ("a test suite", ["sh", "-ec", SUITE])]:
        floor, *others = compare(command, tools, repeats).values()
        row(name, floor.seconds, *(each.seconds / floor.seconds for each in others))


def print_scripts(python: str, repeats: int) -> None:
    library = subprocess.check_output([python, "-c", "import argparse; print(argparse.__file__)"], text=True).strip()
    scripts = {"calls and JSON": ["-c", PYTHON], "short lines": ["-c", SHORT_LINES], "x in list": ["-c", MEMBERSHIP],
               "tokenize": ["-m", "tokenize", library], "pydoc": ["-m", "pydoc", "argparse"], "ast": ["-m", "ast", library]}
    print(f"\nScripts in {python}: --lang=python over plain aprof.")
    row("", "plain (s)", "time", "memory")
    ratios = []
    for name, arguments in scripts.items():
        plain, script = compare([python, *arguments], ["aprof", "script"], repeats).values()
        ratios.append(script.seconds / plain.seconds)
        row(name, plain.seconds, ratios[-1], script.megabytes / plain.megabytes)
    row("geometric mean", "", statistics.geometric_mean(ratios))


def print_scaling(repeats: int) -> None:
    print("\nWhat ten times as much costs under aprof.")
    row("", "time", "memory")
    for what, count in [("input", 3_000_000), ("depth", 100_000), ("threads", 2000), ("sizes", 100_000)]:
        small, large = race([under("aprof", ["./scaling", what, str(n)]) for n in (count, 10 * count)], repeats)
        row(what, large.seconds / small.seconds, large.megabytes / small.megabytes)


def print_stress(tools: list[str], repeats: int) -> None:
    tools = [tool for tool in tools if tool in ("none", "before", "aprof")]
    print("\nStress, at two sizes: CPU time over --tool=none, then peak memory in MB.")
    row("", "none (s)", *tools[1:], *tools)
    for what, unit, counts in [("forks", " MB", (20, 200)), ("code", " pages", (6000, 60000)), ("table", " MB", (6, 64))]:
        for count in counts:
            floor, *others = used = list(compare(["./stress", what, str(count)], tools, repeats).values())
            row(f"{what}, {count}{unit}", floor.seconds, *(each.seconds / floor.seconds for each in others),
                *(round(each.megabytes) for each in used))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=1)
    parser.add_argument("--before", metavar="APROF", help="another installed aprof, as one more rival")
    parser.add_argument("--tools", default="none,none again,aprof,no sizes,plain,contexts,memcheck",
                        help="separated by commas, and led by none")
    parser.add_argument("--python", default="/usr/bin/python3", help="the interpreter for the table of scripts")
    parser.add_argument("workloads", nargs="*", help="only these, and no other table; or `start-up`, `stress` or `scripts`, for that table")
    chosen = parser.parse_args()
    libdir = subprocess.check_output([os.environ["APROF"], "libdir"], text=True).strip()
    os.environ.update(VALGRIND_LIB=libdir, PYTHONHASHSEED="1", PERL_HASH_SEED="1", LC_ALL="C")
    tools = chosen.tools.split(",")
    if chosen.before:
        os.environ["APROF_BEFORE"] = os.path.abspath(chosen.before)
        tools.insert(1, "before")
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        prepare()
        if chosen.workloads not in (["start-up"], ["stress"], ["scripts"]):
            print_overhead(chosen.workloads or list(workloads()), tools, chosen.repeats)
        if chosen.workloads in ([], ["start-up"]):
            print_start_up(tools, chosen.repeats)
        if chosen.workloads in ([], ["stress"]):
            print_stress(tools, chosen.repeats)
        if chosen.workloads in ([], ["scripts"]):
            print_scripts(chosen.python, chosen.repeats)
        if not chosen.workloads:
            print_scaling(chosen.repeats)


if __name__ == "__main__":
    main()
