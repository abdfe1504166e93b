# SPDX-License-Identifier: GPL-2.0-or-later
"""Headless browsers that open pages from files. PAGE_BROWSER picks Chromium, the default, or Firefox."""
import json
import os
import shutil
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.chrome.service import Service as ChromeService
from selenium.webdriver.common.by import By
from selenium.webdriver.firefox.service import Service as FirefoxService

from support import aprof

QUIET = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
         "--disable-background-networking", "--disable-component-update", "--disable-dev-shm-usage",
         "--disable-smooth-scrolling"]


class Browser:
    driver = url = None

    def show(self, *arguments, fragment=""):
        """Makes the page of these profiles, and opens it."""
        aprof("html", "-o", "page.html", *arguments)
        self.open(Path("page.html"), fragment)

    def open(self, path, fragment=""):
        """Loads the page afresh."""
        self.url = path.resolve().as_uri()
        self.driver.get("about:blank")
        self.driver.get(self.url + fragment)
        self.settle()

    def follow_own_link(self):
        """Opens the present address as someone would who was sent it."""
        self.open(Path("page.html"), self.fragment)

    def settle(self):
        """Waits until a new view has been made and its charts have been drawn."""
        self.driver.execute_async_script(
            "const next = (n) => n ? requestAnimationFrame(() => next(n - 1)) : arguments[0](); next(3)")

    def go(self, fragment):
        self.script("location.hash = arguments[0]", fragment)
        self.settle()

    def back(self):
        self.driver.back()
        self.settle()

    def script(self, text, *arguments):
        return self.driver.execute_script(text, *arguments)

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def click(self, selector):
        self.find(selector).click()
        self.settle()

    def press(self, *keys):
        webdriver.ActionChains(self.driver).send_keys(*keys).perform()
        self.settle()

    def focus(self, selector):
        self.script("arguments[0].focus()", self.find(selector))

    def touch(self, selector, *fingers):
        """Each finger goes from one distance to another, in pixels right of the element's middle."""
        target = self.find(selector)
        self.script("arguments[0].scrollIntoView({block: 'center'})", target)

        def move(x):
            return {"type": "pointerMove", "duration": 50, "x": x, "y": 0,
                    "origin": {"element-6066-11e4-a52e-4f735466cecf": target.id}}

        self.driver.execute("actions", {"actions": [
            {"type": "pointer", "id": f"finger{i}", "parameters": {"pointerType": "touch"},
             "actions": [move(start), {"type": "pointerDown", "button": 0}, move((start + end) // 2), move(end),
                         {"type": "pointerUp", "button": 0}]} for i, (start, end) in enumerate(fingers)]})
        self.driver.execute("clearActionState")
        self.settle()

    def texts(self, selector):
        return self.script("return [...document.querySelectorAll(arguments[0])].map(e => e.textContent)",
                           selector)

    def text(self, selector):
        return "\n".join(self.texts(selector))

    def rows(self, selector):
        return self.script("return [...document.querySelectorAll(arguments[0] + ' tbody tr')]"
                           ".map(row => [...row.cells].map(cell => cell.textContent))", selector)

    def names(self):
        """Those in the view's main table."""
        return self.texts("#table tbody tr > :first-child .name")

    def numbers(self):
        """The columns of the table under the first chart."""
        self.click("figure summary")
        return [[float(text.replace(",", "").replace("–", "nan")) for text in column]
                for column in zip(*self.rows(".numbers"))]

    def box(self, selector):
        """Where the element is in the window."""
        return self.script("return arguments[0].getBoundingClientRect().toJSON()", self.find(selector))

    def pixels_in_first_colour(self):
        return self.script("""
            const canvas = document.querySelector("canvas");
            const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
            const colour = getComputedStyle(document.body).getPropertyValue("--series-0");
            const rgb = [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
            return data.filter((_, i) => i % 4 === 0 && rgb.every((v, k) => Math.abs(data[i + k] - v) < 3)).length;""")

    @property
    def fragment(self):
        return self.script("return location.hash")


class Chromium(Browser):
    def __init__(self):
        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium")
        for flag in QUIET + ["--no-sandbox"] * (os.geteuid() == 0):
            options.add_argument(flag)
        options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
        self.driver = webdriver.Chrome(service=ChromeService(shutil.which("chromedriver")), options=options)

    def screen(self, width=1280, height=900, scheme="light"):
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
            "width": width, "height": height, "deviceScaleFactor": 1, "mobile": False})
        self.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {
            "features": [{"name": "prefers-color-scheme", "value": scheme}]})

    def complaints(self):
        """The console's messages, and the requests for anything but a page, since the last call."""
        events = [json.loads(entry["message"])["message"] for entry in self.driver.get_log("performance")]
        asked = [event["params"] for event in events if event["method"] == "Network.requestWillBeSent"]
        return [entry["message"] for entry in self.driver.get_log("browser")] + [
            each["request"]["url"] for each in asked
            if each["type"] != "Document" or each["request"]["url"].startswith("http")]


class Firefox(Browser):
    """Its window cannot be as narrow as a phone, so screen() sizes the page within it."""

    def __init__(self):
        options = webdriver.FirefoxOptions()
        options.binary_location = shutil.which("firefox-esr")
        for flag in "--headless", "--width=1400", "--height=1100":
            options.add_argument(flag)
        for name, value in {"network.dns.disabled": True, "general.smoothScroll": False}.items():
            options.set_preference(name, value)
        service = FirefoxService(shutil.which("geckodriver"), service_args=["--allow-system-access"], log_path=os.devnull)
        self.driver = webdriver.Firefox(service=service, options=options)

    def as_browser(self, text, *arguments):
        with self.driver.context(self.driver.CONTEXT_CHROME):
            return self.script(text, *arguments)

    def screen(self, width=1280, height=900, scheme="light"):
        self.as_browser("""
            const [width, height, scheme] = arguments;
            gBrowser.selectedBrowser.style.cssText = `width: ${width}px; height: ${height}px`;
            Services.prefs.setIntPref("layout.css.prefers-color-scheme.content-override", scheme === "dark" ? 0 : 1);
            """, width, height, scheme)
        self.settle()

    def complaints(self):
        """The page's errors and warnings since the last call. Its policy makes an error of any request."""
        return self.as_browser("""
            const all = Services.console.getMessageArray();
            Services.console.reset();
            return all.filter((each) => each instanceof Ci.nsIScriptError && each.sourceName.startsWith("file:"))
                .map((each) => each.message);""")


def new_browser():
    return {"chromium": Chromium, "firefox": Firefox}[os.environ.get("PAGE_BROWSER", "chromium")]()
