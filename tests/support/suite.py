# SPDX-License-Identifier: GPL-2.0-or-later
"""tests/programs/suite.c, and what its tests ask of a report."""
import json

from support import TESTS, aprof

SUITE_SOURCE = TESTS / "programs/suite.c"


def line_of(comment):
    return next(f"suite.c:{number}" for number, text in enumerate(SUITE_SOURCE.read_text().splitlines(), 1)
                if f"/* {comment} */" in text)


def profiled(*words, output="p.aprof", **options):
    """The JSON report of one aprof run."""
    return json.loads(aprof("run", "--format=json", "-o", output, *words, **options).stderr)


def row_of(report, name):
    return next((row for row in report["routines"] if row["name"] == name), None)


def calls_in(report):
    return {row["name"]: row["calls"] for row in report["routines"] if row["name"].startswith("test_")}


def loops_of(report):
    return [finding["caller"] or finding["routine"] for finding in report["findings"]]
