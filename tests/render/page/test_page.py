# SPDX-License-Identifier: GPL-2.0-or-later
"""The page's tables and charts, and odd input."""
from pathlib import Path

import pytest
from selenium.webdriver import ActionChains

from support import TESTS, aprof, build
from support.charted import KINDS, ODD_NAMES, SIZES, SQUARES, THREE, expected_series, once, write_calls, write_sweep


def test_a_finding_leads_to_its_chart_and_its_line(page):
    aprof("run", "--collect-cct=yes", "-o", "a.aprof", "--", build("distinct.c", "-O1"))
    page.show("a.aprof")
    (number,) = [i + 1 for i, text in enumerate(page.texts(".finding h2")) if "collect" in text]
    page.click(f".finding h2 a[href='#finding/{number}']")
    assert page.texts("h1") == [f"Finding {number} of 2"] and page.pixels_in_first_colour() > 1000
    calls, costs = page.numbers()
    assert calls == list(range(128, 1025, 128)) and len({round(b - a) for a, b in zip(costs[1:], costs[2:])}) == 1

    page.click(".finding .label a.place")
    assert page.texts("h1") == ["collect"]
    assert page.texts(".source [aria-current] > *")[-2:] == [
        "17", "        if (!contains(count, count + 1)) /* the repeated call </script> */"]
    assert page.script("const { top } = document.activeElement.getBoundingClientRect();"
                       "return document.activeElement.matches('tr') && top > 0 && top < innerHeight")
    (callee,) = page.rows("#callees-table")
    assert (callee[0], callee[2], callee[4]) == ("contains", "1,024", "distinct.c:17")
    assert page.texts(".source [aria-current] > *")[1] == callee[1]

    page.click("#callees-table a.name")
    assert page.rows("#callers-table")[0][0] == "collect"
    assert page.rows("#contexts-table")[0][0].startswith("collect ← main ← ")
    page.back()
    assert page.texts("h1") == ["collect"]


def test_the_table_sorts_and_searches_and_its_url_brings_that_back(page):
    page.show(write_calls("a", THREE), fragment="#routines")
    assert page.names() == ["linear", "square", "flat"]
    page.click("#sort-growth")
    assert [row[2] for row in page.rows("#table")] == ["n^2", "n", "1"]
    page.click("#sort-name")
    assert page.names() == ["flat", "linear", "square"]
    page.click("#sort-name")
    page.find("#search").send_keys("AR")
    assert page.names() == ["square", "linear"]
    page.follow_own_link()
    assert page.names() == ["square", "linear"] and page.texts("[role=status]") == ["2 matching routines"]


def test_a_long_table_shows_more_on_request_and_searches_every_row(page):
    page.show(write_calls("a", {f"f{n}": once(lambda _: n, [1]) for n in range(1, 121)}))
    assert len(page.names()) == 50
    page.click(".more")
    assert page.texts("[role=status]") == ["100 of 120 routines"]
    page.find("#search").send_keys("f7")
    assert page.names() == [f"f{n}" for n in [*range(79, 69, -1), 7]]


@pytest.mark.parametrize("version", [6, 7])
def test_every_kind_of_chart_shows_its_figures(page, version):
    page.show(write_calls("a", {"f": SQUARES}, version))
    for kind in KINDS:
        page.go(f"#routine/0?chart={kind}")
        expected = expected_series(kind) * (2 if kind == "cost" else 1)  # and the fit
        assert page.numbers() == [pytest.approx(column, rel=0.001) for column in [SIZES, *expected]]
        assert page.pixels_in_first_colour() > 20
    page.go("#routine/0?chart=ratio&cost=self&bound=1&log=xy")
    assert page.numbers()[1] == [3 * n for n in SIZES]


def test_the_pointer_reads_values(page):
    page.show(write_calls("a", {"f": SQUARES}), fragment="#routine/0?chart=range")
    ActionChains(page.driver).move_to_element(page.find(".u-over")).perform()
    page.settle()
    assert page.texts(".u-value") == ["640", "1,228,800", "819,200", "409,600"]


def test_a_baseline_shows_what_changed(page):
    old = write_calls("old", {"f": once(lambda n: 900 * n), "removed": once(lambda n: 2), "same": once(lambda n: n)})
    new = write_calls("new", {"f": once(lambda n: 9 * n * n), "added": once(lambda n: 1), "same": once(lambda n: n)})
    page.show("--baseline", old, new)
    page.click("#tab-changes")
    assert page.rows("#table") == [
        ["f", "+17,365,500", "+757%", "2,295,000", "19,660,500", "n → n^2"],
        ["removedgone", "−16", "−100%", "16", "0", ""],
        ["addednew", "+8", "from 0", "0", "8", "1"]]
    page.click("#table a")
    assert page.numbers()[1::2] == [[900 * n for n in SIZES], [9 * n * n for n in SIZES]]


def test_a_sweep_shows_its_finding_against_the_workload(page):
    page.show(write_sweep(), fragment="#finding/1")
    assert page.numbers()[:2] == [SIZES, [1000 * n * n for n in SIZES]]


def test_odd_names_show_as_written(page):
    profile = write_calls("a", dict.fromkeys(ODD_NAMES, SQUARES))
    page.show("--baseline", write_calls("old", {"f": SQUARES}), profile)
    assert sorted(page.names()) == sorted(ODD_NAMES)
    page.go("#changes")
    assert set(page.texts("#table a")) == set(ODD_NAMES) and page.texts("img") == []
    page.go("#routine/0")
    assert page.texts("h1")[0] in ODD_NAMES


def test_odd_fragments_and_thin_data_break_nothing(page):
    page.show(write_calls("a", {"f": once(lambda n: 5, [0])}, metric="rms"))
    for fragment in "#routine/9", "#routine/length", "#finding/0", "#lead/1", "#part/0", "#changes", "#%":
        page.go(fragment)
        assert page.texts(".flag") == ["This page has no such view."]
    page.go("#routine/0?chart=constructor&line=7-x&log=y&zoom=9_x&hide=7&at=length&measure=x&along=1")
    assert page.numbers() == [[0], [5]]
    page.go("#routine/0?log=x")
    assert page.texts("figure .remark") == ["Every value is unknown, or is 0 on a log axis."]


def test_a_profile_without_calls_or_routines_still_opens(page):
    page.show(write_calls("a", {"f": {}}), fragment="#routine/0")
    assert page.texts("figure .remark") == ["Every value is unknown."]
    page.show(write_calls("a", {}))
    assert page.texts("[role=status]") == ["0 routines"]


@pytest.mark.slow
def test_the_page_for_python_is_small_and_works(page):
    aprof("run", "-o", "a.aprof", "--", "/usr/bin/python3", "-c", "import asyncio, decimal, json")
    page.show("--baseline", "a.aprof", "a.aprof", fragment="#routines?q=_PyEval_EvalFrameDefault")
    assert Path("page.html").stat().st_size < 10_000_000
    page.click("#table a")
    assert page.pixels_in_first_colour() > 100


def test_an_imported_profile_shows_no_sizes_or_calls_and_no_change_within_the_error(page):
    for threads in 1, 2:
        aprof("import", "-o", f"{threads}.aprof", TESTS / f"data/imports/perf-{threads}.txt")
    page.show("--baseline=1.aprof", "2.aprof")
    assert "no input sizes" in page.texts(".card")[0]
    assert page.texts("#table th") == ["Routine", "Share", "Cost", "Self", "Where"]
    page.click("#table a")
    assert page.texts(".facts dd")[2:4] == ["not known", "not known"]
    page.go("changes")
    assert "deposit" in page.names() and "transfer" not in page.names()


def test_a_finding_is_charted_in_its_own_measure(page, usage):
    aprof("sweep", "--sizes=100,200,400,800", "--out-dir=runs", usage, "churn={n}")
    page.show("runs", fragment="#finding/1")
    assert "bytes allocated" in page.find("figure").get_attribute("innerHTML")
    assert page.numbers()[1] == [16 * n * (n + 1) // 2 for n in (100, 200, 400, 800)]
