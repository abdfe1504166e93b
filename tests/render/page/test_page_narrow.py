# SPDX-License-Identifier: GPL-2.0-or-later
"""On a phone's screen nothing is cut off, and what matters stays in view."""
import pytest

from support import TESTS
from support.charted import once, write_calls
from support.made_up import Routine, write

WIDTH = 390
LONG = ("std::_Rb_tree<" + "std::pair<std::__cxx11::basic_string<char, std::char_traits<char> > const, int>, " * 20
        + "int>::_M_get_insert_hint_unique_pos(int const&)")

# What lies outside the window's width, or outside a box that clips or scrolls it. The flame graph
# shortens names on purpose, and a chart's numbers have their sizes fixed at the left.
CUT_OFF = """
    const isCut = (each) => {
        const { left, right, width } = each.getBoundingClientRect();
        return width && (left < 0 || right > document.documentElement.clientWidth + 0.5
            || (getComputedStyle(each).overflowX !== "visible" && each.scrollWidth > each.clientWidth + 1));
    };
    return [...document.querySelectorAll("body *:not(.flame *, .numbers, .numbers *, .chart *, select, input)")]
        .filter(isCut).map((each) => each.outerHTML.slice(0, 80));"""

# Each text that is drawn on the canvas when the chart is drawn again, and the room that it takes.
LABELS = """
    const [done] = arguments, canvas = document.querySelector("canvas"), labels = [];
    const context = canvas.getContext("2d"), { fillText, clearRect } = CanvasRenderingContext2D.prototype;
    context.clearRect = (...all) => { labels.length = 0; clearRect.apply(context, all); };
    context.fillText = (text, x, y) => {
        const room = context.measureText(text);
        if (text) labels.push([x - room.actualBoundingBoxLeft, x + room.actualBoundingBoxRight,
                               y - room.actualBoundingBoxAscent, y + room.actualBoundingBoxDescent]);
        fillText.call(context, text, x, y);
    };
    for (const _ of "12") document.querySelector(".legend button").click();
    requestAnimationFrame(() => done([canvas.width, canvas.height, labels]));"""


@pytest.fixture
def phone(page):
    page.screen(WIDTH, 800)
    return page


@pytest.mark.parametrize("name", ["contexts", "parts", "script", "measures"])
def test_no_view_is_cut_off(phone, name):
    profile = TESTS / f"data/v7-{name}.aprof"
    phone.show("--baseline", profile, profile)
    for fragment in [*phone.script("return [...document.querySelectorAll('nav a')].map(a => a.hash)"), "#part/0"]:
        phone.go(fragment)
        assert phone.script(CUT_OFF) == [], fragment
    phone.go("#routines")
    phone.click("#table a")
    assert phone.script(CUT_OFF) == []


def test_the_dark_has_its_own_colours(page):
    page.show(write_calls("a", {}))
    light = page.find("body").value_of_css_property("background-color")
    page.screen(340, 700, "dark")
    assert page.find("body").value_of_css_property("background-color") != light and page.script(CUT_OFF) == []


def test_the_name_the_sorted_column_and_the_focus_stay_in_view(phone):
    phone.show(write("a", Routine(LONG, 10**14, calls=7, size=123456789, file="/src/a_rather_long_name_of_a_file.cpp"),
                     Routine("f", 5)), fragment="#routines")
    for key, text in ("size", "123,456,789"), ("self", "700,000,000,000,000"), ("where", "a_rather_long_name_of_a_file.cpp:1"):
        phone.click(f"#sort-{key}")
        name, chief, focus = map(phone.box, ["#table td", "#table td.chief", ":focus"])
        assert phone.texts("#table td.chief")[0] == text and phone.script("return document.activeElement.id") == f"sort-{key}"
        assert abs(name["top"] - chief["top"]) < 10 and name["right"] <= chief["left"] + 1
        assert all(box["left"] >= 0 and box["right"] <= WIDTH and 0 <= box["top"] < 800 for box in (name, chief, focus))
        assert phone.script(CUT_OFF) == []


def test_a_long_name_and_a_long_command_leave_the_figures_on_the_first_screen(phone):
    phone.show(write("a", Routine(LONG, 5), program="prog " + "--option " * 300), fragment="#routine/0")
    assert phone.box(".facts")["bottom"] < 600
    phone.click("main summary")
    phone.click("header summary")
    assert LONG in phone.text("main") and phone.text("header").count("--option") > 300 and phone.script(CUT_OFF) == []


@pytest.mark.parametrize("settings", ["", "log=xy", "zoom=999990000_1000000040", "log=x&zoom=300_3000", "chart=ratio&bound=n^3"])
def test_no_title_or_label_of_an_axis_is_clipped_or_overprinted(phone, settings):
    sizes = [*(10**power for power in range(1, 10)), 999999999]
    phone.show(write_calls("a", {"f": once(lambda n: 3 * n, sizes)}), fragment="#routine/0?" + settings)
    width, height, labels = phone.driver.execute_async_script(LABELS)
    assert len(labels) >= 4 and all(left >= 0 and right <= width and top >= 0 and bottom <= height
                                    for left, right, top, bottom in labels)
    assert not any(a[0] < b[1] and b[0] < a[1] and a[2] < b[3] and b[2] < a[3]
                   for i, a in enumerate(labels) for b in labels[:i])
    up, chart, across = map(phone.box, [".axis-title.up", ".chart", ".axis-title.across"])
    assert up["bottom"] <= chart["top"] + 0.5 and chart["bottom"] <= across["top"] + 0.5 and phone.script(CUT_OFF) == []
    assert phone.text(".across").startswith("input size n (4-byte cells read)")
