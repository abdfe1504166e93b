# SPDX-License-Identifier: GPL-2.0-or-later
"""Runs the tool without the aprof command, and reads its files without the project's reader."""
import os
import re
from collections import Counter, defaultdict
from functools import cache
from pathlib import Path

from support import aprof, run


@cache
def libdir():
    return aprof("libdir").stdout.strip()


def command(*words):
    return ["valgrind", "-q", "--tool=aprof", *map(str, words)]


def environment(**more):
    return {**os.environ, "VALGRIND_LIB": libdir(), **more}


def valgrind(*words, env=None, **options):
    return run(*command(*words), env=environment(**(env or {})), **options)


def profiles(folder="."):
    return sorted(Path(folder).glob("*.aprof"))


def records(path, tags):
    lines = Path(path).read_text(errors="surrogateescape").split("\n")
    assert lines[-2:] == ["z end", ""]
    return [line for line in lines if line[:1] and line[0] in tags]


def tuples(*paths):
    """{routine: the numbers of each of its tuples, from the size on}"""
    found = defaultdict(list)
    for path in paths:
        names = {}
        for line in records(path, "rp"):
            if line[0] == "r":
                name, number = re.fullmatch(r'r "([^"]+)" "[^"]+" (\d+)', line).groups()
                names[number] = name
            else:
                _, number, *numbers = line.split()
                found[names[number]].append([int(n) for n in numbers])
    return found


def calls(*paths):
    """{routine: {size: calls}}"""
    counts = defaultdict(Counter)
    for name, rows in tuples(*paths).items():
        for row in rows:
            counts[name][row[0]] += row[5]
    return counts


def profile(*words, **options):
    """The calls of one run."""
    valgrind("--aprof-out-file=one.aprof", *words, **options)
    return calls("one.aprof")
