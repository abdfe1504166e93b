# SPDX-License-Identifier: GPL-2.0-or-later
"""Forks, execs, deaths, libraries and kinds of executable."""
import re
import signal
from pathlib import Path

import pytest
from support import SOURCE, TESTS, build, on, run
from support.tool import calls, profile, profiles, tuples, valgrind


def test_a_forked_child_starts_from_nothing_and_keeps_its_pending_calls():
    valgrind(build("script.c"), "sleeper", 10, 10, "fork", 20, 30)
    child, parent = sorted(map(calls, profiles()), key=len)
    assert (parent["reads"], child["reads"]) == ({10: 2, 30: 1}, {20: 1})
    assert (child["main"].total(), child["obeys"].total()) == (1, 1)
    assert (parent["sleeps"].total(), child["sleeps"].total()) in [(1, 0), (0, 0)]


@pytest.mark.parametrize("how", ["vfork", "spawn"])
def test_a_child_that_execs_repeats_nothing_of_its_parent(how):
    valgrind("--trace-children=yes", build("script.c"), 10, how, 20, 30)
    assert calls(*profiles())["reads"] == {10: 1, 20: 1, 30: 1}


def test_an_exec_keeps_the_calls_before_it_in_the_folder_where_the_run_began():
    program = Path(build("script.c")).resolve()
    Path("elsewhere").mkdir()
    valgrind("--trace-children=yes", program, 10, "cd", "elsewhere", "exec", program, 20)
    after, before = profiles()
    assert after.name == before.name.replace(".aprof", ".1.aprof")
    assert (calls(before)["reads"], calls(after)["reads"]) == ({10: 1}, {20: 1})


@pytest.mark.parametrize("incremental", ["no", "yes"])
def test_a_failed_exec_counts_nothing_twice(incremental):
    Path("folder").mkdir()
    valgrind(f"--incremental-log={incremental}", build("script.c"), 10, "exec", "missing", "exec", "folder", 20)
    found = calls(*profiles())
    assert (found["reads"], found["main"].total()) == ({10: 1, 20: 1}, 1)


@pytest.mark.parametrize("how, status", [("exit", 7), (signal.SIGSEGV.value, -11), (signal.SIGTERM.value, -15)])
def test_calls_cut_short_by_the_end_of_the_program_count_once(how, status):
    found = profile(build("script.c"), 10, "die", how, status=status)
    assert (found["dies_deep"].total(), found["reads"]) == (100, {10: 1})


def test_libraries_that_take_turns_at_one_address_stay_apart():
    for name, size in [("one", 11), ("two", 22)]:
        build("plugin.c", "-shared", "-fPIC", f"-DNAME={name}", f"-DSIZE={size}", output=f"{name}.so")
    found = profile(build("script.c"), *["load", "./one.so", "load", "./two.so"] * 3, "load", "./one.so")
    assert (found["one"], found["two"]) == ({11: 4}, {22: 3})


def test_lazy_binding_changes_no_tuple_of_the_program():
    def own_tuples(binding):
        profile(build(SOURCE / "aprof/tests/tails.c", f"-Wl,-z,{binding}"))
        found = tuples("one.aprof")
        assert not [name for name in found if "_dl_runtime_resolve" in name or name == "_dl_fixup"]
        return [found[name] for name in ("main", "through_a_stub", "rand_r")]

    assert own_tuples("lazy") == own_tuples("now")


@pytest.mark.parametrize("flags", [
    ["-static"], ["-static-pie"], ["-no-pie"], ["-fno-plt"], ["-O0"], ["-fuse-ld=lld"], ["-fuse-ld=mold"], ["-fuse-ld=gold"],
    ["-no-pie", "-Wl,-Ttext-segment=0x70000000"], ["-Wl,-z,noseparate-code"], ["-gz=zlib"], ["-gdwarf-4", "-gsplit-dwarf"],
    *on("amd64", ["-fcf-protection", "-Wl,-z,ibtplt"], ["-mindirect-branch=thunk"], ["-fuse-ld=lld", "-Wl,-z,retpolineplt"],
        ["-fuse-ld=lld", "-Wl,-z,retpolineplt,-z,now"]),
    *on("arm64", ["-mbranch-protection=standard"], ["-Wl,-z,pac-plt"], ["-fomit-frame-pointer"], ["-mharden-sls=all"])], ids=str)
def test_the_way_a_program_is_built_changes_no_size(flags):
    found = profile(build(SOURCE / "aprof/tests/unwinding.cpp", *flags))
    assert (found["afterwards"], found["cleans_up"]) == ({77: 30}, {11: 30})
    assert [found[name].total() for name in ("throws", "sinks", "catches", "main")] == [30, 50, 10, 1]


@pytest.mark.parametrize("flags", [[], ["-no-pie", "-Wl,--section-start=.far=0x10000000"]], ids=str)
def test_a_routine_in_a_section_of_its_own_keeps_its_name(flags):
    Path("a.c").write_text('volatile int cells[3];\n__attribute__((noipa, section(".far")))\n'
                           "int far(void) { return cells[0] + cells[2]; }\nint main(void) { return far() * far(); }\n")
    found = profile(build(Path("a.c").resolve(), *flags))
    assert {name: sizes for name, sizes in found.items() if "far" in name} == {"far": {2: 2}}  # and no linker's veneer


@pytest.mark.parametrize("flag, said", [("-gsplit-dwarf", "add -gdwarf-4"), ("-gdwarf64", "cannot read -gdwarf64"),
                                        ("-Wl,--compress-debug-sections=zstd", "could not read the symbols of")])
def test_debug_information_is_either_read_or_explained(flag, said):
    done = valgrind("--aprof-out-file=one.aprof", build("script.c", flag), 10, status=None)
    is_read = Path("one.aprof").exists() and calls("one.aprof")["reads"] == {10: 1}
    assert is_read or said in done.stderr


@pytest.mark.parametrize("flags", [[], ["-static"]], ids=str)
@pytest.mark.parametrize("source", ["unwinding.cpp", "tails.c", "coroutines.c"])
def test_a_stripped_program_has_the_same_routines_under_their_offsets(source, flags):
    program = build(SOURCE / "aprof/tests" / source, *flags)
    text = (SOURCE / "aprof/tests" / source).read_text()
    offsets = {name: int(offset, 16) for offset, name in re.findall(r"(\w+) [tT] (\w+)\n", run("nm", program).stdout)
               if re.search(rf"ROUTINE .*\b{name}\(", text)}
    named = profile(program)
    run("strip", program)
    stripped = profile(program)
    assert len(offsets) > 5
    for name, offset in offsets.items():
        assert stripped[f"prog+{offset:#x}"].total() == named[name].total(), name


def test_a_rust_panic_unwinds_like_an_exception_and_names_are_demangled():
    run("rustc", "-O", "-g", TESTS / "programs/panics.rs", "-o", "prog")
    found = {re.sub("::h[0-9a-f]{16}$", "", name): sizes for name, sizes in profile("./prog").items()}
    assert (found["panics::sinks"].total(), found["panics::afterwards"]) == (50, {100: 10})


def test_cpp_names_are_demangled():
    assert "operator new(unsigned long)" in profile(build("containers.cpp"))


def test_odd_names_and_arguments_leave_the_file_well_formed():
    program = build("script.c")
    run("objcopy", "--redefine-sym", 'reads=a "b"\n\\c', program)
    assert profile(program, 5, "\n" + "x" * 100_000)["a \\x22b\\x22\\x0a\\x5cc"] == {0: 1, 5: 1}
