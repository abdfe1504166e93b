# SPDX-License-Identifier: GPL-2.0-or-later
"""The verdicts on real runs of the programs in accuracy/. docs/accuracy.md sums them up."""
import functools
import statistics
import sys

import pytest
from accuracy.cases import BUGS, HEALTHY, PROGRAMS, Case, compile_command
from support import TESTS, aprof, aprof_json, build, run

FOLDER = TESTS / "analysis/accuracy"
WITH_LINES, WITHOUT_LINES = ("-O2", "-g"), ("-O1",)
BUILDS = [pytest.param(WITH_LINES, id="O2-g"), pytest.param(WITHOUT_LINES, id="O1", marks=pytest.mark.slow)]
CLASSES = {"constant": "1", "log": "log n", "linear": "n", "nlogn": "n log n", "n15": "n^1.5", "n2": "n^2",
           "n3": "n^3", "exp": "exp"}


def each(cases):
    return pytest.mark.parametrize("case", cases, ids=lambda case: case.name)


@pytest.fixture(scope="module")
def compiled(tmp_path_factory):
    @functools.cache
    def program(source, flags):
        path = tmp_path_factory.mktemp("built") / "prog"
        run(*compile_command(source, flags), FOLDER / source, "-o", path)
        return path
    return program


def findings_of_run(*command):
    aprof("run", "-q", "-o", "p.aprof", "--", *command)
    return aprof_json("report", "--top=1", "p.aprof")["findings"]


def findings_of_sweep(case, *arguments):
    report = aprof_json("sweep", "--top=1", "--jobs=1", "--sizes=" + ",".join(map(str, case.sizes())), *arguments)
    assert report["left_out"] == []
    return report["findings"]


def assert_blames(findings, case, flags):
    [finding] = findings
    assert finding["growth"][0] == case.growth
    assert (case.blame or case.name) in (finding["caller"] or finding["routine"])
    lines = (FOLDER / case.source).read_text().splitlines()
    guilty = [number for number, text in enumerate(lines, 1) if f"guilty: {case.name}" in text]
    if flags == WITHOUT_LINES:
        assert finding["location"] is None and "with -g" in finding["text"]
    elif guilty:
        assert finding["location"] == f"{case.source}:{guilty[0]}"


@pytest.mark.parametrize("flags", BUILDS)
@each([case for case in BUGS if case.growth != "exp"])
def test_one_run_finds_the_bug(compiled, case, flags):
    assert_blames(findings_of_run(compiled(case.source, flags), case.name, case.largest), case, flags)


@pytest.mark.parametrize("flags", BUILDS)
@each(HEALTHY)
def test_one_run_of_healthy_code_has_no_finding(compiled, case, flags):
    assert findings_of_run(compiled(case.source, flags), case.name, case.largest) == []


@pytest.mark.slow
@each(BUGS)
def test_a_sweep_finds_the_bug(compiled, case):
    assert_blames(findings_of_sweep(case, "--", compiled(case.source, WITH_LINES), case.name, "{n}"), case, WITH_LINES)


@pytest.mark.slow
@each(HEALTHY)
def test_a_sweep_of_healthy_code_has_no_finding(compiled, case):
    assert findings_of_sweep(case, "--", compiled(case.source, WITH_LINES), case.name, "{n}") == []


@pytest.mark.slow
@pytest.mark.parametrize("name", PROGRAMS)
def test_an_installed_program_has_no_finding(name):
    largest, *command = PROGRAMS[name]
    prepare = f"'{sys.executable}' '{FOLDER}/words.py' {{n}} >words"
    assert findings_of_sweep(Case("", name, largest), "--out-dir=runs", "--prepare", prepare, "--", *command) == []
    assert aprof_json("report", "--top=1", f"runs/{command[0].split('/')[-1]}.{largest}.aprof")["findings"] == []


def test_a_loop_in_a_library_comes_with_the_users_call_into_it():
    build(FOLDER / "library.c", "-shared", "-fPIC", "-DLIBRARY", output="libtags.so")
    [finding] = findings_of_run(build(FOLDER / "library.c", "./libtags.so"))
    assert [finding[key] for key in ("routine", "caller", "entry")] == ["tags_has", "tags_count_distinct", "main"]
    assert "in tags_count_distinct of libtags.so: quadratic" in finding["text"]
    assert f"Your code gets there where main calls tags_count_distinct at {finding['entry_location']}." in finding["text"]


def test_two_causes_are_two_findings(compiled):
    program = compiled("bugs.c", WITH_LINES)
    findings = findings_of_run("sh", "-c", f"{program} append_by_walking 2000; "
                                           f"{program} insertion_sort_inline 2000")
    assert sorted(finding["entry"] for finding in findings) == ["append_by_walking", "insertion_sort_inline"]


def known_routines(profile):
    rows = aprof_json("report", "--object=prog", profile)["routines"]
    return {row["name"]: row for row in rows if row["name"].split("_")[0] in CLASSES}


@pytest.mark.parametrize("level", ["-O1", "-O2"])
def test_routines_of_known_growth_get_their_class(level):
    aprof("run", "-q", "--", build(FOLDER / "growth.c", level, "-lm"))
    said = {name: row["growth"] for name, row in known_routines("prog.aprof").items()}
    assert len(said) == 31
    assert [name for name, growth in said.items() if CLASSES[name.split("_")[0]] not in growth] == []
    assert sum(len(growth) == 1 for growth in said.values()) >= 29


@pytest.mark.slow
def test_predictions_hold_at_ten_times_the_size():
    program = build(FOLDER / "growth.c", "-lm")
    aprof("run", "-q", "-o", "near.aprof", "--", program)
    aprof("run", "-q", "-o", "far.aprof", "--", program, "far")
    errors, inside = [], 0
    for name, row in known_routines("far.aprof").items():
        if not name.startswith("exp"):
            guess = aprof_json("predict", "-r", name, f"--size={row['max_size']}", "near.aprof")
            errors.append(abs(guess["cost"] / row["cost"] - 1))
            inside += guess["low"] <= row["cost"] <= guess["high"]
    print(f"median error {statistics.median(errors):.2%}; {inside} of {len(errors)} inside the range")
    assert statistics.median(errors) < 0.02 and inside >= 0.9 * len(errors)


def test_a_short_loop_is_not_judged_and_a_longer_one_comes_with_a_doubt(compiled):
    program = compiled("bugs.c", WITH_LINES)
    assert findings_of_run(program, "compare_all_names", 150) == []
    assert "compare_all_names" in aprof_json("report", "p.aprof")["unjudged"]
    [filling] = findings_of_run(compiled("healthy.c", WITH_LINES), "window_that_fills", 900)
    assert "may be filling a window" in filling["text"]
    [plain] = findings_of_run(program, "append_by_walking", 1600)
    assert "may be filling a window" not in plain["text"]
