# SPDX-License-Identifier: GPL-2.0-or-later
"""SARIF from check and diff."""
import json
import re
import shutil
from pathlib import Path
from urllib.parse import unquote

import pytest
from support import aprof, build, run
from support.profiles import curve, write_profile
from support.suite import SUITE_SOURCE, line_of, profiled

LOOP = int(line_of("the loop").split(":")[1])


def check_location(location):
    assert set(location) <= {"physicalLocation", "logicalLocations", "message"}
    physical = location["physicalLocation"]
    artifact = physical["artifactLocation"]
    assert re.fullmatch(r"(file://)?([\w./~-]|%[0-9A-F]{2})+", artifact["uri"], re.A) and ".." not in artifact["uri"].split("/")
    assert "uriBaseId" not in artifact or not artifact["uri"].startswith(("/", "file:"))
    assert physical.get("region", {"startLine": 1})["startLine"] >= 1


def sarif(*words, **options):
    """The one run of a log, which has been held to the rules of SARIF 2.1.0 that bear on it."""
    log = json.loads(aprof(*words, "--format=sarif", **options).stdout)
    assert set(log) == {"$schema", "version", "runs"} and log["version"] == "2.1.0"
    [one] = log["runs"]
    rules = [rule["id"] for rule in one["tool"]["driver"]["rules"]]
    assert one["tool"]["driver"]["name"] == "aprof" and len(set(rules)) == len(rules)
    assert all(isinstance(each["executionSuccessful"], bool) for each in one["invocations"])
    for result in one["results"]:
        assert rules[result["ruleIndex"]] == result["ruleId"] and result["level"] in ("error", "warning")
        assert result["message"]["text"] and not set("{}") & set(re.sub("{{|}}", "", result["message"]["text"]))
        steps = [step["location"] for flow in result.get("codeFlows", []) for step in flow["threadFlows"][0]["locations"]]
        for location in result["locations"] + steps:
            check_location(location)
    return one


def places(one):
    physical = [result["locations"][0]["physicalLocation"] for result in one["results"]]
    return [(result["ruleId"], result["level"], unquote(place["artifactLocation"]["uri"]), place.get("region", {}).get("startLine"))
            for result, place in zip(one["results"], physical)]


@pytest.fixture
def repository(monkeypatch):
    """We are in its build folder."""
    for folder in "repo/my src #1", "repo/build":
        Path(folder).mkdir(parents=True)
    run("git", "init", "repo")
    shutil.copy(SUITE_SOURCE, "repo/my src #1")
    monkeypatch.chdir("repo/build")
    return build(Path("../my src #1/suite.c").absolute(), "-O1", "-static")


def test_a_finding_is_on_its_line_with_a_path_from_the_top_of_the_repository(repository):
    profiled(repository, "distinct=700")
    one = sarif("check", "p.aprof", status=1)
    assert places(one) == [("finding", "error", "my src #1/suite.c", LOOP)]
    steps = one["results"][0]["codeFlows"][0]["threadFlows"][0]["locations"]
    assert [step["location"]["message"]["text"] for step in steps] == ["main", "act", "test_distinct"]
    assert places(sarif("check", "repo/build/p.aprof", cwd="../..", status=1)) == places(one)
    Path("../../repo").resolve().rename("../../moved")
    assert sarif("check", "p.aprof", status=1)["results"][0]["locations"] == one["results"][0]["locations"]


def test_a_dependencys_file_is_not_taken_for_one_of_the_same_name_in_the_repository(repository):
    shutil.copy(SUITE_SOURCE, "..")
    dependency = build(Path("../suite.c").absolute(), "-O1", "-static", f"-ffile-prefix-map={Path('..').absolute()}=/gone/dependency/src")
    profiled(dependency, "distinct=700")
    assert places(sarif("check", "p.aprof", status=1))[0][2] == "file:///gone/dependency/src/suite.c"


def test_what_passes_is_left_out(repository):
    profiled(repository, "distinct=700")
    Path("bounds").write_text("accept test_distinct\ncontains <= n\n")
    assert sarif("check", "--bounds=bounds", "p.aprof")["results"] == []


def test_a_bound_fails_at_its_routine_or_else_at_its_own_line(repository):
    profiled(repository, "distinct=700")
    Path("bounds").write_text("accept test_distinct\ncontains <= 1\nmissing <= n\n")
    exceeded, unchecked = places(sarif("check", "--bounds=bounds", "p.aprof", status=1))
    assert exceeded[:3] == ("bound-exceeded", "error", "my src #1/suite.c")
    assert unchecked == ("bound-unchecked", "error", "build/bounds", 3)


def test_a_diff_has_only_the_new_findings_and_the_gates_that_failed(repository):
    profiled(repository, "pairs=900", output="old.aprof")
    profiled(repository, "pairs=900", "distinct=1500")
    assert places(sarif("diff", "old.aprof", "p.aprof")) == [("finding", "warning", "my src #1/suite.c", LOOP)]
    failed = places(sarif("diff", "--fail-on-growth", "--fail-above=5%", "old.aprof", "p.aprof", status=1))
    assert [each[:3] for each in failed] == [(rule, "error", "my src #1/suite.c") for rule in ("finding", "cost-rose")]
    assert sarif("diff", "--fail-on-growth", "p.aprof", "p.aprof")["results"] == []


def test_names_are_no_placeholders_or_links_and_a_loss_is_a_notification():
    write_profile("p.aprof", {"{f}[x](y)": curve(lambda n: 100 * n * n)}, records=['h lost 0 "A profile was lost."'])
    one = sarif("check", "p.aprof", status=1)
    assert "{{f}}" in one["results"][0]["message"]["text"] and "[x](" not in one["results"][0]["message"]["text"]
    assert one["invocations"] == [{"executionSuccessful": False, "toolExecutionNotifications": [
        {"level": "error", "message": {"text": "A profile was lost."}}]}]


def test_only_the_gates_write_it():
    write_profile("p.aprof", {"f": {1: 1}})
    assert "choose from" in aprof("report", "--format=sarif", "p.aprof", status=2).stderr
