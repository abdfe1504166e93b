# SPDX-License-Identifier: GPL-2.0-or-later
"""--stats=yes prints the tool's own counters."""
import re

from support import SOURCE, build
from support.tool import valgrind


def counters(*words):
    said = valgrind("--stats=yes", *words).stderr
    return {name: int(count.replace(",", "")) for count, name in re.findall(r"aprof: +([\d,]+) (.+)", said)}


def test_without_the_option_nothing_is_printed():
    assert valgrind("/bin/true").stderr == ""


def test_the_counters_follow_the_options_that_they_are_about():
    program = build(SOURCE / "aprof/tests/sizes.c")
    usual, plain, renumbered = (counters(*option, program) for option in ([], ["--fast-path=no"], ["--clock-headroom=100"]))
    assert usual["renumberings"] == 0 and renumbered["renumberings"] > 10
    assert usual["accesses left after planning"] < usual["accesses translated"]
    assert plain["accesses left after planning"] == plain["accesses translated"] == usual["accesses translated"]
    assert plain["accesses on the slow path"] == 0 < usual["accesses on the slow path"]
    assert plain["accesses on the plain path"] > 10 * usual["accesses on the plain path"]
    assert usual["shadow pages"] == plain["shadow pages"] <= usual["page cache misses"]


def test_the_translations_are_those_that_valgrind_counts():
    said = valgrind("--stats=yes", "/bin/true").stderr
    assert re.search(r"aprof: +([\d,]+) translations", said)[1] == re.search(r"transtab: new +([\d,]+)", said)[1]
