# SPDX-License-Identifier: GPL-2.0-or-later
"""The reader: older profiles, files as people save them, and bad input."""
import gzip
import re
from pathlib import Path

import pytest
from support import TESTS, aprof, aprof_json

DATA = TESTS / "data"
GOOD = (DATA / "v7-drms.aprof").read_text()
START = 'v 7\nr "f" "prog" 0\n'
BIN = "1 300 1 1 0 1 0 0 0"
COMMANDS = [
    ["report"], ["check"], ["diff", "{}"], ["merge", "-o", "out"], ["export", "-o", "out"],
    ["predict", "--routine=load", "--size=5000"], ["points", "--routine=load"],
    ["plot", "--routine=load", "-o", "out.svg"], ["html", "-o", "out"],
]
each_command = pytest.mark.parametrize("command", COMMANDS, ids=lambda words: words[0])


def run_on(command, path, status):
    return aprof(*[word.format(path) for word in command], path, status=status)


def rewritten(content):
    Path("given.aprof").write_bytes(content.encode())
    return aprof("merge", "-o", "-", "given.aprof").stdout


def refusal(content):
    Path("bad.aprof").write_bytes(content if isinstance(content, bytes) else content.encode())
    done = aprof("report", "bad.aprof", status=2)
    assert done.stdout == ""
    line, cause = re.fullmatch(r"aprof: bad\.aprof:(\d+): (.+)\n", done.stderr).groups()
    return int(line), cause


@pytest.mark.parametrize("name", ["v7-drms.aprof", "v7-contexts.aprof"])
def test_a_profile_of_release_1_0_opens_whole(name):
    """These files are never made again: every later release must read them."""
    report = aprof_json("report", DATA / name)
    assert [(r["name"], r["location"], r["calls"], r["cost"], r["self_cost"], r["max_size"])
            for r in report["routines"]] == [("_start", "released.c:37", 1, 10_977, 605, 24),
                                             ("scan", "released.c:31", 96, 10_368, 10_368, 24),
                                             ("status(int)", "released.c:25", 1, 4, 4, 0)]
    text = (DATA / name).read_text()
    assert rewritten(text) == text


@pytest.mark.parametrize("name", ["v7-findings.aprof", "v7-bins.aprof"])
def test_a_stored_profile_gives_its_findings_with_bins_and_without(name):
    """These files are never made again. Release 1.0 made the first, which has no bins."""
    stored = DATA / name
    for files in [stored], [stored, stored]:
        findings = aprof_json("report", *files)["findings"]
        assert sorted((each["kind"], each["location"], *each["growth"]) for each in findings) == [
            ("loop", "squares.c:41", "n^2"), ("ramp", "squares.c:20", "n^2"), ("rescan", "squares.c:34", "n^2")]
    assert rewritten(stored.read_text()) == stored.read_text()


@pytest.mark.parametrize("kind", ["rms", "drms", "contexts"])
def test_a_version_6_profile_gives_its_figures_before_and_after_merge(kind):
    aprof("merge", "-o", "v7.aprof", DATA / f"v6-{kind}.aprof")
    for path in DATA / f"v6-{kind}.aprof", "v7.aprof":
        report = aprof_json("report", path)
        assert (report["cost_unit"], report["total_cost"]) == ("bb-count", 4_384_464)
        assert [(r["name"], r["calls"], r["self_cost"], r["growth"]) for r in report["routines"]] == [
            ("main", 1, 100, []), ("Shelf::sort(int)", 8, 4_371_550, ["n^2"]), ("load", 8, 12_814, ["n"])]


@each_command
@pytest.mark.parametrize("kind", ["rms", "drms", "contexts"])
def test_every_command_opens_version_6(command, kind):
    done = run_on(command, DATA / f"v6-{kind}.aprof", status=int(command == ["check"]))
    assert done.stdout or any(path.stat().st_size for path in Path().glob("out*"))


@each_command
def test_every_command_refuses_a_cut_file_and_keeps_its_earlier_output(command):
    Path("cut.aprof").write_text(GOOD.removesuffix("z end\n"))
    for output in "out", "out.svg":
        Path(output).write_text(GOOD)
    assert f"cut.aprof:{GOOD.count(chr(10)) - 1}: the end mark is missing" in run_on(command, "cut.aprof", 2).stderr
    assert [path.read_text() for path in Path().glob("out*")] == [GOOD] * 2


SAVED_FORMS = {
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "BOM": lambda text: "\ufeff" + text,
    "blank lines": lambda text: "\n \n" + text.replace("\n", "\n\n\t\n"),
    "no last line break": str.rstrip,
    "padding": lambda text: re.sub(r"(?m)^(\w) (.*)$", r"  \1\t\2  ", text),
    "capitals": lambda text: re.sub(r"(?m)^\w|(d?rms|bb-count|instructions|end)$", lambda m: m[0].upper(), text),
    "unknown tags": lambda text: text.replace("\nr ", '\ny 1 "two\nlong-tag 3\nr '),
}


@pytest.mark.parametrize("form", SAVED_FORMS)
@pytest.mark.parametrize("name", ["v6-contexts.aprof", "v7-drms.aprof"])
def test_the_way_a_file_was_saved_changes_nothing(form, name):
    text = (DATA / name).read_text()
    assert rewritten(SAVED_FORMS[form](text)) == rewritten(text)


BAD_FILES = {
    "empty": ("", 1, "the file is empty"),
    "blank": ("\ufeff\r\n\n", 1, "the file is empty"),
    "prose": ("Dear reader,\nhello\n", 1, "not a profile"),
    "compressed": (gzip.compress(GOOD.encode(), mtime=0), 1, "binary data"),
    "UTF-16": (GOOD.encode("utf-16"), 1, "UTF-16"),
    "CR alone": (GOOD.replace("\n", "\r"), 1, "carriage return alone"),
    "CR alone, after a comment": ("c hello\r" + GOOD.replace("\n", "\r"), 1, "carriage return alone"),
    "newer": ("c hello\nv 8\n", 2, "takes a newer aprof"),
    "older": ("v 5\n", 1, "older than version 6, was written by the original aprof"),
    "warning": (GOOD.replace("z end", 'h gone 0 "text"\nz end'), GOOD.count("\n"), "unknown kind of warning"),
    "joined": (GOOD + GOOD, GOOD.count("\n") + 1, "pool files with aprof merge"),
    "after the end": (START + 'z end\nr "g" "prog" 1\n', 4, "follows the end mark"),
    "two metrics": ("v 7\ni rms\ni drms\n", 3, "already says this"),
    "odd resolution": ("v 7\nt 3\n", 2, "memory resolution"),
    "lost tuple": (re.sub(r"(?m)^p 1 7 .*\n", "", GOOD), 2, "not the sum of the self costs"),
    "id twice": (START + 'r "g" "prog" 0\n', 3, "defined twice"),
    "no such routine": (START + "p 1 1 1 1 1 1 1 1 1 1 1 1\n", 3, "no earlier `r` record"),
    "no such place": (START + "n 0 4 1 1\n", 3, "no earlier `l` record"),
    "no such context": (START + "q 1 1 1 1 1 1 1 1 1 1 1 1\nz end\n", 3, "no `x` record"),
    "own parent": (START + "x 0 1 1\n", 3, "no earlier `x` record"),
    "short tuple": (START + "p 0 1 1\n", 3, "too few fields"),
    "long tuple": (START + "p 0 1 1 1 1 1 1 1 1 1 1 1 1\n", 3, "too many fields"),
    "negative": (START + "p 0 -1 1 1 1 1 1 1 1 1 1 1\n", 3, "not a whole number"),
    "no calls": (START + "p 0 1 0 0 0 0 0 0 0 0 0 0\n", 3, "no calls"),
    "minimum over maximum": (START + "p 0 1 9 1 1 1 1 1 1 1 1 1\n", 3, "contradict"),
    "self over whole": (START + "p 0 1 1 1 1 1 1 1 5 5 5 25\n", 3, "greater than the whole"),
    "no such callee": (START + f"b 0 1 0 0 -1 1 1 0 {BIN}\n", 3, "no earlier `r` record"),
    "no bins": (START + "b 0 -1 0 0 -1 1 1\n", 3, "too few fields"),
    "short bin": (START + "b 0 -1 0 0 -1 1 1 0 1 300\n", 3, "too few fields"),
    "bin twice": (START + f"b 0 -1 0 0 -1 2 1 5 {BIN} 5 {BIN}\n", 3, "out of order"),
    "bin past the last": (START + f"b 0 -1 0 0 -1 1 1 112 {BIN}\n", 3, "past the last"),
    "streak over count": (START + "b 0 -1 0 0 -1 1 1 0 1 300 4 2 0 0 0 0 0\n", 3, "contradict"),
    "bins of no run": (START + f"b 0 -1 0 0 -1 1 0 0 {BIN}\n", 3, "no run"),
    "open quote": ('v 7\nr "f" "pro\n', 2, "closing quote"),
    "huge number": (START + f"p 0 {2**64} 1 1 1 1 1 1 1 1 1 1\n", 3, "limit of 64 bits"),
    "huge id": ('v 7\nr "f" "prog" 100000001\n', 2, "limit of 100,000,000"),
}


@pytest.mark.parametrize("kind", BAD_FILES)
def test_a_bad_file_is_refused_with_its_line_and_the_cause(kind):
    content, line, cause = BAD_FILES[kind]
    found = refusal(content)
    assert found[0] == line and cause in found[1]


def test_a_version_7_file_is_refused_wherever_it_was_cut():
    for length in [*range(0, len(GOOD), 97), len(GOOD) - 2]:
        assert refusal(GOOD[:length])[0] == max(1, len(GOOD[:length].splitlines()))


def test_a_version_6_file_that_lacks_much_of_its_total_gets_a_warning():
    whole = DATA / "v6-rms.aprof"
    Path("cut.aprof").write_text("".join(whole.read_text().splitlines(keepends=True)[:11]))
    assert "was the file cut short?" in aprof("export", "cut.aprof").stderr
    assert aprof("export", whole).stderr == ""


def contexts(depth):
    return "".join(f"x 0 {i} {i - 1}\n" for i in range(depth))


def inlining(depth):
    return 's "a.c"\nl 0 1\n' + "".join(f'l {i} 1 {i - 1} "g"\n' for i in range(1, depth))


@pytest.mark.parametrize("records, limit, cause", [
    (lambda length: "c " + "x" * (length - 2) + "\n", 16 << 20, "limit of 16 MiB"),
    (contexts, 100_000, "limit of 100,000"),
    (inlining, 1_000, "limit of 1,000"),
], ids=["line", "contexts", "inlining"])
def test_a_file_opens_at_each_limit_and_is_refused_past_it(records, limit, cause):
    assert rewritten(START + records(limit) + "z end\n").endswith("z end\n")
    past = START + records(limit + 1)
    found = refusal(past + "z end\n")
    assert found[0] == past.count("\n") and cause in found[1]
