# SPDX-License-Identifier: GPL-2.0-or-later
"""No view breaks a rule of axe-core, which checks WCAG and good practice. .ci/browsers brings it."""
import os
from pathlib import Path

import pytest

from support import TESTS, aprof

CHECK = """
    const [done] = arguments;
    axe.run({ resultTypes: ["violations"] }).then(({ violations }) =>
        done(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`)));"""


def violations(page):
    page.script(Path(os.environ["AXE_CORE"]).read_text())
    return page.driver.execute_async_script(CHECK)


@pytest.mark.axe
@pytest.mark.parametrize("screen", [(1280, 900, "light"), (390, 800, "dark")], ids=["desk", "phone"])
def test_no_view_has_a_violation(page, screen, suite):
    page.screen(*screen)
    aprof("run", "-o", "old", suite, "append=900")
    aprof("run", "-o", "new", "--per=test_*", "--collect-cct=yes", suite, "distinct=900", "distinct=800", "pairs=700")
    aprof("run", "-o", "small", suite, "distinct=700", "sum=10000000")
    aprof("sweep", "--sizes=200,400,800,1600", "--out-dir=runs", suite, "distinct={n}")
    for profiles, fragments in [
        (["--baseline=old", "new"], ["#findings?finding1-numbers=1&q=test", "#finding/1", "#parts", "#part/0",
                                     "#lines?q=suite", "#flame", "#changes?q=test", "#routines?q=start"]),
        (["small"], ["#findings?q=test", "#lead/1", "#flame"]),
        (["runs"], ["#findings?q=test&run1-hide=1", "#routines?measure=syscalls"]),
        ([TESTS / "data/v6-contexts.aprof"], ["#routine/0"]),
    ]:
        page.show(*profiles)
        for fragment in fragments:
            page.go(fragment)
            assert violations(page) == [] and "no such view" not in page.text("main"), fragment
    page.show("new")
    page.click(".finding .label a.place")
    assert violations(page) == []
