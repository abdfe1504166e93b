# SPDX-License-Identifier: GPL-2.0-or-later
"""Lines and names that the command looks up after the run."""
import os
import shutil
import signal
from pathlib import Path

import pytest
from support import TESTS, aprof, aprof_json, build, run
from support.profiles import write_profile
from support.tool import records, valgrind

PAIRS = TESTS / "programs/inlined_pairs.c"
CRASH = """static inline __attribute__((always_inline)) int fetch(volatile int *at) { return *at; }
__attribute__((noipa)) int follow(int *at) { return fetch(at) + 1; }
int main(void)
{
    return follow(0) + 1;
}
"""


def profiled(*words, name="p.aprof"):
    aprof("run", "-q", "-o", name, *words)
    return name


def lines(profile, *options, of="inlined_pairs.c"):
    rows = aprof_json("report", "--by=line", *options, profile)["rows"]
    return {row["location"]: row["self_cost"] for row in rows if of in (row["location"] or "")}


def names(profile, *options):
    return {row["name"]: row for row in aprof_json("report", *options, profile)["routines"]}


def inlined(profile):
    return {row["name"] for row in aprof_json("report", "--by=inlined", profile)["rows"]}


def stripped(*flags):
    """./prog without symbols, which are in debug/any-name."""
    build(PAIRS, *flags)
    Path("debug").mkdir()
    run("objcopy", "--only-keep-debug", "prog", "debug/any-name")
    run("strip", "prog")
    return "./prog"


@pytest.mark.parametrize("source", [PAIRS, "containers.cpp"], ids=["c", "c++"])
def test_the_command_gives_the_tuples_and_lines_that_the_tool_gives_by_itself(source):
    program = build(source)
    late, early = (profiled(f"--defer-lines={choice}", program, 200, name=f"{choice}.aprof") for choice in ("yes", "no"))
    assert records(late, "krup") == records(early, "krup")
    assert lines(late, of=Path(source).name) == lines(early, of=Path(source).name) != {}
    assert inlined(late) == inlined(early)
    assert not [line for line in records(late, "y") if "y code" in line]
    for measure in ("--measure=allocated", "--measure=peak", "--measure=syscalls"):
        assert lines(late, measure, of=Path(source).name) == lines(early, measure, of=Path(source).name)


@pytest.mark.parametrize("flags", [["-gsplit-dwarf"], ["-gdwarf-4", "-gsplit-dwarf"], ["-gdwarf64"], ["-gz=zlib"],
                                   ["-Wl,--compress-debug-sections=zstd"], ["-gz=zlib-gnu"],
                                   ["-Wl,--build-id=none"], ["-no-pie"], ["-static"]], ids=str)
def test_each_form_of_debug_information_gives_the_same_lines(flags):
    plain = profiled(build(PAIRS, output="plain"), 50, name="plain.aprof")
    other = profiled(build(PAIRS, *flags), 50)
    inner = [f"inlined_pairs.c:{line}" for line in (9, 10, 11)]
    assert [cost for at, cost in sorted(lines(other).items()) if at.endswith(tuple(inner))] == [
        cost for at, cost in sorted(lines(plain).items()) if at.endswith(tuple(inner))] != []
    assert "count_pairs" in inlined(other)


@pytest.mark.slow
@pytest.mark.parametrize("flags", [[], ["-gsplit-dwarf"]], ids=str)
def test_clangs_dwarf_5_is_read(flags):
    run("clang", "-g", "-gdwarf-5", "-O1", "-w", *flags, "-c", PAIRS, "-o", "prog.o")
    run("clang", "prog.o", "-o", "prog")
    assert aprof("run", "-q", "./prog", 50).stderr == ""
    assert "count_pairs" in inlined("prog.aprof")
    assert not [at for at in lines("prog.aprof") if at.endswith(":0")]


def test_a_stripped_program_gets_its_names_and_call_sites_later():
    profile = profiled(stripped(), 50)
    assert "digest" not in names(profile)
    found = names(profile, "--debug-dir=debug")
    assert found["digest"]["location"].endswith("inlined_pairs.c:30") and found["host_3"]["calls"] == 1
    os.remove("prog")
    aprof("merge", "--debug-dir", "debug/any-name", "-o", "named.aprof", profile)
    assert names("named.aprof") == found
    assert "inlined_pairs.c:44" in aprof("report", "--routine=digest", "named.aprof").stdout


def test_later_names_are_demangled_as_the_tool_does():
    build("containers.cpp", output="whole")
    run("strip", "-o", "prog", "whole")
    own = [{name for name, row in found.items() if row["object"] in ("prog", "whole") and "+0x" not in name}
           for found in (names(profiled("./whole", 50, name="a.aprof")), names(profiled("./prog", 50), "--debug-dir=whole"))]
    assert own[0] - {"_start"} == own[1] and any("std::" in name for name in own[0])


def test_with_the_folder_at_the_run_a_stripped_program_has_the_cost_of_each_line():
    whole = lines(profiled(build(PAIRS, output="whole"), 50))
    assert lines(profiled("--debug-dir=debug", stripped(), 50)) == whole


@pytest.mark.parametrize("flags", [[], ["-Wl,--build-id=none"]], ids=str)
def test_a_debug_link_is_followed_once_its_file_is_there(flags):
    stripped(*flags)
    run("objcopy", "--add-gnu-debuglink=debug/any-name", "prog")
    profile = profiled("./prog", 50)
    assert "digest" not in names(profile)
    os.rename("debug", ".debug")
    assert "digest" in names(profile)
    build(PAIRS, "-O0", *flags, output=".debug/any-name")
    assert "digest" not in names(profile)


@pytest.mark.parametrize("flags", [[], ["-Wl,--build-id=none"]], ids=str)
def test_another_build_at_the_same_path_is_never_used(flags):
    profile = profiled(stripped(*flags), 50)
    build(PAIRS, "-O0", *flags)
    assert "digest" not in names(profile) and "digest" not in names(profile, "--debug-dir=prog")


@pytest.mark.parametrize("flags", [[], ["-Wl,--build-id=none"]], ids=str)
def test_a_program_that_the_run_replaces_and_removes_keeps_its_lines(flags):
    first = lines(profiled(build(PAIRS, *flags, output="first"), 50))
    second = lines(profiled(build("branches.c", *flags, output="second")), of="branches.c")
    profile = profiled("sh", "-c", "cp first prog; ./prog 50; cp second prog; ./prog; rm prog first second")
    assert (lines(profile), lines(profile, of="branches.c")) == (first, second)


def test_debug_information_that_is_gone_by_the_end_is_said_to_be_and_can_be_given_later():
    whole = lines(profiled(build(PAIRS, output="whole"), 50))
    stripped()
    shutil.copy("debug/any-name", "prog.debug")
    run("objcopy", "--add-gnu-debuglink=prog.debug", "prog")
    done = aprof("run", "-q", "-o", "p.aprof", "sh", "-c", "./prog 50; rm prog prog.debug")
    assert "prog was changed or removed during the run" in done.stderr
    assert (lines("p.aprof"), lines("p.aprof", "--debug-dir=debug")) == ({}, whole)


def test_a_folder_without_debug_information_is_named():
    write_profile("p.aprof", {"f": {1: 1}})
    assert "no file in . has both a build id and symbols" in aprof("report", "--debug-dir=.", "p.aprof").stderr
    assert "cannot find nowhere" in aprof("report", "--debug-dir=nowhere", "p.aprof", status=2).stderr


@pytest.mark.parametrize("record, cause", [('y build "../../etc/passwd"', "a build is written in"),
                                           ("y code 7 16 1 0", "no earlier `r` record"), ("y code 0 16 1", "")])
def test_a_damaged_record_of_code_is_refused_with_its_line(record, cause):
    write_profile("p.aprof", {"f": {1: 1}}, records=[record])
    assert f"p.aprof:10: {cause}" in aprof("report", "p.aprof", status=2).stderr


def test_a_profile_cannot_make_the_command_wait_on_a_pipe():
    os.mkfifo("pipe")
    write_profile("p.aprof", {("f", f"{Path.cwd()}/pipe"): {1: 1}}, header=['y build "abcd"'])
    assert "f" in names("p.aprof")


@pytest.mark.parametrize("options", [[], ["--instr-atstart=no"]], ids=str)
def test_a_crash_has_a_backtrace_with_lines(options):
    Path("crash.c").write_text(CRASH)
    said = aprof("run", "-q", *options, build(Path("crash.c").resolve()), status=-signal.SIGSEGV).stderr
    assert "aprof:   at fetch (crash.c:1)\naprof:   by follow (crash.c:2)\naprof:   by main (crash.c:5)\n" in said
    assert ": follow (in " in said and ": main (in " in said


def test_the_tool_by_itself_still_prints_valgrinds_backtrace():
    Path("crash.c").write_text(CRASH)
    said = valgrind(build(Path("crash.c").resolve()), status=-signal.SIGSEGV).stderr
    assert ": fetch (crash.c:1)" in said and ": main (crash.c:5)" in said


def test_the_lines_of_a_function_that_the_linker_dropped_get_no_cost():
    dropped = "volatile int v; void unused(void) {\n" + "v = v * 3 + 1;\n" * 1000 + "}\n"
    Path("a.c").write_text(PAIRS.read_text() + dropped)
    costs = [lines(profiled(build(Path("a.c").resolve(), "-ffunction-sections", *flags), 50), of="a.c")
             for flags in ([], ["-Wl,--gc-sections"])]
    assert costs[0] == costs[1] != {}


def test_two_builds_that_one_process_loads_under_one_name_keep_their_own_lines():
    Path("main.c").write_text("""#include <dlfcn.h>
        int main(int argc, char **argv) { while (--argc) ((void (*)(void))dlsym(dlopen(argv[argc], RTLD_NOW), "work"))(); }""")
    for name, rounds in ("one", 1000), ("two", 3000):
        Path(name).mkdir()
        Path(f"{name}.c").write_text(f"void work(void) {{\n for (volatile int i = 0; i < {rounds}; i++);\n}}\n")
        build(Path(f"{name}.c").resolve(), "-shared", "-fPIC", output=f"{name}/plugin.so")
    late, early = (profiled(f"--defer-lines={choice}", build(Path("main.c").resolve()), "one/plugin.so", "two/plugin.so",
                            name=f"{choice}.aprof") for choice in ("yes", "no"))
    assert records(late, "krup") == records(early, "krup")
    assert [lines(late, of=name) for name in ("one.c", "two.c")] == [lines(early, of=name) for name in ("one.c", "two.c")]
    assert lines(late, of="two.c:2") != {}


def test_a_fault_in_a_second_thread_leaves_a_profile_and_a_backtrace():
    Path("crash.c").write_text("""#include <pthread.h>
        void *fall(void *at) { return *(void *volatile *)at; }
        int main(void) { pthread_t other; pthread_create(&other, 0, fall, 0); return pthread_join(other, 0); }""")
    said = aprof("run", "-q", build(Path("crash.c").resolve()), status=-signal.SIGSEGV).stderr
    assert "at fall (crash.c:2)" in said and names("prog.aprof")["fall"]["calls"] == 1


COPIES = '#include <string.h>\nchar *volatile kept;\nint main(void) {\n kept = strdup("123456"); }\n'


@pytest.mark.parametrize("flags", [["-gz"], ["-gdwarf-4"], ["-gdwarf64"]], ids=str)
def test_a_static_c_library_charges_the_line_that_calls_it(flags):
    Path("a.c").write_text(COPIES)
    assert lines(profiled(build(Path("a.c").resolve(), "-static", "-O0", *flags)), "--measure=allocated", of="a.c") == {"a.c:4": 7}


@pytest.mark.parametrize("name, source, compiler, measure, expected", [
    ("a.go", 'package main\nimport "os"\nfunc main() {\n for i := 0; i < 50; i++ { os.Stdout.WriteString("x") }\n}\n',
     ["go", "build", "-o", "prog"], "io", {"a.go:4": 50}),
    ("a.rs", "struct A;\nimpl From<A> for Vec<u8> { fn from(_: A) -> Vec<u8> { vec![2; 5555] } }\nfn main() { let _ = Vec::from(A); }\n",
     ["rustc", "-g", "-Csymbol-mangling-version=v0", "-o", "prog"], "allocated", {"a.rs:2": 5555}),
    ("a.cpp", "#include <functional>\n#include <vector>\nstruct K {};\ntemplate <> struct std::hash<K> {\n"
     "size_t operator()(K) const { return std::vector<char>(777).size(); } };\nint main() { return !std::hash<K>()(K()); }\n",
     ["g++", "-g", "-o", "prog"], "allocated", {"a.cpp:5": 777})], ids=["go", "rust", "c++"])
def test_a_library_that_is_compiled_in_charges_the_programs_line(name, source, compiler, measure, expected):
    Path(name).write_text(source)
    run(*compiler, name, env={**os.environ, "GOCACHE": os.path.abspath("cache")})
    found = lines(profiled("./prog"), f"--measure={measure}", of=f"{name}:")
    assert {at: found.get(at) for at in expected} == expected
