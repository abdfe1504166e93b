# SPDX-License-Identifier: GPL-2.0-or-later
"""Programs that we did not write: they behave as they do natively, and the numbers hold."""
import re
from collections import Counter
from pathlib import Path

import pytest
from support import SOURCE, aprof_json, build, run
from support.tool import records, tuples, valgrind

SQL = """create table t as with recursive n(i) as (select 1 union all select i + 1 from n where i < 2000)
         select i, i * 7919 % 1000 as j from n; create index k on t(j); select sum(i) from t group by j limit 3"""
PROGRAMS = {
    "gzip": ["gzip", "-nc", "words"],
    "sort": ["sort", "words"],
    "xz": ["xz", "-T2", "-1", "--block-size=16KiB", "-c", "words"],
    "perl": ["perl", "-ne", "$n{length $_}++; END { print map qq($_ $n{$_}\n), sort keys %n; exit 3 }", "words"],
    "python3": ["/usr/bin/python3", "-S", "-c", "print(sorted(open('words'))[:5])"],
    "sqlite3": ["sqlite3", ":memory:", SQL],
    "copies": ["mawk", '{ text = text $0 } END { print length(text) }', "words"],
    "c++": ["./prog", "2000"],
}


def prepared(name):
    Path("words").write_text("".join(f"word {i * 7919 % 10007}\n" for i in range(5000)))
    if name == "c++":
        build("containers.cpp")
    return PROGRAMS[name]


@pytest.mark.parametrize("name", PROGRAMS)
def test_output_and_status_are_the_native_ones_and_the_profile_opens(name):
    words = prepared(name)
    native = run(*words, status=None, text=False)
    profiled = valgrind("--aprof-out-file=one.aprof", *words, status=native.returncode, text=False)
    assert (profiled.stdout, profiled.stderr) == (native.stdout, native.stderr)
    report = aprof_json("report", "one.aprof")
    assert report["total_cost"] == sum(row[7] for rows in tuples("one.aprof").values() for row in rows) > 10**6


@pytest.mark.parametrize("other", ["--fast-path=yes", "--fast-path=no", "--clock-headroom=5000"])
@pytest.mark.parametrize("name", ["gzip", "sort", "sqlite3", "c++", "copies"])
def test_a_second_run_the_plain_path_and_a_renumbered_clock_all_give_the_same_records(name, other):
    words = prepared(name)
    for option, path in [("--fast-path=yes", "a.aprof"), (other, "b.aprof")]:
        valgrind(option, f"--aprof-out-file={path}", *words, text=False)
    assert records("a.aprof", "krpjng") == records("b.aprof", "krpjng")


@pytest.mark.parametrize("name", ["gzip", "sort", "sqlite3", "c++", "copies"])
def test_calls_costs_and_lines_are_the_same_without_sizes(name):
    words = prepared(name)
    for sizes in ("yes", "no"):
        valgrind(f"--input-sizes={sizes}", f"--aprof-out-file={sizes}.aprof", *words, text=False)

    def totals(path):
        edges = [line.split()[:7] for line in records(path, "j")]
        bins = [[word for i, word in enumerate(line.split()) if i < 8 or (i - 8) % 10 < 7] for line in records(path, "b")]
        return records(path, "krng"), edges, bins, {
            name: (min(row[1] for row in rows), max(row[2] for row in rows), *(sum(row[i] for row in rows) for i in range(3, 8)))
            for name, rows in tuples(path).items()}

    assert totals("yes.aprof") == totals("no.aprof")


def test_contexts_add_up_to_the_tuples_without_them():
    words = prepared("c++")
    for choice in ("yes", "no"):
        valgrind(f"--collect-cct={choice}", f"--aprof-out-file={choice}.aprof", *words)
    with_contexts, without = (aprof_json("report", f"{choice}.aprof")["routines"] for choice in ("yes", "no"))
    assert with_contexts == without


@pytest.mark.parametrize("source", [SOURCE / "aprof/tests/unwinding.cpp", "containers.cpp"], ids=["unwinding", "containers"])
def test_self_cost_equals_cachegrinds_instruction_count(source):
    program = build(source, "-Wl,-z,now")
    valgrind("--aprof-out-file=one.aprof", program)
    valgrind("--tool=cachegrind", "--vex-guest-chase=no", "--cachegrind-out-file=counts", program)
    theirs = Counter()
    for line in Path("counts").read_text().splitlines():
        if line.startswith("fn="):
            name = re.sub(r"\.cold$| \[clone \.cold\]$", "", line[3:])
        elif line[:1].isdigit():
            theirs[name] += int(line.split()[1])
    with_rep = re.findall(r"<([^\n]+)>:\n(?:[^\n]+\n)*?[^\n]*\trep", run("objdump", "-dC", program).stdout)
    ours = {r["name"]: r["self_cost"] for r in aprof_json("report", "one.aprof")["routines"]
            if r["object"] == "prog" and r["location"] and r["name"] not in with_rep}
    assert len(ours) > 5
    assert ours == {name: theirs[name] for name in ours}
