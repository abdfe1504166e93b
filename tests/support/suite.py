# SPDX-License-Identifier: GPL-2.0-or-later
"""tests/programs/suite.c, and what its tests ask of a report."""
import json

from support import TESTS, aprof, marked_line

SUITE_SOURCE = TESTS / "programs/suite.c"


def line_of(comment):
    return f"suite.c:{marked_line(SUITE_SOURCE, comment)}"


def profiled(*words, output="p.aprof", **options):
    """The JSON report of one aprof run."""
    return json.loads(aprof("run", "--format=json", "-o", output, *words, **options).stderr)


def row_of(report, name):
    return next((row for row in report["routines"] if row["name"] == name), None)


def calls_in(report):
    return {row["name"]: row["calls"] for row in report["routines"] if row["name"].startswith("test_")}


def loops_of(report):
    return [finding["caller"] or finding["routine"] for finding in report["findings"]]
