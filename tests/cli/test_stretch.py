# SPDX-License-Identifier: GPL-2.0-or-later
"""aprof stretch, and the sweeps that repeat its shapes. No test depends on the machine's speed: a
search goes on until its progress shows what is awaited."""
import json
import os
import pty
import re
import signal
import subprocess
from pathlib import Path

import pytest
from support import APROF, PREFIX, SOURCE, TESTS, aprof, aprof_json, first_in_path, run


def search_until(progress, *arguments, stop=signal.SIGINT, status=0):
    """The output of a search that is stopped once its terminal shows `progress`."""
    ours, theirs = pty.openpty()
    Path("scratch").mkdir()
    with subprocess.Popen([APROF, "stretch", "--budget=240", *arguments], stdout=subprocess.PIPE, stderr=theirs,
                          text=True, env={**os.environ, "TMPDIR": os.path.abspath("scratch")}) as search:
        os.close(theirs)
        shown = b""
        while not re.search(progress.encode(), shown):
            shown = shown[-200:] + os.read(ours, 4096)
        search.send_signal(stop)
        output = search.communicate()[0]
    os.close(ours)
    assert search.returncode == status and os.listdir("scratch") == []
    return output


def outcome_at(progress, *arguments):
    return json.loads(search_until(progress, "--format=json", *arguments))


def in_shell(command):
    return run("sh", "-c", command, status=None, env=first_in_path(PREFIX / "bin"))


def test_a_finding_has_its_line_its_shape_its_inputs_and_a_command_that_repeats_it(parser):
    Path("it's $(a).txt").write_text("one two\n")
    outcome = outcome_at("findings: 1", "--out-dir=out", "it's $(a).txt", "--", parser, "intern", "{file}")
    source = (TESTS / "programs/faulty_parser.c").read_text()
    line = source[:source.index("blame intern")].count("\n") + 1
    [finding] = outcome["findings"]
    assert (finding["location"], finding["growth"]) == (f"faulty_parser.c:{line}", ["n^2"])
    assert re.fullmatch(r'.*\{(abc|123)\}.*" × n', finding["shape"]) and finding["one_second_n"] > 1000
    assert sorted(finding["inputs"]) == sorted(map(str, Path("out").glob("slow-1.*.txt"))) and len(finding["inputs"]) >= 4
    assert (outcome["ended"], outcome["crashes"]) == ("signal", [])
    assert finding["text"].splitlines()[0] in in_shell(finding["command"]).stdout

    [kept] = aprof_json("report", "--measure=instructions", finding["profiles"])["findings"]
    assert kept["text"] == finding["text"].split("\nIts inputs are kept")[0] and finding["profiles"] == "out/slow-1"
    assert json.dumps(finding["command"]) in aprof("html", "-o", "-", "out").stdout
    assert "name one, such as out/slow-1" in aprof("report", "out", status=2).stderr
    assert "now end in .old" in aprof("stretch", "--budget=1", "--out-dir=out", "it's $(a).txt", "--", "cat", "{file}").stderr
    assert not list(Path("out").rglob("*.aprof"))


def test_a_scripts_own_line_is_named():
    Path("a").write_text("one two\n")
    Path("words.py").write_text("import sys\nseen = []\nfor word in open(sys.argv[1]).read().split():\n"
                                "    if word not in seen:\n        seen.append(word)\n")
    [finding] = outcome_at("findings: 1", "--lang=Python", "a", "--", "/usr/bin/python3", "-IS", "words.py", "{file}")["findings"]
    assert finding["location"] == "words.py:4" and " --lang=python " in finding["command"]
    assert "choose from: python, lua" in aprof("stretch", "--lang=perl", "a", "--", "cat", "{file}", status=2).stderr


def test_a_sweep_keeps_its_shape_and_two_shapes_are_not_one_sweep(parser):
    Path("a").write_text("one two\n")
    for folder, text in ("names", "{abc} "), ("blanks", " "):
        aprof("sweep", "--sizes=200,400,800,1600", "--sample=a", f"--repeat=0:{text}", f"--out-dir={folder}", parser, "intern", "{file}")
    assert 'The shape is "{abc} " × n, in line 1 of a.\n\n' in aprof("report", "names").stdout
    aprof("sweep", "--sizes=3200", "--sample=./a", "--repeat=0:{abc} ", "--out-dir=names", parser, "intern", "{file}")
    assert len(aprof_json("report", "names")["runs"]) == 5
    assert "is of another shape of input" in aprof("report", "names", "blanks", status=2).stderr
    for name, order in ("one", ["names", "blanks"]), ("other", ["blanks", "names"]):
        aprof("merge", "-o", name, *order)
    assert Path("one").read_bytes() == Path("other").read_bytes() and b"\ny shape" not in Path("one").read_bytes()


def test_an_opener_and_its_closer_grow_together_on_stdin(parser):
    Path("a").write_text("(x)\n")
    text = search_until("findings: 1", "--stdin={file}", "a", "--", parser, "scopes")
    assert re.match(r"faulty_parser.c:\d+, in scopes: quadratic", text)
    assert re.search(r'The shape is "[^)]*\([^)]*" × n, then "[^(]*\)[^(]*" × n', text)
    assert "A native run passes one second at about n = " in text and " --stdin={file} -- " in text
    assert re.search(r"^1 finding from \d+ shapes in \d+ s, until interrupted", text, re.M)


def test_a_shape_that_passes_the_time_limit_is_tried_smaller(parser):
    Path("a").write_text("(x)\n")
    outcome = outcome_at("findings: 1", "a", "--", parser, "backtrack", "{file}")
    [finding] = outcome["findings"]
    assert (finding["routine"], finding["growth"], outcome["crashes"]) == ("try_twice", ["exp"], [])
    assert finding["one_second_n"] < 40


def test_a_crash_is_reported_once_and_the_search_goes_on(parser):
    Path("a").write_text("(one two)\n")
    outcome = outcome_at("findings: 1, crashes: 1", "--out-dir=out", "a", "--", parser, "overflow", "{file}")
    [crash] = outcome["crashes"]
    assert (crash["kind"], crash["signal"], outcome["findings"][0]["caller"]) == ("crash", signal.SIGSEGV, "intern")
    run(parser, "overflow", crash["input"], status=-signal.SIGSEGV)
    in_shell(crash["command"])
    assert Path(f"crash/a.{crash['n']}").read_text() == Path(crash["input"]).read_text()


@pytest.mark.parametrize("fault, kind, limit", [("hang", "hang", "--timeout=10"), ("hoard", "memory", "--memory=128")])
def test_a_run_has_limits_and_so_has_the_command_that_repeats_it(parser, fault, kind, limit):
    Path("a").write_text("a b\n")
    outcome = outcome_at("crashes: 1", "--memory=128", "a", "--", parser, fault, "{file}")
    assert ([crash["kind"] for crash in outcome["crashes"]], outcome["findings"]) == ([kind], [])
    assert limit in outcome["crashes"][0]["command"].split()


def test_a_sweep_keeps_to_a_limit_on_memory(parser):
    Path("a").write_text("aa")
    said = aprof("sweep", "--inputs=a", "--memory=128", "--", parser, "hoard", "{file}", status=2).stderr
    assert "the run at a is left out: it exited with status 1" in said


def test_a_program_that_prints_much_takes_no_room_for_it():
    script = "head -c 9000000 /dev/zero >&2; until [ $(stat -L -c %b /proc/$$/fd/2) -lt 999 ]; do sleep 1; done; exit {n}"
    said = aprof("sweep", "--sizes=1", "--timeout=60", "--prepare", script, "--", "true", status=2).stderr
    assert "could not be prepared: the command exited with status 1" in said


def test_what_csv_has_no_row_for_goes_to_stderr():
    Path("a").write_text(" ".join(f"({chr(97 + i % 26) * i})" for i in range(99)))
    done = aprof("stretch", "--budget=2", "--format=csv", "a", "--", "cat", "{file}")
    assert done.stdout.splitlines() == ["location,caller,routine,growth,shape,one_second_n,command"]
    assert "No findings from " in done.stderr


def test_finding_nothing_is_said_to_prove_nothing(parser):
    Path("a").write_text("one (two), three\n")
    text = search_until(r"shapes: \d\d", "a", "--", parser, "none", "{file}", stop=signal.SIGTERM, status=-signal.SIGTERM)
    assert re.match(r"No findings from \d\d+ shapes", text) and "That proves nothing about other shapes" in text


def test_the_budget_ends_a_search_and_the_output_is_thrown_away():
    Path("a").write_text(" ".join(f"({chr(97 + i % 26) * i})" for i in range(99)) + " noise\n")
    done = aprof("stretch", "--budget=3", "--seed=7", "--format=json", "a", "--", "cat", "{file}")
    outcome = json.loads(done.stdout)
    assert (outcome["ended"], outcome["seed"], outcome["findings"]) == ("budget", 7, [])
    assert "noise" not in done.stdout + done.stderr


def test_the_readmes_search_finds_what_it_shows():
    Path("examples").symlink_to(SOURCE / "examples")
    search, *shown, sweep = re.search(r"```text\n\$ aprof stretch (.*?)\n```", (SOURCE / "README.md").read_text(), re.S)[1].split("\n")
    assert outcome_at("findings: [1-9]", *search.split())["findings"][0]["growth"] == ["n^2"]
    repeated = in_shell(sweep).stdout
    assert shown[0].split(",")[0] in repeated and shown[2] in repeated


def test_the_help_warns_of_the_many_runs():
    assert "run thousands of times on generated input" in aprof("stretch", "--help").stdout


@pytest.mark.parametrize("content, arguments, message", [
    (b"", "a -- cat {file}", "a is empty"),
    (b"a\0b", "a -- cat {file}", "a is binary"),
    (b"a" * (1 << 20) + b"\n", "a -- cat {file}", "a is larger than the limit of 1 MiB"),
    (b"a b", "a -- true {file}", "true ignores its input: it never read the file"),
    (b"a b", "--stdin={file} a -- true", "put {file} in its arguments in place of --stdin"),
    (b"a b", "a -- cat", "put {file} in the program's arguments, or add --stdin={file}"),
    (b"a b", "--budget=5 a -- {parser} refuse {file}", "shapes that were tried: it exited with status 1: I like none of it"),
    (b"a b", "a -- {parser} unknown {file}", "fails on a itself, so nothing can be stretched: it was killed by signal 6"),
    (b"a b", "a cat {file}", "name a sample, then --, then the program"),
    (b"a b", "--budget=0 a -- cat {file}", "--budget takes a number above 0"),
], ids=lambda value: str(value)[:30])
def test_what_allows_no_search_is_named(parser, content, arguments, message):
    Path("a").write_bytes(content)
    complaint = aprof("stretch", *arguments.replace("{parser}", parser).split(), status=2).stderr
    assert message in complaint.splitlines()[-1]


def test_a_sweep_repeats_texts_in_a_sample():
    Path("a.xml").write_text("<r></r>")
    report = aprof_json("sweep", "--sizes=2", "--sample=a.xml", "--repeat=3:<{abc} n=\"{123}\">", r"--repeat=3:\173abc}\n",
                        "--repeat=0:\\\\", "--out-dir=out", "--", "cat", "{file}")
    assert Path("out/a.2.xml").read_text() == '\\\\<r><aaaa n="1"><aaab n="2">{abc}\n{abc}\n</r>'
    assert report["workload"] == 2


@pytest.mark.parametrize("options, message", [
    ("--sizes=1 --repeat=0:x", "--sample, --repeat and --sizes go together"),
    ("--sizes=1 --sample=a --repeat=x", "--repeat takes an offset and a text"),
    ("--sizes=1 --sample=a --repeat=4:x", "past the end of a, which has 3 bytes"),
    ("--sizes=1 --sample=a --repeat=0:\\q", "has a backslash that starts no character"),
    ("--sizes=1 --sample=a --repeat=0:", "a text of 1 to 255 bytes"),
    ("--sizes=9999999999 --sample=a --repeat=0:x", "would pass the limit of 1024 MiB"),
    ("--sizes=1 --shrink=a", "--shrink makes its own inputs"),
])
def test_a_bad_repeat_gets_one_line(options, message):
    Path("a").write_text("abc")
    complaint = aprof("sweep", *options.split(), "--", "cat", "{file}", status=2).stderr
    assert message in complaint and complaint.count("\n") == 1
