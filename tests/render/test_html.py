# SPDX-License-Identifier: GPL-2.0-or-later
"""aprof html: what goes into the file. The tests in page/ open it in a browser."""
import json
import os
import re
from pathlib import Path

import pytest

from support.charted import ODD_NAMES, SQUARES, once, write_calls
from support.made_up import Routine, write
from support import aprof

SOURCE = "".join(f"text of line {number}\n" for number in range(1, 101))


def data_text(*arguments):
    page = aprof("html", "-o", "-", *arguments).stdout
    return re.search(r'id="data">(.*?)</script>', page, re.DOTALL)[1]


def data_of(*arguments):
    return json.loads(data_text(*arguments))


def profile_with_line(file, **options):
    return write("a.aprof", Routine("f", lines={(os.path.abspath(file), 50): 7}), **options)


def test_names_are_plain_text_with_every_less_than_sign_escaped():
    text = data_text(write_calls("a", dict.fromkeys(ODD_NAMES, SQUARES)))
    assert "<" not in text and "`touch ran`" in text and "\\u003c/script>" in text
    assert sorted(routine["name"] for routine in json.loads(text)["routines"]) == sorted(ODD_NAMES)


def test_only_the_lines_near_those_in_the_profile_are_embedded():
    Path("f.c").write_text(SOURCE)
    Path("other.c").write_text(SOURCE)
    assert data_of(profile_with_line("f.c"))["files"] == [
        {"path": os.path.abspath("f.c"), "text": {str(n): f"text of line {n}" for n in range(44, 57)}}]


def test_no_source_leaves_out_the_text_but_keeps_the_cost_by_line():
    Path("f.c").write_text(SOURCE)
    text = data_text("--no-source", profile_with_line("f.c"))
    assert "text of line" not in text and json.loads(text)["routines"][0]["lines"] == [[0, 50, 7, 0]]


@pytest.mark.parametrize("make", [lambda path: None, os.mkdir, os.mkfifo, lambda path: Path(path).write_text("\0" + SOURCE)],
                         ids=["missing", "folder", "pipe", "binary"])
def test_what_is_not_a_file_of_text_is_not_embedded(make):
    make("f.c")
    (file,) = data_of(profile_with_line("f.c"))["files"]
    assert "text" not in file and "could not be read" in file["remark"]


def test_a_file_that_changed_after_the_build_is_marked():
    Path("f.c").write_bytes(b"\xff\r\n" * 49 + b"x" * 1000)
    (file,) = data_of(profile_with_line("f.c", modified=1))["files"]
    assert "newer than the program" in file["remark"]
    assert (file["text"]["49"], file["text"]["50"]) == ("\ufffd", "x" * 400 + "...")


def test_inlined_cost_also_shows_at_the_line_that_it_was_inlined_into():
    profile = write("a", Routine("f", lines={("f.c", 1): 5, ("f.c", 20, "helper"): 7}))
    assert data_of(profile)["routines"][0]["lines"] == [[0, 1, 5, 7], [0, 20, 7, 0]]


def test_a_large_profile_is_thinned_to_a_small_page():
    sizes = once(lambda n: n * 7919 % 1009 + 1, range(1, 401))
    text = data_text(write_calls("a", {f"f{number}": sizes for number in range(300)}))
    sheets = [routine["sheets"]["tuples"] for routine in json.loads(text)["routines"]]
    assert sum(sheet["rows"] for sheet in sheets) <= 35000 and len(text) < 2_000_000
    assert {(sheet["rows"] + sheet["leftOut"], max(sheet["columns"][2])) for sheet in sheets} == {
        (400, max(calls[0][0] for calls in sizes.values()))}


@pytest.mark.parametrize("arguments, message", [
    (["a"], "name the page to write"),
    (["-o", "page.html", "missing"], "cannot read missing"),
    (["-o", "page.html", "--baseline=blocks", "a"], "different cost units"),
    (["-o", "blocks", "--baseline=blocks", "a"], "would replace"),
    (["-o", "a", "a"], "would replace"),
    (["-o", "/dev/full", "a"], "cannot write /dev/full"),
])
def test_a_failure_is_explained_and_leaves_no_page(arguments, message):
    write_calls("a", {"f": SQUARES})
    write_calls("blocks", {"f": SQUARES}, 6)
    assert message in aprof("html", *arguments, status=2).stderr
    assert sorted(os.listdir()) == ["a", "blocks"]
