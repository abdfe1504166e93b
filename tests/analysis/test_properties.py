# SPDX-License-Identifier: GPL-2.0-or-later
"""Verdicts that must not wobble, over generated programs."""
import itertools
import os
from pathlib import Path

import pytest
from generated import CALL_LINE, SCAN_LINE, SHAPES, profile_of, verdict
from support import aprof, aprof_json

FOUND = [("findings", "n^2", SCAN_LINE)]
each_shape = pytest.mark.parametrize("shape", SHAPES)
each_inlining = pytest.mark.parametrize("inlined", [(), ("scan",), ("loop",), ("scan", "loop")], ids="+".join)


@each_shape
@each_inlining
@pytest.mark.parametrize("repeats", [1, 7, 70])
def test_a_bug_is_found_however_often_it_is_repeated_and_whatever_is_inlined(shape, inlined, repeats):
    assert verdict(profile_of(shape, repeats=repeats, inlined=inlined)) == FOUND


@each_shape
@pytest.mark.parametrize("cheap", [1, 30, 500])
def test_cheap_calls_at_the_same_site_hide_nothing(shape, cheap):
    assert verdict(profile_of(shape, 2000, cheap=cheap)) == FOUND


@pytest.mark.parametrize("shape", ["rising", "falling"])
@pytest.mark.parametrize("cheap", [1, 30, 500])
def test_cheap_rounds_of_the_same_loop_hide_no_climb(shape, cheap):
    assert verdict(profile_of(shape, 2000, cheap=cheap, inlined=["scan"])) == FOUND


@each_shape
@each_inlining
def test_a_profile_pooled_with_itself_gives_the_same_verdict(shape, inlined):
    profile = profile_of(shape, inlined=inlined)
    aprof("merge", "-o", "five.aprof", *[profile] * 5)
    assert verdict(profile, profile) == verdict("five.aprof") == FOUND
    shares = [aprof_json("report", each)["findings"][0]["share"] for each in (profile, "five.aprof")]
    assert shares[0] == shares[1]


@each_shape
def test_another_folder_gives_the_same_verdict(shape):
    deep = Path("a much longer name" * 8, "usr/lib of mine")
    deep.mkdir(parents=True)
    os.chdir(deep)
    assert verdict(profile_of(shape)) == FOUND


@pytest.mark.parametrize("shape", ["rising", "falling", "square"])
@each_inlining
def test_the_older_records_alone_give_the_same_verdict(shape, inlined):
    lines = Path(profile_of(shape, inlined=inlined)).read_text().splitlines(keepends=True)
    Path("older.aprof").write_text("".join(line for line in lines if not line.startswith("b ")))
    assert verdict("older.aprof") == verdict("older.aprof", "older.aprof") == FOUND


def test_the_order_of_pooling_changes_no_byte():
    names = [profile_of(shape, name=f"{shape}.aprof") for shape in ("rising", "falling", "searching")]
    merged = {aprof("merge", "-o", "-", *order).stdout for order in itertools.permutations(names)}
    aprof("merge", "-o", "two.aprof", *names[1:])
    assert merged == {aprof("merge", "-o", "-", "two.aprof", names[0]).stdout}
    assert "\nb " in merged.pop()


def test_a_finding_names_both_ends():
    [finding] = aprof_json("report", profile_of("rising"))["findings"]
    assert [finding[key] for key in ("caller", "location", "routine", "scan_location", "takeover", "doubt")] == [
        "loop", CALL_LINE, "scan", SCAN_LINE, None, None]


def test_the_share_is_that_of_the_growing_part_alone():
    [finding] = aprof_json("report", profile_of(("0", "1000 + i"), 4000, room=5000))["findings"]
    assert finding["share"] == pytest.approx(2 / 3, abs=0.06)


@pytest.mark.parametrize("inlined", [(), ("scan",)], ids="+".join)
@pytest.mark.parametrize("other, tier", [(3000, "findings"), (2000, "leads"), (700, "leads")])
def test_a_join_is_at_least_a_lead(other, tier, inlined):
    assert verdict(profile_of(("0", str(other)), 3000, inlined=inlined)) == [(tier, "n^2", SCAN_LINE)]


@each_inlining
@pytest.mark.parametrize("side", [300, 1000])
def test_the_rows_of_a_square_image_are_healthy(side, inlined):
    assert verdict(profile_of(("i * N", "N"), side, room=side * side, inlined=inlined)) == []


@each_inlining
def test_ever_longer_fresh_records_are_healthy(inlined):
    assert verdict(profile_of(("i * (i + 1) / 2", "i"), room=900 * 900, inlined=inlined)) == []


@each_shape
def test_half_a_million_instructions_of_growth_are_enough(shape):
    sizes = {"rising": 440, "falling": 440, "square": 310, "searching": 620}
    report = aprof_json("report", profile_of(shape, sizes[shape]))
    assert verdict("p.aprof") == FOUND
    assert report["findings"][0]["share"] * report["total_cost"] < 500_000
