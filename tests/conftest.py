# SPDX-License-Identifier: GPL-2.0-or-later
"""Every test starts in an empty folder, some with the test suite's stand-in, and the run ends with a plain count."""
import pytest
from support import PREFIX, TESTS, run


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def suite_folder(tmp_path_factory):
    """The programs are static, since Valgrind then starts in a fifth of the time."""
    folder = tmp_path_factory.mktemp("suite")
    for name in "suite", "runner":
        run("gcc", "-g", "-O1", "-static", "-pthread", f"-I{PREFIX}/include", TESTS / f"programs/{name}.c", "-o", folder / name)
    return folder


@pytest.fixture
def suite(suite_folder, tmp_path):
    """./suite, with ./runner beside it."""
    for name in "suite", "runner":
        (tmp_path / name).symlink_to(suite_folder / name)
    return "./suite"


@pytest.fixture(scope="session")
def usage(tmp_path_factory):
    program = tmp_path_factory.mktemp("usage") / "usage"
    run("g++", "-g", "-O1", "-static", "-pthread", f"-I{PREFIX}/include", TESTS / "programs/usage.cpp", "-o", program)
    return str(program)


def pytest_unconfigure(config):
    reporter = config.pluginmanager.get_plugin("terminalreporter")
    if reporter and not hasattr(config, "workerinput"):
        passed, failed, errors, skipped = (
            len(reporter.stats.get(outcome, [])) for outcome in ("passed", "failed", "error", "skipped"))
        if skipped:
            print(f"{skipped} tests were SKIPPED, for the reasons above")
        print(f"{passed} passed, {failed + errors} failed")
