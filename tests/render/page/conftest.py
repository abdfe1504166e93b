# SPDX-License-Identifier: GPL-2.0-or-later
"""The page of aprof html, in a headless browser. Every test also fails on a message in the console or
a request for anything but the page."""
import pytest
from support.browser import new_browser


@pytest.fixture(scope="session")
def browser():
    opened = new_browser()
    yield opened
    opened.driver.quit()


@pytest.fixture
def page(browser):
    browser.screen()
    yield browser
    assert browser.complaints() == []
