# SPDX-License-Identifier: GPL-2.0-or-later
"""aprof report, and what all commands share: options, loading, choosing and safe text."""
import csv
import io
import os
import shutil
import subprocess
from pathlib import Path

from support import made_up
import pytest
from support.profiles import curve, write_profile, write_sweep
from support import APROF, PREFIX, SOURCE, aprof, aprof_json, build, run

LONG_NAME = ("void std::__introsort_loop<__gnu_cxx::__normal_iterator<int*, std::vector<int> >, long>"
             "(int*, int*, long) [clone .isra.0]")


def names(*arguments):
    return [row["name"] for row in aprof_json("report", *arguments)["routines"]]


@pytest.fixture
def three():
    return write_profile("three.aprof", {
        "scan": curve(lambda n: 7 * n + 30), "once": {5000: 90000}, ("copy", "libc.so.6"): {1: 10, 2: 20}})


@pytest.fixture
def inlined():
    """`hash` is inlined into both routines, and `left` has 100 instructions without lines."""
    return write_profile("inlined.aprof", {"left": {1: 1000}, "right": {1: 500}}, records=[
        's "/src/main.c"', "l 0 10", "l 1 20", 's "/src/hash.h"', 'l 2 3 0 "hash"', 'l 3 3 1 "hash"',
        "n 0 0 500 5", "n 0 2 400 40", "n 1 1 200 2", "n 1 3 300 30", "j 0 1 4 0 1 500 1 1 1 0"])


def test_json_has_every_routine_with_its_totals(three):
    report = aprof_json("report", three)
    assert (report["cost_unit"], report["input_metric"], report["findings"]) == ("instructions", "rms", [])
    assert report["total_cost"] == sum(row["self_cost"] for row in report["routines"])
    copy = report["routines"][2]
    assert [copy[key] for key in ("name", "object", "location", "calls", "cost", "min_size", "max_size")] == [
        "copy", "libc.so.6", None, 2, 30, 1, 2]


@pytest.mark.parametrize("options, expected", [
    ([], "once scan copy"), (["--sort=calls"], "scan copy once"), (["--sort=name"], "copy once scan"),
    (["--sort=growth"], "scan once copy"), (["--sort=size", "--top=2"], "once scan"),
    (["--object=libc*"], "copy"), (["--min-share=5%"], "once scan"), (["-r*c?"], "once"),
])
def test_options_filter_and_sort_the_table(three, options, expected):
    assert names(*options, three) == expected.split()


def test_files_and_folders_pool(three):
    os.mkdir("more")
    shutil.copy(three, "more/a.aprof")
    shutil.copy(three, "more/b.aprof")
    once = aprof_json("report", "-r", "once", three, "more")["routines"][0]
    assert (once["calls"], once["cost"], len(once["tuples"])) == (3, 270000, 1)


def test_a_profile_can_come_through_a_pipe(three):
    with open(three) as profile:
        assert "once" in aprof("report", "/dev/stdin", input=profile.read()).stdout


def test_one_routine_shows_its_tuples_callers_and_lines(inlined):
    right = aprof_json("report", "--routine=right", inlined)["routines"][0]
    assert right["callers"] == [{"name": "left", "location": "main.c:10", "calls": 1, "cost": 500, "max_size": 1}]
    assert [(line["location"], line["self_cost"]) for line in right["lines"]] == [("hash.h:3", 300), ("main.c:20", 200)]
    assert aprof("report", "--routine=right", "--format=csv", inlined).stdout.splitlines()[1] == (
        "1,1,500,500,500,500,500,500,500,0,0")
    assert "1 call cost 500 instructions (33% of the run)" in aprof("report", "--routine=right", inlined).stdout


def test_contexts_show_their_paths():
    write_profile("p.aprof", {"main": {}, "leaf": {}}, records=[
        "q 0 1 9 9 9 81 1 9 2 2 2 4", "x 0 0 -1", "q 1 3 7 7 7 49 1 7 7 7 7 49", "x 1 1 0"])
    assert aprof_json("report", "-r", "leaf", "p.aprof")["routines"][0]["contexts"] == [
        {"path": "leaf < main", "calls": 1, "cost": 7, "max_size": 3, "growth": []}]


@pytest.mark.parametrize("by, expected", [
    ("inlined", {"hash": 700, "left": 600, "right": 200}),
    ("file", {"/src/hash.h": 700, "/src/main.c": 700, "prog": 100}),
    ("line", {"/src/hash.h:3": 700, "/src/main.c:10": 500, "/src/main.c:20": 200, "left": 100}),
])
def test_a_breakdown_places_every_instruction_once(inlined, by, expected):
    rows = aprof_json("report", f"--by={by}", inlined)["rows"]
    assert [(row["name"], row["self_cost"]) for row in rows] == list(expected.items())


def test_a_routine_appears_once_with_its_inlined_functions_under_it(inlined):
    lines = aprof("report", inlined).stdout.splitlines()
    assert [line.split()[-1] for line in lines if line.endswith(("left", "right", "hash"))] == [
        "left", "hash", "right", "hash"]


def test_profiles_of_several_workloads_are_judged_against_them():
    report = aprof_json("report", write_sweep("runs", {"pairs": lambda n: n * n, "scan": lambda n: 90 * n}))
    assert [row["workload_growth"] for row in report["routines"]] == [["n^2"], ["n"]]
    assert report["runs"][-1] == {"workload": 1600, "total_cost": 1600 * 1690}
    assert [(f["kind"], f["routine"], f["caller"]) for f in report["findings"]] == [("workload", "pairs", None)]


@pytest.mark.parametrize("name, pattern", [
    (LONG_NAME, "std::__introsort_loop"), (LONG_NAME, "__introsort_loop"), (LONG_NAME, "std::*_loop"),
    ("work.constprop.0", "work"), ("memcpy@@GLIBC_2.14", "memcpy"), ("app::run::h0123456789abcdef", "app::run"),
    ("(anonymous namespace)::Set::has(int) const", "Set::has"), ("Key::operator<(Key const&)", "Key::operator<"),
    ("Less::operator()(int, int)", "Less::operator()"), ("operator new(unsigned long)", "operator new"),
    ("core::ptr::drop_in_place::<u8>", "core::ptr::drop_in_place"), ("label[abi:cxx11](int)", "label"),
    ("libfoo.so+0x1a40", "libfoo.so+0x1a40"),
])
def test_a_routine_answers_to_its_plain_name(name, pattern):
    assert names("--routine", pattern, write_profile("p.aprof", {name: {1: 1}, "other": {1: 2}})) == [name]


def test_an_unknown_routine_lists_the_nearest(three):
    assert "the nearest are 'scan'" in aprof("report", "--routine=scna_scan", three, status=2).stderr


def test_namesakes_are_listed_as_patterns_that_part_them():
    write_profile("p.aprof", {("init", "a.so"): curve(lambda n: n), ("init", "b.so"): curve(lambda n: 2 * n)})
    assert "'init@b.so', 'init@a.so'" in aprof("predict", "-r", "init", "--size=9", "p.aprof", status=2).stderr
    assert aprof_json("predict", "-r", "init@b.so", "--size=100", "p.aprof")["cost"] == 200


def test_a_long_name_is_shortened_in_text_only():
    write_profile("p.aprof", {LONG_NAME: {1: 1}})
    assert "  std::__introsort_loop\n" in aprof("report", "p.aprof").stdout
    assert next(csv.DictReader(io.StringIO(aprof("report", "--format=csv", "p.aprof").stdout)))["name"] == LONG_NAME


def test_names_stay_text_in_every_format():
    write_profile("p.aprof", {'=cmd|"x",<b>*\x1b[2J\n\udcff': {1: 1}})
    text, markdown, table = (aprof("report", f"--format={f}", "p.aprof").stdout for f in ("text", "markdown", "csv"))
    assert '=cmd|"x",<b>*\\x1b[2J\\x0a\ufffd\n' in text
    assert '| =cmd\\|"x",&lt;b&gt;\\*\\\\x1b\\[2J\\\\x0a\ufffd |\n' in markdown
    assert next(csv.DictReader(io.StringIO(table)))["name"] == "'" + '=cmd|"x",<b>*\\x1b[2J\\x0a\ufffd'
    assert names("p.aprof") == ['=cmd|"x",<b>*\x1b[2J\n\ufffd']


@pytest.mark.parametrize("arguments, message", [
    (["report"], "name a profile"),
    (["report", "gone.aprof"], "cannot read gone.aprof: No such file"),
    (["report", "empty"], "empty: this folder holds no .aprof file"),
    (["report", "bad.aprof"], "bad.aprof:9: a field is not a whole number"),
    (["report", "three.aprof", "coarse.aprof"], "three.aprof and coarse.aprof have different memory resolutions"),
    (["report", "--format=xml", "three.aprof"], "choose from: text, json, csv, markdown"),
    (["report", "--top=-1", "three.aprof"], "--top takes a whole number"),
    (["report", "--colour", "three.aprof"], "see aprof report --help"),
    (["repotr"], "'repotr' is not a command"),
])
def test_bad_input_gets_one_line_and_status_2(three, arguments, message):
    os.mkdir("empty")
    write_profile("bad.aprof", {"f": {}}, records=["p 0 x"])
    Path("coarse.aprof").write_text(Path(three).read_text().replace("t 4", "t 8"))
    done = aprof(*arguments, status=2)
    assert message in done.stderr and done.stderr.count("\n") == 1 and not done.stdout


def test_a_full_disk_is_said_aloud(three):
    with open("/dev/full", "w") as full:
        done = subprocess.run([APROF, "report", three], stdout=full, stderr=subprocess.PIPE, text=True, check=False)
    assert (done.returncode, done.stderr) == (2, "aprof: cannot write the output: No space left on device\n")


def test_a_moved_installation_finds_its_own_tool(tmp_path):
    shutil.copytree(PREFIX, "moved", symlinks=True)
    assert run("moved/bin/aprof", "libdir").stdout == f"{tmp_path}/moved/libexec/aprof\n"


def test_a_short_table_starts_at_main():
    assert "These are 2 of" in aprof("run", "--top=2", "--", build(SOURCE / "examples/demo.c"), "2000").stderr
    assert aprof("report", "--top=1", "prog.aprof").stdout.split("Routine\n")[1].split("\n")[0].endswith(" main")


def table_names(*arguments):
    table = aprof("report", *arguments).stdout.split("Routine\n")[1].split("\n\n")[0]
    return [line.split("  ")[-1].strip() for line in table.splitlines()]


def chain(*routines, path="chain.aprof"):
    """Each routine calls the next, and the last does the work; cheap ones make the table too long."""
    rows = [made_up.Routine(name, 10, 90000 - i, path=obj, callees={after[0]: 89999 - i})
            for i, ((name, obj), after) in enumerate(zip(routines, routines[1:]))]
    last = made_up.Routine(routines[-1][0], 80000, path=routines[-1][1])
    return made_up.write(path, *rows, last, *(made_up.Routine(f"cheap{i}", 1) for i in range(9)))


@pytest.mark.parametrize("routines, first", [
    ([("_start", "prog"), ("__libc_start_main", "libc.so.6"), ("prog+0x40", "prog")], "prog+0x40"),
    ([("main", "prog"), ("std::sys::backtrace::__rust_begin_short_backtrace", "prog"), ("app::main", "prog")], "app::main"),
    ([("clone3", "libc.so.6"), ("start_thread", "libc.so.6"), ("worker", "prog")], "worker"),
])
def test_a_short_table_starts_at_the_programs_own_code(routines, first):
    assert table_names("--top=1", chain(*routines)) == [first]
    assert table_names("--top=0", "chain.aprof")[0] == routines[0][0]


def test_a_short_table_keeps_of_the_loader_only_its_way_in_and_what_is_dear():
    chain(*((name, "ld-linux-x86-64.so.2") for name in ("entry", "_dl_start", "dl_main", "do_lookup_x")))
    assert table_names("--top=3", "chain.aprof") == ["entry", "_dl_start", "do_lookup_x"]
    assert "dl_main" in table_names("--top=3", "--object=ld-*", "chain.aprof")


@pytest.mark.parametrize("name, short", [
    ("bool nlohmann::json_abi_v3_11_2::detail::parser<a::b, c::d>::sax_parse_internal<e::f>(e::f*)",
     "parser::sax_parse_internal"),
    ("<yaml_rust::yaml::YamlLoader as yaml_rust::parser::MarkedEventReceiver>::on_event",
     "<YamlLoader as MarkedEventReceiver>::on_event"),
    ("a" * 40 + "b" * 40, "a" * 20 + "..." + "b" * 37),
])
def test_a_long_name_loses_its_outer_scopes_and_still_names_the_routine(name, short):
    write_profile("p.aprof", {name: {1: 100}})
    assert table_names("p.aprof") == [short]
    assert names("--routine", short, "p.aprof") == [name]


@pytest.mark.parametrize("view", ["--by=inlined", "--by=line", "--routine=push"])
def test_no_view_is_flooded_by_a_templates_name(view):
    write_profile("p.aprof", {"std::vector<" + "std::pair<int, long>, " * 30 + "int>::push(int)": {1: 100}})
    shown = aprof("report", view, "p.aprof").stdout
    assert "std::vector::push" in shown and "std::pair" not in shown


def test_naming_an_inlined_function_lists_the_routines_that_hold_it(inlined):
    assert "its cost is in 'left', 'right'" in aprof("report", "-r", "table::hash", inlined, status=2).stderr


def test_code_that_the_compiler_gave_no_line_shows_its_file_alone():
    made_up.write("p.aprof", made_up.Routine("f", lines={("/src/a.rs", 0): 50, ("/src/a.rs", 7): 20}))
    assert [row["location"] for row in aprof_json("report", "--by=line", "p.aprof")["rows"]] == ["a.rs", "a.rs:7"]


def test_the_cost_lands_in_a_search_and_not_in_its_rare_large_call():
    write_profile("p.aprof", {"fill": curve(lambda n: 50 * n * n), "search": {1: 1000}, "compare": {1: 9},
                              "regrow": {1: 9}},
                  records=["j 0 1 4 -1 5000 200000000 900000 1400 0 0", "j 1 2 4 -1 900000 170000000 900000 4 0 0",
                           "j 1 3 8 -1 1 29000000 1400 1400 0 0"])
    [finding] = aprof_json("report", "p.aprof")["findings"]
    assert (finding["caller"], finding["routine"]) == ("fill", "search")


@pytest.mark.parametrize("registry", ["/home/me/.cargo", "/usr/local/cargo", "/usr/share/cargo"])
def test_a_crate_from_a_registry_is_not_the_users_code(registry):
    made_up.write("p.aprof", made_up.Routine("app::main", 10, file="/src/main.rs", callees={"diff": 1000}),
                  made_up.Routine("diff", curve=curve(lambda n: 50 * n * n), file=f"{registry}/registry/a/lib.rs"))
    assert aprof_json("report", "p.aprof")["findings"][0]["entry"] == "app::main"


def test_a_routine_is_the_users_though_some_of_its_lines_are_the_standard_librarys():
    made_up.write("p.aprof", made_up.Routine("app::main", file="/src/main.rs", callees={"sort": 1000},
                                             lines={("/rustc/1/vec.rs", 9): 10}),
                  made_up.Routine("sort", curve=curve(lambda n: 50 * n * n), file="/rustc/1/sort.rs"))
    assert aprof_json("report", "p.aprof")["findings"][0]["entry"] == "app::main"


@pytest.mark.parametrize("name, shown", [
    ("fix #12", "fix `#12`"), ("@name/team", "`@name/team`"), ("a#1#2 `@b", "a`#1#2` \\``@b`"), ("GH-7 !8", "`GH-7` `!8`"),
    ("see https://a.example/b", "see `https://a.example/b`"), (":smile:", "`:smile:`"), ("std::thread::id", "std::thread::id")])
def test_markdown_keeps_a_forges_references_in_code_spans(name, shown):
    write_profile("p.aprof", {name: {1: 1}})
    assert f"| {shown} |\n" in aprof("report", "--format=markdown", "p.aprof").stdout


def test_each_routine_and_object_that_is_asked_for_is_shown():
    write_profile("p.aprof", {"a": {1: 3}, ("b", "lib"): {1: 2}, ("c", "other"): {1: 1}})
    assert names("-r", "a", "-r", "b", "-r", "a", "p.aprof") == names("--object=lib", "--object=prog", "p.aprof") == ["a", "b"]
    assert "give --routine once" in aprof("predict", "-r", "a", "-r", "b", "--size=5", "p.aprof", status=2).stderr


def test_a_slow_exponential_is_told_in_plain_numbers():
    write_profile("p.aprof", {"f": {n: 90000 * 2**(n / 13000) for n in range(10000, 200000, 10000)}})
    assert "each time the input grows by 13000 cells" in aprof("report", "p.aprof").stdout
    assert " * 1.0000533^n" in aprof("report", "-r", "f", "p.aprof").stdout


@pytest.mark.parametrize("path, advice", [("/usr/bin/prog", "install the debug package for /usr/bin/prog"),
                                          ("/usr/local/bin/prog", "Build its source with -g")])
def test_a_distributions_program_has_a_debug_package_and_no_build(path, advice):
    write_profile("p.aprof", {("f", path): {n: 50 * n * n for n in range(10, 400, 10)}})
    assert advice in aprof_json("report", "p.aprof")["findings"][0]["text"]
