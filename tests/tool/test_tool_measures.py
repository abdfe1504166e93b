# SPDX-License-Identifier: GPL-2.0-or-later
"""The exact amounts of the further measures, and who is charged with them."""
import re
from pathlib import Path

import pytest
from support import aprof, aprof_json, build, run
from support.measures import amounts, measured, usage_line

PAGE = 4096


@pytest.mark.parametrize("action, allocated, peak", [
    ("family=64000", 14 * 64000, 8 * 64000), ("failures=1000000", 2000000, 2000000), ("objects=640000", 1280000, 640000),
    ("mappings=100", 700 * PAGE, 500 * PAGE), ("nest=9", 10000, 10000)])
def test_each_way_to_allocate_counts_once(usage, action, allocated, peak):
    measured(usage, action)
    name = action.split("=")[0]
    exception = 200 * (name == "failures")  # the object that is thrown
    assert 0 <= amounts("allocated")[name] - allocated <= exception
    assert amounts("peak")[name] == peak


def test_the_peak_belongs_to_those_who_hold_it_along_their_own_paths(usage):
    measured(usage, "borrow=400000", "mixed=100", "borrow=9")
    held = amounts("peak")
    assert (held["leak"], held["borrow"], held["mixed"], held["take"]) == (100000, 500000, 600000, 600000)
    [first, *_] = aprof_json("report", "--measure=peak", "--by=line", "p.aprof")["rows"]
    assert (first["location"], first["self_cost"]) == (usage_line("the allocation"), 600000)


def test_a_measure_has_every_call_and_its_growth_with_the_input(usage):
    measured(usage, "rewrite=200", "leak=0", "leak=5")
    [save] = aprof_json("report", "--measure=io", "--routine=save", "p.aprof")["routines"]
    assert (save["cost"], save["calls"], save["growth"], save["callers"][0]["calls"]) == (24 * 20100, 200, ["n"], 200)
    assert amounts("allocated", key="calls")["leak"] == 2 and amounts("io")["leak"] == 0
    assert aprof_json("predict", "--measure=io", "--routine=save", "--size=1000000", "p.aprof")["cost"] == pytest.approx(4e6, rel=0.01)
    assert aprof_json("points", "--measure=io", "--routine=save", "p.aprof")["rows"][-1]["max"] == 4800


def test_io_is_what_the_kernel_moved_and_clock_reads_are_apart(usage):
    measured(usage, "transfer=1000", "clocks=50")
    assert (amounts("io")["transfer"], amounts("syscalls")["transfer"]) == (5000, 8)
    assert (amounts("syscalls")["clocks"], amounts("clock-reads")["clocks"]) == (1, 49)


def test_the_shared_c_library_charges_its_caller():
    measured(build("usage.cpp"), "reprint=3")
    assert amounts("io", key="self_cost")["print_all"] == amounts("io")["fclose"] == 6 * len("record 0 of the table\n")


@pytest.mark.parametrize("options", [[], ["--single-log=no"], ["--collect-cct=yes"], ["--per=leak"]])
def test_threads_share_one_peak(usage, options):
    assert 7000000 < measured(*options, usage, "leak=1000000", "thread=2000000", "thread=4000000")["peak"] < 7100000
    assert amounts("peak")["leak"] == amounts("allocated")["leak"] == 7000000


def test_processes_add_up_but_for_the_peak_which_is_the_greatest(usage):
    totals = measured(usage, "leak=1000000", "child=3000000", "child=2000000")
    assert (amounts("allocated")["leak"], totals["peak"]) == (6000000, 3000000)


@pytest.mark.parametrize("words", ["--toggle-collect=borrow PROG leak=900000 borrow=5000 transfer=9", "PROG leak=900000 transfer=9 zero=1 borrow=5000"])
def test_only_what_is_collected_counts(usage, words):
    totals = measured(*words.replace("PROG", usage).split())
    assert (totals["allocated"], totals["peak"], totals["io"]) == (5000, 5000, 0)


def test_rusts_allocator_is_seen():
    Path("main.rs").write_text("#[inline(never)] fn grow() -> Vec<u8> { let mut v = vec![1; 100000]; v.reserve_exact(200000); v }\n"
                               "fn main() { println!(\"{:p}\", grow().as_ptr()); }\n")
    run("rustc", "-g", "main.rs")
    measured("./main")
    assert [next(amount for name, amount in amounts(measure).items() if "main::grow" in name)
            for measure in ("allocated", "peak")] == [400000, 300000]


@pytest.mark.parametrize("words", [["sqlite3", ":memory:", "create table t as select hex(value) from generate_series(1, 20000)"],
                                   ["mawk", "BEGIN { while (i++ < 20000) a[i] = i i }"], ["xz", "-1", "-c", "/etc/passwd"]])
def test_real_programs_agree_with_massif_and_with_valgrinds_trace(words):
    totals = measured("--", *words)
    run("valgrind", "--tool=massif", "--peak-inaccuracy=0", "--depth=1", "--massif-out-file=heap", *words)
    assert totals["peak"] == pytest.approx(max(map(int, re.findall(r"mem_heap_B=(\d+)", Path("heap").read_text()))), rel=0.001)
    trace = run("valgrind", "--tool=none", "--trace-syscalls=yes", *words).stderr
    assert totals["syscalls"] + totals["clock-reads"] == len(re.findall(r"SYSCALL\[\d+,\d+\]\(\d+\) (?!\.\.\.)", trace))


def test_measures_pool_in_any_order_and_through_a_file(usage):
    for name, action in ("a", "leak=7000"), ("b", "borrow=7000"), ("c", "rewrite=9"):
        measured(usage, action, output=name)
    merged = aprof("merge", "-o", "-", "a", "b", "c").stdout
    aprof("merge", "-o", "cb", "c", "b")
    assert merged == aprof("merge", "-o", "-", "cb", "a").stdout


def test_a_block_of_a_new_that_adds_a_header_is_freed_by_an_inlined_delete():
    Path("own.cpp").write_text("""#include <cstdlib>
        __attribute__((noinline)) void *operator new(size_t bytes) { return static_cast<char *>(malloc(bytes + 16)) + 16; }
        void operator delete(void *block) noexcept { free(static_cast<char *>(block) - 16); }
        void *volatile kept;
        int main() { for (int i = 0; i < 100; i++) operator delete(kept = operator new(50000)); }""")
    measured(build(Path("own.cpp").absolute()))
    assert (amounts("allocated")["main"], amounts("peak")["main"]) == (5000000, 50000)
