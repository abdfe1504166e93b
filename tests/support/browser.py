# SPDX-License-Identifier: GPL-2.0-or-later
"""A headless Chromium that opens pages from files, and keeps a record of what they request."""
import json
import os
import shutil

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By

QUIET = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
         "--disable-background-networking", "--disable-component-update", "--disable-dev-shm-usage"]


class Browser:
    def __init__(self):
        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium")
        for flag in QUIET + ["--no-sandbox"] * (os.geteuid() == 0):
            options.add_argument(flag)
        options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
        self.driver = webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)
        self.url = None
        self.screen()

    def screen(self, width=1280, height=900, scheme="light"):
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
            "width": width, "height": height, "deviceScaleFactor": 1, "mobile": False})
        self.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {
            "features": [{"name": "prefers-color-scheme", "value": scheme}]})

    def open(self, path, fragment=""):
        """Loads the page afresh."""
        self.url = path.resolve().as_uri()
        self.driver.get("about:blank")
        self.driver.get(self.url + fragment)
        self.settle()

    def settle(self):
        """Waits until a new view has been made and its charts have been sized and drawn."""
        self.driver.execute_async_script(
            "const next = (n) => n ? requestAnimationFrame(() => next(n - 1)) : arguments[0](); next(3)")

    def go(self, fragment):
        self.script("location.hash = arguments[0]", fragment)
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

    def texts(self, selector):
        return self.script("return [...document.querySelectorAll(arguments[0])].map(e => e.textContent)",
                           selector)

    def rows(self, selector):
        return self.script("return [...document.querySelectorAll(arguments[0] + ' tbody tr')]"
                           ".map(row => [...row.cells].map(cell => cell.textContent))", selector)

    @property
    def fragment(self):
        return self.script("return location.hash")

    def complaints(self):
        """The console's messages, and the requests for anything but a page, since the last call."""
        events = [json.loads(entry["message"])["message"] for entry in self.driver.get_log("performance")]
        asked = [event["params"] for event in events if event["method"] == "Network.requestWillBeSent"]
        return [entry["message"] for entry in self.driver.get_log("browser")] + [
            each["request"]["url"] for each in asked
            if each["type"] != "Document" or each["request"]["url"].startswith("http")]
