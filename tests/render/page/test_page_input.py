# SPDX-License-Identifier: GPL-2.0-or-later
"""Everything works by keyboard and by touch."""
from selenium.webdriver import Keys

from support import aprof
from support.charted import SQUARES, THREE, once, write_calls

DENSE = {"f": once(lambda n: n * n, range(1, 1001))}


def size_read(page):
    return int(page.texts(".u-value")[0].replace(",", ""))


def zoom_of(page):
    return [float(end) for end in page.script("return new URLSearchParams(location.hash.split('?')[1]).get('zoom')").split("_")]


def test_the_keyboard_alone_searches_opens_a_routine_and_reads_its_chart(page):
    page.show(write_calls("a", THREE), fragment="#routine/0")
    page.press("/", "squ")
    page.press(Keys.TAB * (len(page.texts("#table th")) + 1), Keys.ENTER)
    assert page.texts("h1") == ["square"]
    page.press(Keys.TAB * (len(page.texts(".flag a")) + 3), Keys.ENTER)
    assert page.fragment.endswith("?chart=total")
    page.press(Keys.TAB * (len(page.texts(".controls button")) - 2), Keys.RIGHT, Keys.RIGHT)
    assert page.texts(".u-value") == ["20", "2,400"]


def test_keys_zoom_in_on_the_point_that_is_read_and_the_arrows_stay_in_view(page):
    page.show(write_calls("a", DENSE), fragment="#routine/0")
    page.focus(".chart")
    page.press(Keys.RIGHT * 40, "+++")
    assert size_read(page) == 40 and zoom_of(page) == [35, 165]
    page.press(Keys.LEFT * 10)
    assert size_read(page) == 35
    page.press(Keys.END, Keys.RIGHT)
    assert size_read(page) == 165
    page.press(">", Keys.HOME)
    assert size_read(page) == 100
    page.press("-")
    assert zoom_of(page)[1] - zoom_of(page)[0] in range(260, 264)
    page.press("0", Keys.END)
    assert size_read(page) == 1000 and "zoom" not in page.fragment


def test_zooming_on_a_log_axis_ends_at_a_few_sizes_and_comes_all_the_way_back(page):
    page.show(write_calls("a", DENSE), fragment="#routine/0?log=xy")
    page.focus(".chart")
    page.press(Keys.END, "+" * 20, Keys.HOME)
    assert size_read(page) >= 995 and page.pixels_in_first_colour() > 5
    page.press("-" * 20, Keys.HOME)
    assert size_read(page) == 1 and "zoom" not in page.fragment


def test_the_keyboard_hides_a_series(page):
    page.show(write_calls("a", {"f": SQUARES}), fragment="#routine/0?chart=range")
    page.focus(".chart")
    page.press(Keys.TAB, Keys.TAB, Keys.SPACE)
    assert page.texts(".legend [aria-pressed=false]") == ["mean:"]


def test_a_finger_reads_a_value_and_two_zoom(page):
    page.screen(390, 800)
    page.show(write_calls("a", DENSE), fragment="#routine/0")
    page.touch(".u-over", (0, 0))
    assert abs(size_read(page) - 520) <= 8
    page.touch(".u-over", (-20, -80), (20, 80))
    low, high = zoom_of(page)
    assert abs(low - 390) <= 8 and abs(high - 650) <= 8
    page.touch(".u-over", (-100, -10), (100, 10))
    assert "zoom" not in page.fragment
    page.click("[aria-label='Zoom in']")
    assert zoom_of(page)[1] - zoom_of(page)[0] in range(520, 523)


def test_a_zoom_between_two_points_keeps_the_curve_and_reads_nothing(page):
    page.show(write_calls("a", {"f": SQUARES}), fragment="#routine/0?zoom=800_900")
    page.touch(".u-over", (0, 0))
    assert "Nothing was measured in this range." in page.text("figure") and page.texts(".u-value") == ["–"] * 3
    page.click("[aria-label='All sizes']")
    assert "Nothing was measured" not in page.text("figure")


def test_a_zoom_into_a_bar_reads_that_bar_within_the_view(page, suite):
    aprof("run", "-o", "a", suite, "distinct=900")
    page.show("a", fragment="#finding/1?finding1-zoom=600_604")
    page.focus(".chart")
    page.press(Keys.RIGHT)
    assert size_read(page) == 604 and "–" not in page.texts(".u-value")
