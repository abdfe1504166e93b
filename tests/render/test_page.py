# SPDX-License-Identifier: GPL-2.0-or-later
"""The page of aprof html, in headless Chromium. Every test also fails on a message in the console or
a request for anything but the page."""
from pathlib import Path

import pytest
from selenium.webdriver import ActionChains, Keys

from support.browser import Browser
from support.charted import KINDS, ODD_NAMES, SIZES, SQUARES, expected_series, once, write_calls, write_sweep
from support import TESTS, aprof, build

THREE = {"square": SQUARES, "linear": once(lambda n: 9000 * n), "flat": once(lambda n: 4)}


@pytest.fixture(scope="module")
def chromium():
    browser = Browser()
    yield browser
    browser.driver.quit()


@pytest.fixture
def page(chromium):
    chromium.screen()
    yield chromium
    assert chromium.complaints() == []


def show(page, *arguments, fragment=""):
    aprof("html", "-o", "page.html", *arguments)
    page.open(Path("page.html"), fragment)


def names(page):
    return [row[0] for row in page.rows("#table")]


def numbers(page):
    """The columns of the table under a chart."""
    page.click("figure summary")
    return [[float(text.replace(",", "").replace("–", "nan")) for text in column]
            for column in zip(*page.rows(".numbers"))]


def pixels_in_first_colour(page):
    return page.script("""
        const canvas = document.querySelector("canvas");
        const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
        const colour = getComputedStyle(document.body).getPropertyValue("--series-0");
        const rgb = [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
        return data.filter((_, i) => i % 4 === 0 && rgb.every((v, k) => Math.abs(data[i + k] - v) < 3)).length;""")


def test_a_finding_leads_to_its_chart_and_its_line(page):
    aprof("run", "--collect-cct=yes", "-o", "a.aprof", "--", build("distinct.c", "-O1"))
    show(page, "a.aprof")
    (number,) = [i + 1 for i, text in enumerate(page.texts(".finding h2")) if "collect" in text]
    page.click(f".finding h2 a[href='#finding/{number}']")
    assert page.texts("h1") == [f"Finding {number} of 2"] and pixels_in_first_colour(page) > 1000
    calls, costs = numbers(page)
    assert calls == list(range(128, 1025, 128)) and len({round(b - a) for a, b in zip(costs[1:], costs[2:])}) == 1

    page.click(".finding a.place")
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
    page.driver.back()
    page.settle()
    assert page.texts("h1") == ["collect"]


def test_the_table_sorts_and_searches_and_its_url_brings_that_back(page):
    show(page, write_calls("a", THREE), fragment="#routines")
    assert names(page) == ["linear", "square", "flat"]
    page.click("#sort-growth")
    assert [row[2] for row in page.rows("#table")] == ["n^2", "n", "1"]
    page.click("#sort-name")
    assert names(page) == ["flat", "linear", "square"]
    page.click("#sort-name")
    page.find("#search").send_keys("AR")
    assert names(page) == ["square", "linear"]
    page.open(Path("page.html"), page.fragment)
    assert names(page) == ["square", "linear"] and page.texts("[role=status]") == ["2 matching routines"]


def test_a_long_table_shows_more_on_request_and_searches_every_row(page):
    show(page, write_calls("a", {f"f{n}": once(lambda _: n, [1]) for n in range(1, 121)}))
    assert len(names(page)) == 50
    page.click(".more")
    assert page.texts("[role=status]") == ["100 of 120 routines"]
    page.find("#search").send_keys("f7")
    assert names(page) == [f"f{n}" for n in [*range(79, 69, -1), 7]]


@pytest.mark.parametrize("version", [6, 7])
def test_every_kind_of_chart_shows_its_figures(page, version):
    show(page, write_calls("a", {"f": SQUARES}, version))
    for kind in KINDS:
        page.go(f"#routine/0?chart={kind}")
        expected = expected_series(kind) * (2 if kind == "cost" else 1)  # and the fit
        assert numbers(page) == [pytest.approx(column, rel=0.001) for column in [SIZES, *expected]]
        assert pixels_in_first_colour(page) > 20
    page.go("#routine/0?chart=ratio&cost=self&bound=1&log=xy")
    assert numbers(page)[1] == [3 * n for n in SIZES]


def test_the_pointer_reads_values(page):
    show(page, write_calls("a", {"f": SQUARES}), fragment="#routine/0?chart=range")
    ActionChains(page.driver).move_to_element(page.find(".u-over")).perform()
    page.settle()
    assert page.texts(".u-value") == ["640", "1,228,800", "819,200", "409,600"]


def test_the_keyboard_alone_searches_opens_a_routine_and_reads_its_chart(page):
    show(page, write_calls("a", THREE), fragment="#routine/0")
    page.press("/", "squ")
    page.press(Keys.TAB * (len(page.texts("#table th")) + 1), Keys.ENTER)
    assert page.texts("h1") == ["square"]
    page.press(Keys.TAB * (len(page.texts(".flag a")) + 3), Keys.ENTER)
    assert page.fragment.endswith("?chart=total")
    page.press(Keys.TAB * (len(page.texts(".controls button")) - 2), Keys.RIGHT, Keys.RIGHT)
    assert page.texts(".u-value") == ["20", "2,400"]


def test_a_baseline_shows_what_changed(page):
    old = write_calls("old", {"f": once(lambda n: 900 * n), "removed": once(lambda n: 2), "same": once(lambda n: n)})
    new = write_calls("new", {"f": once(lambda n: 9 * n * n), "added": once(lambda n: 1), "same": once(lambda n: n)})
    show(page, "--baseline", old, new)
    page.click("#tab-changes")
    assert page.rows("#table") == [
        ["f", "+17,365,500", "+757%", "2,295,000", "19,660,500", "n → n^2"],
        ["removedgone", "-16", "−100%", "16", "0", ""],
        ["addednew", "+8", "from 0", "0", "8", "1"]]
    page.click("#table a")
    assert numbers(page)[1::2] == [[900 * n for n in SIZES], [9 * n * n for n in SIZES]]


def test_a_sweep_shows_its_finding_against_the_workload(page):
    show(page, write_sweep(), fragment="#finding/1")
    assert numbers(page)[:2] == [SIZES, [1000 * n * n for n in SIZES]]


def test_odd_names_show_as_written(page):
    profile = write_calls("a", dict.fromkeys(ODD_NAMES, SQUARES))
    show(page, "--baseline", write_calls("old", {"f": SQUARES}), profile)
    assert sorted(names(page)) == sorted(ODD_NAMES)
    page.go("#changes")
    assert set(page.texts("#table a")) == set(ODD_NAMES) and page.texts("img") == []
    page.go("#routine/0")
    assert page.texts("h1")[0] in ODD_NAMES


def test_odd_fragments_and_thin_data_break_nothing(page):
    show(page, write_calls("a", {"f": once(lambda n: 5, [0])}, metric="rms"))
    for fragment in "#routine/9", "#routine/length", "#finding/0", "#changes", "#%":
        page.go(fragment)
        assert page.texts(".flag") == ["This page has no such view."]
    page.go("#routine/0?chart=constructor&line=7-x&log=y")
    assert numbers(page) == [[0], [5]]
    page.go("#routine/0?log=x")
    assert page.texts("figure .remark") == ["Every value is unknown, or is 0 on a log axis."]


def test_a_profile_without_calls_or_routines_still_opens(page):
    show(page, write_calls("a", {"f": {}}), fragment="#routine/0")
    assert page.texts("figure .remark") == ["Every value is unknown."]
    show(page, write_calls("a", {}))
    assert page.texts("[role=status]") == ["0 routines"]


def test_every_view_fits_a_narrow_screen_in_the_dark(page):
    profile = TESTS / "data/v7-contexts.aprof"
    show(page, "--baseline", profile, profile)
    light = page.find("body").value_of_css_property("background-color")
    page.screen(340, 700, "dark")
    for fragment in "#findings", "#routines", "#changes", "#routine/0?chart=ratio":
        page.go(fragment)
        assert page.script("const { scrollWidth, clientWidth } = document.documentElement;"
                           "return scrollWidth - clientWidth") == 0
    assert page.find("body").value_of_css_property("background-color") != light


@pytest.mark.slow
def test_the_page_for_python_is_small_and_works(page):
    aprof("run", "-o", "a.aprof", "--", "/usr/bin/python3", "-c", "import asyncio, decimal, json")
    show(page, "--baseline", "a.aprof", "a.aprof", fragment="#routines?q=_PyEval_EvalFrameDefault")
    assert Path("page.html").stat().st_size < 10_000_000
    page.click("#table a")
    assert pixels_in_first_colour(page) > 100


def test_start_up_routines_come_last_in_the_table(page):
    aprof("run", "-o", "a.aprof", "--", build("distinct.c", "-O1"))
    show(page, "a.aprof", fragment="#routines")
    assert names(page)[0] == "main"
    page.open(Path("page.html"), "#routines?q=__libc_start_main")
    assert len(names(page)) == 1


def test_an_imported_profile_shows_no_sizes_or_calls_and_no_change_within_the_error(page):
    for threads in 1, 2:
        aprof("import", "-o", f"{threads}.aprof", TESTS / f"data/imports/perf-{threads}.txt")
    show(page, "--baseline=1.aprof", "2.aprof")
    assert "no input sizes" in page.texts(".card")[0]
    assert page.texts("#table th") == ["Routine", "Share", "Cost", "Self", "Where"]
    page.click("#table a")
    assert page.texts(".facts dd")[2:4] == ["not known", "not known"]
    page.go("changes")
    assert "deposit" in names(page) and "transfer" not in names(page)


def test_a_finding_is_charted_in_its_own_measure(page, usage):
    aprof("sweep", "--sizes=100,200,400,800", "--out-dir=runs", usage, "churn={n}")
    show(page, "runs", fragment="#finding/1")
    assert "bytes allocated" in page.find("figure").get_attribute("innerHTML")
    assert numbers(page)[1] == [16 * n * (n + 1) // 2 for n in (100, 200, 400, 800)]
