# SPDX-License-Identifier: GPL-2.0-or-later
"""aprof import. The files in data/imports are real output for programs/spin.c and for a recursive fib(10)."""
import os
import re
from pathlib import Path

import pytest
from support import TESTS, aprof, aprof_json, build, run

SAMPLES = TESTS / "data/imports"


def imported(source, *options, output="p.aprof"):
    aprof("import", "-o", output, *options, source)
    return aprof_json("report", output)


def of_text(text, *options, output="p.aprof"):
    Path("in").write_text(text)
    return imported("in", *options, output=output)


def costs(report):
    return {row["name"]: (row["cost"], row["self_cost"]) for row in report["routines"]}


def test_a_spin_lock_that_is_inlined_in_many_callers_comes_first_in_the_weighted_diff():
    for threads in 1, 2:
        report = imported(SAMPLES / f"perf-{threads}.txt", f"--workload={threads}", output=f"{threads}.aprof")
    assert (report["measure"], report["samples"], report["total_cost"], report["input_metric"]) == ("nanoseconds", 114, 114 * 1001001, "none")
    assert {(row["calls"], row["max_size"]) for row in report["routines"]} == {(None, None)}
    assert "It has no input sizes, and is estimated from 114 samples" in aprof("report", "2.aprof").stdout
    result = aprof_json("diff", "--method=weighted", "--by=inlined", "1.aprof", "2.aprof")
    assert [(row["name"], row["new"]) for row in result["rows"]] == [("spin_lock", 42 * 1001001)] and result["within_error"] > 4


def test_samples_without_stacks_keep_their_source_lines():
    text = (SAMPLES / "perf-flat.txt").read_text()
    assert imported(SAMPLES / "perf-flat.txt")["samples"] == text.count("cpu-clock")
    lines = {row["location"]: row["self_cost"] for row in aprof_json("report", "--by=line", "p.aprof")["rows"]}
    assert lines["spin.c:12"] == 2004008 * text.count("spin.c:12\n") > 0


def test_inlined_functions_come_from_the_program_itself_unless_it_was_built_again():
    program = Path(build("spin.c")).absolute()
    listing = run("objdump", "-d", "--disassemble=audit", program).stdout
    start, lock = (int(re.search(pattern, listing)[1], 16) for pattern in (r"(\w+) <audit>:", r"(\w+):.*\txchg +%e"))
    def function_at(offset):
        of_text(f"spin 7 1.5: 100 cycles:u: {0x55550000 + start + offset:x} audit+{lock - start:#x} ({program})\n")
        [row] = aprof_json("report", "--by=inlined", "p.aprof")["rows"]
        return row["name"], row["location"]
    assert (function_at(lock - start), function_at(lock - start + 16)) == (("spin_lock", "spin.c:11"), ("audit", None))
    os.utime(program, (2**33, 2**33))
    assert function_at(lock - start) == ("audit", None)


def test_so_they_do_within_a_namespace_as_in_rust():
    Path("main.rs").write_text("""use std::sync::atomic::{AtomicBool, Ordering};
        #[inline(always)] fn lock(flag: &AtomicBool) { while flag.swap(true, Ordering::Acquire) {} }
        #[inline(never)] fn audit(flag: &AtomicBool) { lock(flag) }
        fn main() { audit(&AtomicBool::new(false)) }""")
    run("rustc", "-g", "-O", "main.rs")
    listing = run("objdump", "-dC", "main").stdout
    start, lock = (int(number, 16) for number in re.search(r"(?s)(\w+) <main::audit[^>]*>:.*?(\w+):[^\n]*\txchg +%.l", listing).groups())
    report = of_text(f"main 7 1.5: 100 cycles: {lock:x} main::audit+{lock - start:#x} ({os.path.abspath('main')})\n")
    assert report["routines"][0]["location"] == "main.rs:3" and '"lock"' in Path("p.aprof").read_text()


@pytest.mark.parametrize("line, measure, cost", [
    ("a b 12  1.5:     250000      555556509f77 add (/x)", "events", 250000), ("prog 12  1.5:           401136 add (/x)", "samples", 1),
    ("prog     250000 cpu-clock:      401136 add (/x)", "nanoseconds", 250000), ("prog 15999 cycles:u:      401136 add (/x)", "samples", 1),
    ("prog 12/13 [001] 1.5: 100 cpu-clock/period=100/u: 401136 add+0x1 (/x)", "nanoseconds", 100),
    ('process 1:"python a: b";add (a.py:5) 10', "samples", 10), ("#<Class:Foo>;add 10", "samples", 10), ("a thread: idle;add 5", "samples", 5)])
def test_other_fields_and_names(line, measure, cost):
    report = of_text(line + "\n")
    assert (report["measure"], costs(report)["add"]) == (measure, (cost, cost))


def test_folded_stacks_come_back_out_as_they_went_in():
    lines = sorted((SAMPLES / "folded.txt").read_text().replace("__mmap64;__mmap64", "__mmap64").splitlines())
    assert costs(imported(SAMPLES / "folded.txt"))["spin_lock"] == (42, 42)
    assert sorted(aprof("export", "--format=folded", "p.aprof").stdout.splitlines()) == lines


def test_recursion_marks_and_places_in_folded_stacks():
    report = of_text("main;walk (a b.py:3);visit;walk (a b.py:4) 5\nmain;f(int, char);lock_[i];futex_[k]\t2\nmain;f(int, char);lock_[i] 1.0\n")
    assert costs(report) == {"main": (8, 0), "walk": (5, 5), "visit": (5, 0), "f(int, char)": (3, 1), "futex": (2, 2)}
    assert aprof_json("report", "--by=line", "p.aprof")["rows"][0]["location"] == "a b.py:4"


def test_a_callgrind_file_has_its_calls_and_counts_a_recursion_once():
    assert "the events Ir, Bc" in aprof("import", "-o", "p.aprof", SAMPLES / "callgrind.txt").stderr
    report = aprof_json("report", "p.aprof")
    assert [(row["calls"], row["cost"], row["self_cost"]) for row in report["routines"]] == [(1, 2831, 4), (177, 2827, 2827)]
    assert (report["measure"], imported(SAMPLES / "callgrind.txt", "--event=bcm")["total_cost"]) == ("instructions", 45)
    assert "it has Ir, Bc" in aprof("import", "-o", "x", "--event=D1mr", SAMPLES / "callgrind.txt", status=2).stderr


@pytest.mark.parametrize("tool", ["callgrind", "cachegrind"])
def test_valgrinds_own_files_and_our_export_agree_on_every_self_cost(suite, tool):
    run("valgrind", f"--tool={tool}", f"--{tool}-out-file=out", suite, "distinct=300")
    aprof("run", "-q", "-o", "own.aprof", suite, "distinct=300")
    own = costs(aprof_json("report", "own.aprof"))
    assert costs(imported("out"))["contains"][1] == pytest.approx(own["contains"][1], rel=0.001)
    assert (aprof_json("report", "-r", "contains", "p.aprof")["routines"][0]["calls"]) == (300 if tool == "callgrind" else None)
    Path("cut").write_text("".join(Path("out").read_text().splitlines(keepends=True)[:200]))
    assert "cut short" in aprof("import", "cut", status=2).stderr
    aprof("export", "-o", "out", "own.aprof")
    assert costs(imported("out"))["test_distinct"] == own["test_distinct"]


@pytest.mark.parametrize("name", ["perf-2.txt", "perf-flat.txt", "folded.txt", "callgrind.txt"])
@pytest.mark.parametrize("old, new, start", [(b"\n", b"\r\n", b"\xef\xbb\xbf"), (b"\n", b" \n\n", b"\n"), (b"\t", b"    ", b""), (b"\n", b"\r", b"")])
def test_a_file_as_people_save_it_gives_the_same_profile(name, old, new, start):
    clean = (SAMPLES / name).read_bytes()
    results = [aprof("import", "-o", "-", "-", input=text, text=False).stdout for text in (clean, start + clean.replace(old, new))]
    assert results[0] == results[1]


@pytest.mark.parametrize("name, line, text, cause", [
    ("perf-2.txt", 11, "\tnot a frame", "no sample, frame or source line"), ("perf-2.txt", 11, "\tddd7 main+0x1 (/usr/li", "no sample, frame"),
    ("folded.txt", 3, "a;b twelve", "a whole number"), ("folded.txt", 3, f"a {2**64 - 1}", "64 bits"), ("folded.txt", 2, "a\0 1", "binary data"),
    ("callgrind.txt", 23, "0x40103b 0 x", "no whole number"), ("callgrind.txt", 27, "cfn=(9)", "gives a name"),
    ("callgrind.txt", 30, "fn=(0)", "must follow"), ("callgrind.txt", 100, "totals: 9", "lines were lost"), ("callgrind.txt", 100, "", "cut short")])
def test_a_damaged_file_is_refused_with_its_line(name, line, text, cause):
    lines = (SAMPLES / name).read_text().splitlines()
    lines[line - 1] = text
    Path("in").write_text("\n".join(lines) + "\n")
    assert re.search(f"in:{line}: .*{cause}", aprof("import", "in", status=2).stderr) and os.listdir() == ["in"]


@pytest.mark.parametrize("text, cause", [("", "no sample"), ("PERFILE2\0", "what perf script prints"), ("v 7\n", "already"),
                                         ("f;" * 100000 + "f 1\n", "deeper than the limit")], ids=range(4))
def test_what_is_no_import_is_named(text, cause):
    assert cause in aprof("import", "-o", "p.aprof", "-", input=text, status=2).stderr


@pytest.mark.parametrize("new, is_beyond", [(1130, False), (1140, True)])
def test_a_difference_within_the_sampling_error_is_not_ranked_or_gated(new, is_beyond):
    of_text("f 1000\n", output="old")
    of_text(f"f {new}\n", output="new")
    result = aprof_json("diff", "--fail-above=5%", "old", "new", status=is_beyond)
    assert (len(result["rows"]), result["within_error"]) == (is_beyond, not is_beyond)
    assert aprof_json("diff", "--fail-above=5%", "--routine=f", "old", "new", status=is_beyond)["rows"][0]["within_error"] != is_beyond


@pytest.mark.parametrize("scale, findings", [(1, []), (40, ["lock"])])
def test_imported_runs_are_a_sweep_whose_findings_must_exceed_the_error(scale, findings):
    os.mkdir("runs")
    for n in 1, 2, 4, 8:
        of_text(f"main;work {900 * n + 1}\nmain;lock {scale * n * n // 2 + 1}\n", f"--workload={n}", output=f"runs/{n}.aprof")
    assert [(finding["routine"], finding["measure"]) for finding in aprof_json("report", "runs")["findings"]] == [(name, "samples") for name in findings]
    assert "samples" in aprof("plot", "--routine=work", "--format=svg", "runs").stdout
    assert aprof_json("predict", "--workload=16", "--routine=work", "runs")["cost"] == 14401


@pytest.mark.parametrize("words, cause", [
    ("merge -o x perf folded", "measures nanoseconds and folded measures samples"), ("diff perf callgrind", "cannot be set together"),
    (f"diff callgrind {TESTS}/data/v7-drms.aprof", "callgrind has no input sizes"), ("report --measure=instructions perf", "lacks the measure"),
    ("diff --metric=calls perf perf", "no counts of calls"), ("plot --routine=work --kind=cost perf", "no input sizes"),
    ("predict --routine=work --size=9 perf", "no input sizes")])
def test_what_an_imported_profile_cannot_do_is_refused(words, cause):
    for name, file in ("perf", "perf-1.txt"), ("folded", "folded.txt"), ("callgrind", "callgrind.txt"):
        aprof("import", "-o", name, SAMPLES / file)
    assert cause in aprof(*words.split(), status=2).stderr
