# SPDX-License-Identifier: GPL-2.0-or-later
"""--lang=python, in the interpreter that SCRIPT_PYTHON names, or else in the one that runs the tests."""
import json
import os
import re
import sys
from pathlib import Path

import pytest
from support import TESTS, aprof, aprof_json, run

PYTHON = os.environ.get("SCRIPT_PYTHON", sys.executable)
GROWTH = TESTS / "programs/scripts/growth.py"


@pytest.fixture(autouse=True)
def with_one_hash_seed(monkeypatch):
    """So that a failure repeats. Set another, or `random`, to see that a case lies clear of the thresholds."""
    monkeypatch.setenv("PYTHONHASHSEED", os.environ.get("PYTHONHASHSEED", "0"))


def marked(name):
    [number] = [number for number, line in enumerate(GROWTH.read_text().splitlines(), 1)
                if name in line.partition("# blame:")[2].split()]
    return f"growth.py:{number}"


def profiled(*arguments, python=PYTHON, options=()):
    """The report, once the script has been seen to behave as it does by itself."""
    alone = run(python, *arguments, status=None)
    done = aprof("run", "-q", "--lang=python", "-o", "p.aprof", *options, "--", python, *arguments, status=alone.returncode)
    assert [re.sub(r"in [\d.]+s.*", "", text) for text in (done.stdout, done.stderr)] == [
        re.sub(r"in [\d.]+s.*", "", text) for text in (alone.stdout, alone.stderr)]
    return aprof_json("report", "p.aprof")


@pytest.mark.parametrize("name", ["front", "pairs", "generator", "coroutine", "callback", "library", "within_a_call", "sorting", "appending",
                                  "thread", "forked", "spawned", "traced"])
def test_the_users_line_is_named(name):
    assert [finding["location"] for finding in profiled(GROWTH, name)["findings"]] == [marked(name)]


def test_a_finding_in_a_virtual_environment_has_its_words_its_page_and_its_place_in_sarif():
    run(PYTHON, "-m", "venv", "--without-pip", "env")
    [finding] = profiled("-X", "dev", GROWTH, "member", python="env/bin/python")["findings"]
    assert [finding[key] for key in ("location", "caller", "calls")] == [marked("member"), "member", 800]
    assert [step["routine"] for step in finding["path"]] == ["(interpreter)", "<module>", "member"]
    text = aprof("report", "p.aprof").stdout
    assert "| if word not in seen:" in text and "member runs this line 800 times" in text and "newer than" not in text
    assert "The cost lands in the native routine list_contains." in text and "--lang" not in text
    aprof("html", "-o", "p.html", "p.aprof")
    assert "if word not in seen:" in Path("p.html").read_text()
    [result] = json.loads(aprof("check", "--format=sarif", "p.aprof", status=1).stdout)["runs"][0]["results"]
    assert "member runs this line" in result["message"]["text"]


def test_a_loop_in_a_package_is_told_at_the_users_call():
    package = Path("site-packages/tidy")
    package.mkdir(parents=True)
    (package / "__init__.py").write_text("def repeated(items):\n    for item in items:\n        items.count(item)\n"
                                         "def each(items, call):\n    for item in items:\n        call(item)\n")
    Path("a.py").write_text("import sys\nsys.path.append('site-packages')\nimport tidy\nitems = list(map(float, range(800)))\n"
                            "tidy.repeated(items)\ndef look(item):\n    return items.index(item)\ntidy.each(items, look)\n")
    findings = profiled("a.py")["findings"]
    assert [(each["location"], each["loop_location"]) for each in findings] == [("a.py:5", "tidy/__init__.py:3"), ("a.py:7", "a.py:7")]
    assert "It grows inside a library: in repeated, at tidy/__init__.py:3.\n  3 | items.count(item)\n" in aprof("report", "p.aprof").stdout


def test_two_lines_of_one_loop_are_two_findings():
    findings = profiled(GROWTH, "two_lines")["findings"]
    assert sorted(each["location"] for each in findings) == [marked("first_line"), marked("second_line")]
    assert all(0.3 < each["share"] < 0.5 for each in findings)


def test_threads_may_run_one_native_loop_at_once():
    assert profiled(GROWTH, "unlocked", options=["--fair-sched=yes"])["findings"] == []


def test_matrices_and_garbage_collection_are_no_findings():
    assert profiled(GROWTH, "healthy")["findings"] == []


def test_deep_recursion_and_exceptions_behave_as_usual():
    report = profiled(GROWTH, "overflow")
    assert report["findings"] + report["leads"] == []


def test_pytest_with_per_names_the_test():
    Path("test_it.py").write_text("def test_sum():\n    assert sum(range(9999))\n"
                                  "def test_index():\n    items = list(map(float, range(400)))\n"
                                  "    for item in items:\n        items.index(item)\n")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
        report = profiled("-m", "pytest", "-q", "-p", "no:cacheprovider", "--assert=plain", options=["--per=test_*"])
    assert [(each["location"], each["per"]) for each in report["findings"]] == [("test_it.py:6", "test_index")]


def test_a_sweep_and_a_gate_follow_a_script_that_is_edited():
    source = "import sys\n{}seen = {}\nfor i in range(int(sys.argv[1])):\n    if i + .5 not in seen:\n        seen.{}(i + .5)\n"
    for folder, parts in ("old", ("", "set()", "add")), ("new", ("\n\n", "[]", "append")):
        Path("a.py").write_text(source.format(*parts))
        aprof("sweep", "--lang=python", "--sizes=100,200,400,800", "--out-dir", folder, "--", PYTHON, "-S", "a.py", "{n}")
    assert [(each["location"], each["growth"]) for each in aprof_json("report", "new")["findings"]] == [("a.py:6", ["n^2"])]
    assert aprof_json("predict", "--workload=8000", "new")["cost"] > 20 * aprof_json("predict", "--workload=8000", "old")["cost"]
    assert "a.py:6" in aprof("diff", "--fail-on-growth", "old", "new", status=1).stdout
    aprof("diff", "--fail-on-growth", "new", "old")


def test_without_the_option_the_profile_is_native_and_hints_at_it():
    text = aprof("run", "--", PYTHON, "-S", "-c", "for i in range(99999): pass").stderr
    assert "_PyEval_EvalFrameDefault" in text and "run it with --lang=python" in text


@pytest.mark.old_python
def test_an_old_python_gets_a_message_and_a_native_profile():
    done = aprof("run", "--lang=python", "-o", "p.aprof", "--", os.environ["OLD_PYTHON"], "-S", "-c", "print(7)")
    assert done.stdout == "7\n" and "needs a usual build of CPython 3.11 or later" in done.stderr
    assert "_PyEval_EvalFrameDefault" in {row["name"] for row in aprof_json("report", "p.aprof")["routines"]}
