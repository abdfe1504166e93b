# SPDX-License-Identifier: GPL-2.0-or-later
"""aprof diff: methods, groupings, matching across builds, and trends."""
import csv
import io

import pytest
from support.made_up import Routine as R
from support.made_up import write
from support import TESTS, aprof, aprof_json, build


def rows(*arguments):
    return [(r["name"], r["old"], r["new"], r["value"]) for r in aprof_json("diff", *arguments)["rows"]]


@pytest.fixture(name="pair")
def pair_of_profiles():
    return (write("old.aprof", R("steady", 50_000), R("costlier", 10_000), R("cheaper", 9_000),
                  R("tiny", 2), R("gone", 700), workload=100),
            write("new.aprof", R("steady", 50_000), R("costlier", 40_000), R("cheaper", 4_500),
                  R("tiny", 200), R("fresh", 800), workload=200))


def test_delta_lists_every_routine_worst_first(pair):
    assert rows(*pair) == [("costlier", 10_000, 40_000, 30_000), ("fresh", 0, 800, 800),
                           ("tiny", 2, 200, 198), ("steady", 50_000, 50_000, 0),
                           ("gone", 700, 0, -700), ("cheaper", 9_000, 4_500, -4_500)]


def test_ratio_holds_back_rows_too_small_to_matter(pair):
    assert [(name, value) for name, _, _, value in rows("--method=ratio", *pair)] == [
        ("fresh", None), ("costlier", 4), ("steady", 1), ("cheaper", 0.5), ("gone", 0)]
    assert "held back (1)" in aprof("diff", "--method=ratio", *pair).stdout
    assert ("tiny", 2, 200, 100) in rows("--method=ratio", "--min-share=0", *pair)


def test_weighted_takes_the_workloads_from_the_profiles_or_the_option(pair):
    assert rows("--method=weighted", *pair)[0] == ("costlier", 10_000, 40_000, 20_000)
    assert ("costlier", 10_000, 40_000, 0) in rows("--method=weighted", "--weights=0.5,2", *pair)


def test_the_text_marks_new_and_vanished_routines_and_leaves_out_unchanged_ones(pair):
    lines = [line.split() for line in aprof("diff", *pair).stdout.splitlines()]
    assert ["0", "800", "+800", "new", "prog", "fresh"] in lines
    assert ["700", "0", "-700", "vanished", "prog", "gone"] in lines
    assert not any("steady" in line for line in lines)


def test_a_cut_table_keeps_the_greatest_gain_and_names_what_is_new_or_gone(pair):
    text = aprof("diff", "--top=3", *pair).stdout
    assert [line.split()[-1] for line in text.splitlines()[4:7]] == ["costlier", "fresh", "cheaper"]
    assert "These are 3 of 5 rows" in text and "Also vanished: gone." in text
    assert rows("--top=1", *pair) == [("costlier", 10_000, 40_000, 30_000)]


def test_differences_stay_exact_beyond_the_digits_of_a_double():
    write("old.aprof", R("f", 2**60))
    write("new.aprof", R("f", 2**60 + 1))
    assert rows("old.aprof", "new.aprof") == [("f", 2**60, 2**60 + 1, 1)]


@pytest.mark.parametrize("metric, old, new", [
    ("self", 20, 60), ("cost", 30, 90), ("calls", 2, 6), ("size", 8, 32), ("thread-input", 5, 70)])
def test_each_metric_compares_its_own_figure(metric, old, new):
    write("old.aprof", R("f", 10, cost=15, calls=2, size=8, thread_input=5), R("g", 100))
    write("new.aprof", R("f", 10, cost=15, calls=6, size=32, thread_input=70), R("g", 100))
    assert rows(f"--metric={metric}", "old.aprof", "new.aprof")[0] == ("f", old, new, new - old)


@pytest.mark.parametrize("old, new, name", [
    ("parse", "parse.constprop.0", "parse"),
    ("parse.isra.0", "parse.part.3.lto_priv.0", "parse"),
    ("parse.llvm.1234567", "parse.__uniq.99887766.llvm.7", "parse"),
    ("ns::f(int) [clone .isra.0] [clone .cold]", "ns::f(int)", "ns::f(int)"),
    ("app::run::h0123456789abcdef", "app::run::hfedcba9876543210.llvm.5", "app::run"),
    ("app[1a2b3c4d5e6f7a8b]::run", "app[8b7a6f5e4d3c2b1a]::run", "app::run"),
    ("memcpy@GLIBC_2.2.5", "memcpy@@GLIBC_2.14", "memcpy"),
])
def test_routines_match_through_what_compilers_add(old, new, name):
    write("old.aprof", R(old, 10))
    write("new.aprof", R("shifts_the_addresses", 1), R(new, 30, path="/elsewhere/prog2"), program="prog2")
    assert rows("old.aprof", "new.aprof")[0] == (name, 10, 30, 20)


@pytest.mark.parametrize("old, new", [
    ("f(int)", "f(double)"), ("f<int>()", "f<long>()"), ("main.parse", "main.print"),
    ("work._omp_fn.0", "work._omp_fn.1"), ("step 1.part one", "step 1")])
def test_different_routines_with_similar_names_stay_apart(old, new):
    write("old.aprof", R(old, 10))
    write("new.aprof", R(new, 30))
    assert rows("old.aprof", "new.aprof") == [(new, 0, 30, 30), (old, 10, 0, -10)]


@pytest.mark.parametrize("metric, amount", [("self", 100), ("cost", 100), ("calls", 1)])
def test_a_routine_split_in_two_counts_once(metric, amount):
    write("old.aprof", R("f", 100), R("g", 500))
    write("new.aprof", R("f", 10, cost=100, callees={"f.part.0": 90}), R("f.part.0", 90), R("g", 500))
    assert ("f", amount, amount, 0) in rows(f"--metric={metric}", "old.aprof", "new.aprof")


def test_namesakes_in_other_files_and_libraries_are_compared_apart():
    write("old.aprof", R("init", 10, file="/v1/a.c"), R("init", 90, file="/v1/b.c"),
          R("init", 7, path="/lib/libz.so.1.2"))
    write("new.aprof", R("init", 9, path="/lib/libz.so.1.3"), R("init", 10, file="/v2/b.c"),
          R("init", 90, file="/v2/a.c"))
    assert [(r["location"], r["value"]) for r in aprof_json("diff", "old.aprof", "new.aprof")["rows"]] == [
        ("a.c:1", 80), (None, 2), ("b.c:1", -80)]


def test_addresses_match_only_within_one_build():
    write("old.aprof", R("prog+0x10", 10), R("prog+0x20", 5), modified=1)
    write("same.aprof", R("prog+0x10", 30), R("prog+0x20", 5), modified=1)
    write("rebuilt.aprof", R("prog+0x20", 30), R("prog+0x38", 5), modified=2)
    assert rows("old.aprof", "same.aprof")[0] == ("prog+0x10", 10, 30, 20)
    for by in "routine", "line", "inlined":
        assert rows(f"--by={by}", "old.aprof", "rebuilt.aprof") == [("(code without symbols)", 15, 35, 20)]


def test_files_and_lines_match_between_two_checkouts():
    for root, costlier in ("base", 0), ("head", 50):
        write(f"{root}.aprof", R("f", lines={(f"/{root}/util.c", 3): 10, (f"/{root}/net/util.c", 3): 20,
                                             (f"/{root}/net/util.c", 4): 30 + costlier}))
    assert rows("--by=file", "base.aprof", "head.aprof") == [
        ("/head/net/util.c", 50, 100, 50), ("/head/util.c", 10, 10, 0)]
    assert rows("--by=line", "base.aprof", "head.aprof") == [
        ("/head/net/util.c:4", 30, 80, 50), ("/head/net/util.c:3", 20, 20, 0), ("/head/util.c:3", 10, 10, 0)]


def test_a_function_matches_itself_whether_it_is_inlined_or_not():
    write("old.aprof", R("host", lines={("/a.c", 9): 5}), R("helper", lines={("/a.c", 2): 40}))
    write("new.aprof", R("host", lines={("/a.c", 9): 5, ("/a.c", 2, "helper"): 30}))
    assert rows("--by=inlined", "old.aprof", "new.aprof") == [("host", 5, 5, 0), ("helper", 40, 30, -10)]


def test_a_quadratic_helper_inlined_into_eight_routines_tops_the_weighted_diff():
    program = build("inlined_pairs.c")
    for count in 100, 400:
        aprof("run", "-q", "-o", f"{count}.aprof", f"--workload={count}", "--", program, count)
    flat = {name: new for name, _, new, _ in rows("100.aprof", "400.aprof")}
    assert all(0 < flat[f"host_{gap}"] < flat["digest"] for gap in range(1, 9))
    first, second = rows("--method=weighted", "--by=inlined", "100.aprof", "400.aprof")[:2]
    assert first[0] == "count_pairs"
    assert first[2] / first[1] == pytest.approx(16, rel=0.02)
    assert second[3] < first[3] / 1000


def test_three_profiles_give_a_column_for_each_release():
    paths = [write("v1.aprof", R("f", 100)), write("v2.aprof", R("f", 150), R("g", 7)),
             write("v3.aprof", R("f", 120), R("g", 9))]
    assert [(r["name"], r["values"], r["value"]) for r in aprof_json("diff", *paths)["rows"]] == [
        ("f", [100, 150, 120], 20), ("g", [None, 7, 9], 9)]
    assert aprof("diff", "--format=markdown", *paths).stdout.splitlines()[2:6] == [
        "| v1 | v2 | v3 | Difference | Change | Where | Routine |", "|--:|--:|--:|--:|--:|---|---|",
        "| 100 | 150 | 120 | +20 | +20.0% | prog | f |", "|  | 7 | 9 | +9 | new | prog | g |"]
    assert aprof("diff", "--format=csv", *paths).stdout.startswith("1:v1,2:v2,3:v3,value,")


@pytest.mark.parametrize("by", ["routine", "file", "line", "inlined"])
def test_names_stay_text_in_every_format(by):
    name = '=cmd|"x",<b>\x1b[2J\n*\udcff'
    paths = [write(f"{cost}|<i>.aprof", R(name, file=name, lines={(name, 2, name): cost})) for cost in (1, 2, 3)]
    shown = {form: aprof("diff", f"--by={by}", f"--format={form}", *paths).stdout
             for form in ("text", "markdown", "csv", "json")}
    assert not any("\x1b" in text or "\udcff" in text for text in shown.values())
    (row,) = csv.DictReader(io.StringIO(shown["csv"]))
    assert row["name"].startswith("'=cmd|\"x\",<b>") and row["value"] == "2"
    table = [line for line in shown["markdown"].splitlines() if line.startswith("|")]
    assert len(table) == 3 and len({line.replace("\\|", "").count("|") for line in table}) == 1
    assert "<" not in shown["markdown"]


@pytest.mark.parametrize("arguments, message", [
    (["a.aprof"], "name two profiles"),
    (["--method=weighted", "a.aprof", "a.aprof"], "a.aprof has no single workload"),
    (["--weights=1,2,3", "a.aprof", "a.aprof"], "one workload for each of the 2 profiles"),
    (["--weights=0,2", "a.aprof", "a.aprof"], "above 0"),
    (["--method=ratio", "--weights=1,2", "a.aprof", "a.aprof"], "--method=weighted only"),
    (["--by=line", "--metric=calls", "a.aprof", "a.aprof"], "needs --by=routine"),
    (["--routine=prase", "a.aprof", "a.aprof"], "the nearest are 'parse'"),
    (["--fail-above=lots", "a.aprof", "a.aprof"], "a percentage such as 5%"),
    (["a.aprof", "blocks.aprof"], "a.aprof and blocks.aprof have different cost units"),
    (["--metric=thread-input", *[TESTS / "data/v6-rms.aprof"] * 2], "does not say where input came from"),
])
def test_a_comparison_that_makes_no_sense_is_refused(arguments, message):
    write("a.aprof", R("parse", 1))
    write("blocks.aprof", R("parse", 1), unit="bb-count")
    done = aprof("diff", *arguments, status=2)
    assert message in done.stderr and not done.stdout
