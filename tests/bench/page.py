# SPDX-License-Identifier: GPL-2.0-or-later
"""How long the page of a large profile takes to open, and to turn to another view.

The peer is the page of the smallest profile, that of `true`, in the same browser. APROF names the command,
and PAGE_BROWSER the browser. The exit status is 1 if a page takes a second to open.
"""
import os
import sys
import tempfile
from pathlib import Path
from statistics import median

from support import aprof
from support.browser import Browser, new_browser

REPEATS = 7
MOST_SECONDS = 1

PYTHON = ("import argparse, decimal, email, json, re\n"
          "text = json.dumps([{'id': i, 'name': f'item{i}'} for i in range(20000)])\n"
          "print(len(json.loads(text)), len(re.findall(r'item\\d+', text)))")
SQL = ("create table t(a, b); with recursive c(i) as (select 1 union all select i + 1 from c where i < 20000) "
       "insert into t select i, i * 7919 % 1000 from c; create index by_b on t(b); "
       "select count(*) from (select sum(a) from t group by b);")
RUNS = {"true": ["--", "true"],
        "python3": ["--", "/usr/bin/python3", "-c", PYTHON],
        "sqlite3": ["--collect-cct=yes", "--", "sqlite3", ":memory:", SQL]}
VIEWS = ["#routines?sort=self", "#routines?q=a", "#routine/0", "#lines", "#flame"]

# Seconds from setting the address, or without one from the start of loading, until a frame has been drawn.
TIMER = """const [fragment, done] = arguments, start = fragment ? performance.now() : 0;
           const drawn = () => requestAnimationFrame(() => setTimeout(() => done((performance.now() - start) / 1000)));
           if (!fragment) drawn();
           else { addEventListener("hashchange", drawn, { once: true }); location.hash = fragment; }"""


def seconds_of(browser: Browser, page: Path) -> list[float]:
    """To open the page, and then for each view."""
    browser.driver.get("about:blank")
    browser.driver.get(page.resolve().as_uri())
    return [browser.driver.execute_async_script(TIMER, fragment) for fragment in ["", *VIEWS]]


def measure(browser: Browser) -> bool:
    opening = {}
    print(f"{'':8} {'MB':>5} {'Open, s':>8} {'x true':>7} {'Slowest view, s':>16}")
    for name, arguments in RUNS.items():
        page = Path(f"{name}.html")
        aprof("run", "-q", "-o", f"{name}.aprof", *arguments)
        aprof("html", "-o", page, f"{name}.aprof")
        opening[name], *views = map(median, zip(*(seconds_of(browser, page) for _ in range(REPEATS))))
        print(f"{name:8} {page.stat().st_size / 1e6:5.1f} {opening[name]:8.2f} "
              f"{opening[name] / opening['true']:7.1f} {max(views):16.2f}")
    return max(opening.values()) < MOST_SECONDS


def main() -> int:
    browser = new_browser()
    try:
        browser.screen()
        with tempfile.TemporaryDirectory() as folder:
            os.chdir(folder)
            return 0 if measure(browser) else 1
    finally:
        browser.driver.quit()


if __name__ == "__main__":
    sys.exit(main())
