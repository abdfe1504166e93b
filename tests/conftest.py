# SPDX-License-Identifier: GPL-2.0-or-later
"""Every test starts in an empty folder, and the run ends with a plain count."""
import pytest


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def pytest_unconfigure(config):
    reporter = config.pluginmanager.get_plugin("terminalreporter")
    if reporter and not hasattr(config, "workerinput"):
        passed, failed, errors, skipped = (
            len(reporter.stats.get(outcome, [])) for outcome in ("passed", "failed", "error", "skipped"))
        if skipped:
            print(f"{skipped} tests were SKIPPED, for the reasons above")
        print(f"{passed} passed, {failed + errors} failed")
