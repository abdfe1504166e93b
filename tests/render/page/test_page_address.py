# SPDX-License-Identifier: GPL-2.0-or-later
"""A link, or Back, gives the same view and the same place in it."""
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait

from support import aprof, build
from support.charted import SQUARES, once, write_calls
from support.made_up import Routine, write

MANY = {f"f{n}": once(lambda _, cost=n: cost, [1]) for n in range(1, 301)}


def sizes_in_view(page, chart=".chart"):
    page.focus(chart)
    ends = []
    for key in Keys.HOME, Keys.END:
        page.press(key)
        ends.append(page.texts(f"figure:has({chart}) .u-value")[0])
    return ends


def drag_over_the_middle(page):
    ActionChains(page.driver).move_to_element_with_offset(page.find(".u-over"), -480, 0).click_and_hold() \
        .move_by_offset(250, 0).move_by_offset(250, 0).release().perform()
    page.settle()


def test_a_link_keeps_the_zoom_the_hidden_series_and_the_numbers(page):
    page.show(write_calls("a", {"f": SQUARES}), fragment="#routine/0?chart=range")
    whole = page.pixels_in_first_colour()
    drag_over_the_middle(page)
    page.click(".legend button")
    page.click("figure summary")
    assert sizes_in_view(page) == ["160", "640"]
    page.follow_own_link()
    assert len(page.rows(".numbers")) == 8 and page.texts(".legend [aria-pressed=false]") == ["worst:"]
    assert whole > 100 and page.pixels_in_first_colour() == 0
    assert sizes_in_view(page) == ["160", "640"]
    ActionChains(page.driver).double_click(page.find(".u-over")).perform()
    assert sizes_in_view(page) == ["10", "1,280"] and "zoom" not in page.fragment


def test_sorting_the_callees_keeps_the_zoom_and_another_kind_of_chart_starts_afresh(page):
    profile = write("a", Routine("f", curve={n: n * n for n in (10, 20, 40, 80)}, callees={"g": 1, "h": 2}),
                    Routine("g", 1), Routine("h", 2))
    page.show(profile, fragment="#routine/0?zoom=15_50")
    page.click("#callees-sort-name")
    assert [row[0] for row in page.rows("#callees-table")] == ["g", "h"] and sizes_in_view(page) == ["20", "40"]
    page.click("#chart-total")
    assert sizes_in_view(page) == ["10", "80"]


def test_each_chart_of_a_view_has_its_own_zoom(page):
    aprof("run", "-o", "a.aprof", "--", build("distinct.c", "-O1", "-static"))
    page.show("a.aprof")
    page.script("document.querySelectorAll('.chart').forEach((chart, i) => chart.id = 'chart' + i)")
    first, second = sizes_in_view(page, "#chart0"), sizes_in_view(page, "#chart1")
    page.press("+")
    assert sizes_in_view(page, "#chart0") == first and sizes_in_view(page, "#chart1") != second
    assert "finding2-zoom=" in page.fragment and "finding1-zoom" not in page.fragment


def test_back_returns_to_the_same_row_of_a_longer_table_with_its_focus(page):
    page.show(write_calls("a", MANY), fragment="#routines")
    page.click(".more")
    page.click(".more")
    row = "#table tbody tr:nth-child(170) a"
    page.script("arguments[0].scrollIntoView({block: 'center'})", page.find(row))
    before = page.box(row)["top"]
    page.click(row)
    assert page.texts("h1") == ["f131"] and page.script("return scrollY") == 0
    page.back()
    assert len(page.names()) == 200 and abs(page.box(row)["top"] - before) <= 1
    assert page.script("return document.activeElement.textContent") == "f131"


def test_a_link_has_the_place_even_on_a_screen_of_another_width(page):
    page.show(write_calls("a", MANY), fragment="#routines?rows=150")
    row = "#table tbody tr:nth-child(90)"
    page.script("scrollBy(0, arguments[0].getBoundingClientRect().top + 5)", page.find(row))
    WebDriverWait(page.driver, 30, 0.05).until(lambda _: "at=" in page.fragment)
    link = page.fragment
    page.screen(390, 700)
    page.show("a", fragment=link)
    assert abs(page.box(row)["top"] + 5) <= 1


def test_a_setting_leaves_the_place_and_the_focus_as_they_are(page):
    page.screen(1280, 400)
    page.show(write_calls("a", {"f": SQUARES}), fragment="#routine/0")
    page.script("scrollTo(0, 200)")
    before = page.box("#log-xy")["top"]
    page.click("#log-xy")
    assert abs(page.box("#log-xy")["top"] - before) <= 1 and page.script("return document.activeElement.id") == "log-xy"


def test_a_link_keeps_the_files_that_were_opened(page):
    page.show(write("a", Routine("f", file="/f.c", lines={("/f.c", 2): 5, ("/g.h", 3): 4})), fragment="#routine/0")
    page.click("details:last-child summary .name")
    page.click("details:first-of-type summary .name")
    page.follow_own_link()
    assert page.texts("details[open] .name") == ["/g.h"]


def test_a_link_to_a_line_of_the_same_routine_keeps_its_chart(page, suite):
    aprof("run", "-o", "a", suite, "distinct=900")
    page.show("a", fragment="#routines?q=test_distinct")
    page.click("#table a")
    page.go(page.fragment + "?chart=total")
    page.click("#callees-table a.place")
    assert "chart=total" in page.fragment and "line=" in page.fragment
