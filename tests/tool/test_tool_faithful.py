# SPDX-License-Identifier: GPL-2.0-or-later
"""The program does what it would without the tool, and odd programs are counted right."""
import os
from pathlib import Path

import pytest
from support import TESTS, amd64_only, aprof_json, build, run
from support.tool import calls, profile, profiles, records, tuples, valgrind


@amd64_only
@pytest.mark.parametrize("fast", ["yes", "no"])
@pytest.mark.parametrize("what", ["copy", "fill", "name"])
def test_a_mapping_past_the_end_of_its_file_gives_the_native_result(what, fast):
    program = build("short_file.c")
    assert valgrind(f"--fast-path={fast}", program, what).stdout == run(program, what).stdout


@pytest.mark.parametrize("child", [("fork", 20), ("spawn", 20)], ids=lambda words: words[0])
def test_a_child_that_lost_a_variable_of_the_name_goes_by_the_first_name(child):
    done = valgrind("--trace-children=yes", "--aprof-out-file=r.%q{RANK}.aprof", build("script.c"),
                    10, "unset", "RANK", *child, env={"RANK": "3"})
    assert done.stderr == ""
    assert (calls("r.3.aprof")["reads"], calls(*profiles())["reads"]) == ({10: 1}, {10: 1, 20: 1})


def test_a_dump_that_passes_the_limit_on_files_does_not_kill_the_program():
    done = valgrind(build("script.c"), "room", 1000, "dump", 10, "wait")
    assert (done.stdout, done.stderr.count("File too large"), os.listdir()) == ("waiting\n", 2, ["prog"])


def test_pages_of_generated_code_that_run_together_are_routines_of_their_own():
    found = profile(build("generated.c"))
    assert sum(sizes.total() for name, sizes in found.items() if name.startswith("anonymous+")) == 2 * 820
    assert found["calls"].total() == 2 * 820


@amd64_only
@pytest.mark.parametrize("linker", ["bfd", "gold"])
def test_a_stack_in_segments_is_one_stack(linker):
    found = profile(build("segments.c", "-fsplit-stack", f"-fuse-ld={linker}"))
    assert (found["descends"].total(), found["main"].total(), records("one.aprof", "h")) == (20001, 1, [])
    [main], descends = tuples("one.aprof")["main"], tuples("one.aprof")["descends"]
    assert main[2] > max(row[2] for row in descends) > 20000 * 10


@amd64_only
@pytest.mark.parametrize("flags, arguments, cause", [(["-s"], [], "no symbol"), ([], ["jump"], "longjmp")])
def test_segments_that_cannot_be_followed_are_said_in_the_report(flags, arguments, cause):
    said = valgrind("--aprof-out-file=one.aprof", build("segments.c", "-fsplit-stack", *flags), *arguments).stderr
    [warning] = aprof_json("report", "one.aprof")["warnings"]
    assert (warning["kind"], cause in warning["text"], said.count(warning["text"])) == ("limit", True, 1)


@amd64_only
def test_gos_stacks_are_followed_as_they_move():
    run("go", "build", "-o", "prog", TESTS / "programs/moving.go", env={**os.environ, "GOCACHE": os.path.abspath("cache")})
    found = profile("--fair-sched=yes", "./prog", env={"GODEBUG": "asyncpreemptoff=1,gcshrinkstackoff=1"})
    assert found["main.descends"].total() == 20001
    assert 16 * 500 <= found["main.(*walker).collects"].total() < 1.25 * 16 * 500  # the threads' turns decide
    [warning] = aprof_json("report", "one.aprof")["warnings"]
    assert "moves its stacks" in warning["text"]


@pytest.mark.parametrize("source", ["src//./a.cpp", ".//src/a.cpp", "{here}//src/a.cpp"])
def test_the_files_of_inlined_code_exist_however_their_paths_were_spelled(source):
    Path("src").mkdir()
    Path("src/a.h").write_text("inline void inner(volatile int *p) { *p = *p + 1; }\n"
                               "inline void outer(volatile int *p) { inner(p); inner(p + 1); }\n")
    Path("src/a.cpp").write_text('#include "a.h"\nvolatile int cells[2];\nint main() { outer(cells); }\n')
    run("g++", "-g", "-O2", source.format(here=Path.cwd()), "-o", "prog")
    profile("./prog")
    assert {line[3:-1] for line in records("one.aprof", "s") if line.endswith(('/a.h"', '/a.cpp"'))} == {
        f"{Path.cwd()}/src/a.h", f"{Path.cwd()}/src/a.cpp"}
