# SPDX-License-Identifier: GPL-2.0-or-later
"""One loop, as a parser's, may run several scans. Each is found at its own line, and gated by itself."""
import re
from pathlib import Path

import pytest
from support import TESTS, aprof, aprof_json, build, marked_line


@pytest.fixture
def tokens():
    return build("tokens.c")


def line_of(mark):
    return marked_line(TESTS / "programs/tokens.c", mark)


def is_near(location, mark):
    return location in (f"tokens.c:{line_of(mark) - 1}", f"tokens.c:{line_of(mark)}")


def findings_both_ways(*command):
    """That of a sweep, and that of its largest run alone."""
    swept = aprof_json("sweep", "--sizes=500,1000,2000,4000", "--out-dir=runs", *command)["findings"]
    both = swept + aprof_json("report", "runs/prog.4000.aprof")["findings"]
    assert len(both) == 2
    return both


def test_an_inlined_comparison_belongs_to_its_loop_and_uneven_lines_count_in_the_share(tokens):
    swept, single = findings_both_ways(tokens, "{n}", "0")
    assert is_near(swept["scan_location"], "the names") and is_near(single["scan_location"], "the names")
    assert 0.75 * single["share"] < swept["share"] <= single["share"] and swept["takeover"] < 4000


def test_the_scan_is_found_below_a_dispatcher_whose_other_calls_are_cheap(tokens):
    for finding in findings_both_ways(tokens, "0", "{n}", "items"):
        assert (finding["callee"], finding["routine"]) == ("next_item", "dispatch")
        assert is_near(finding["scan_location"], "the letters") and finding["other_callee"] is None


def test_a_second_costly_call_in_the_loop_is_named(tokens):
    for finding in findings_both_ways(tokens, "0", "{n}", "twice"):
        assert {finding["callee"], finding["other_callee"]} == {"dispatch", "count_letters"}
        assert f"tokens.c:{line_of('the second call')}" in (finding["location"], finding["other_location"])
        assert re.search(r"About 4\d% of this cost is in the same loop's call of \w+ at tokens.c:\d+\.", finding["text"])


def test_a_known_scan_excuses_no_other_under_its_loop(tokens):
    for name, sizes in ("known", "1000 0"), ("larger", "3000 0"), ("another", "1000 3000"):
        aprof("run", "-q", "-o", name, tokens, *sizes.split())
    aprof("diff", "--fail-on-growth", "known", "larger")
    failure = aprof("diff", "--fail-on-growth", "known", "another", status=1).stdout
    assert is_near(re.search(r"a finding is new or worse: .*; its scan is at (\S+)", failure)[1], "the letters")

    advice = re.search(r"in main at tokens.c:\d+\. To live with it, add `(.*)`", aprof("check", "known", status=1).stdout)[1]
    assert advice == "accept main with add_name <= n^2"
    for rule, passes in (advice, ["known"]), ("accept main WITH  *_letter", ["another"]), ("accept main", ["known", "another"]):
        Path("bounds").write_text(rule)
        assert [name for name in ("known", "another") if not aprof("check", "--bounds=bounds", name, status=None).returncode] == passes


def test_an_accept_that_a_costlier_scan_hides_is_not_called_needless(tokens):
    aprof("run", "-q", "-o", "p", tokens, "1000", "3000")
    Path("bounds").write_text("accept main with add_name\naccept main with add_letter")
    said = aprof("check", "--bounds=bounds", "p").stdout
    assert "bounds:1: `accept main with add_name` matches no finding here; remove it once that code is mended." in said


def profile_of(name, source, step, size):
    Path("own.c").write_text("#include <stdio.h>\n#define APART __attribute__((noipa))\nvolatile long items[50000], sink;\n"
                             "APART void known(int n) { for (int i = 0; i < n; i++) sink += items[i]; }\n"
                             f"{source}\nint main(void) {{ for (int i = 0; i < {size}; i++) {{ {step}; }} }}\n")
    aprof("run", "-q", "-o", name, build(Path("own.c").resolve()))
    return name


@pytest.mark.parametrize("times, status", [(0.5, 0), (1.5, 0), (1.8, 1), (3, 1)])
def test_an_accepted_scan_excuses_another_call_of_the_loop_only_while_it_is_about_as_costly(times, status):
    profile_of("p", "APART void other(int n) { for (int i = 0; i < n; i++) sink += items[i]; }",
               f"known(i);\nother(i * {times})", 2000)
    Path("bounds").write_text("accept main with known")
    aprof("check", "--bounds=bounds", "p", status=status)


@pytest.mark.parametrize("size", [1000, 1500, 4000])
def test_a_scan_that_is_moved_out_of_a_costly_function_is_still_known(size):
    source = ('APART void add(int n) {{ char text[32]; for (int k = 0; k < 3; k++) sink += snprintf(text, 32, "%d %d", n, k);\n'
              "{}; }}")
    profile_of("old", source.format("for (int i = 0; i < n; i++) sink += items[i]"), "add(i)", 1000)
    profile_of("new", source.format("known(n)"), "add(i)", size)
    assert [each["routine"] for name in ("old", "new") for each in aprof_json("report", name)["findings"]] == ["add", "known"]
    aprof("diff", "--fail-on-growth", "old", "new")


@pytest.mark.parametrize("more", ["known(12 * i)", "for (int k = 0; k < 12; k++) known(i)"])
def test_linear_work_beside_a_known_scan_excuses_no_second_one(more):
    step = 'char text[32]; sink += snprintf(text, 32, "%d %d", i, i);\nfor (int j = 0; j < i; j++) sink += items[j];\n'
    aprof("diff", "--fail-on-growth", profile_of("old", "", step, 1000), profile_of("new", "", step + more, 1000), status=1)


@pytest.mark.parametrize("flags", [["-O0"], ["-g0"], ["-Dadd_letter=append_letter"], ["-DINLINED=APART static"]], ids=" ".join)
def test_a_known_scan_is_still_known_in_another_build_with_a_larger_input(tokens, flags):
    aprof("run", "-q", "-o", "old", tokens, "0", "1000")
    aprof("run", "-q", "-o", "new", build("tokens.c", *flags), "0", "2500")
    assert len(aprof_json("report", "old")["findings"]) == len(aprof_json("report", "new")["findings"]) == 1
    aprof("diff", "--fail-on-growth", "old", "new")


def swept(source):
    Path("own.c").write_text("int atoi(const char *); volatile long sink, count;\n" + source)
    return aprof_json("sweep", "--sizes=100,200,400,800", build(Path("own.c").resolve()), "{n}")


def test_work_of_n_log_n_beside_a_small_square_is_no_part_of_it():
    report = swept("""__attribute__((noipa)) void tree(int n) { for (int k = n + 1; k; k /= 2) for (int j = 0; j < 1000; j++) sink += j; }
        __attribute__((noipa)) void add(int n) { tree(n);
            for (int i = 0; i < n / 8; i++) sink++; }
        int main(int c, char **v) { for (int i = 0, n = atoi(v[1]); i < n; i++) add(i); }""")
    assert report["findings"] == [] and [lead["share"] < 0.01 for lead in report["leads"]] == [True]


def test_an_inlined_scan_keeps_the_blame_beside_a_smaller_loop():
    [finding] = swept("""static inline void scan(void) { for (long i = 0; i < count; i++) sink += i; }
        int main(int c, char **v) { for (int i = 0, n = atoi(v[1]); i < n; i++, count++) {
            scan();
            for (long j = 0; j < count / 4; j++) sink += j; } }""")["findings"]
    assert (finding["location"], finding["inlined"]) == ("own.c:2", "scan")
