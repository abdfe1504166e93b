# SPDX-License-Identifier: GPL-2.0-or-later
"""aprof run: the program must not notice it."""
import json
import os
import signal
import subprocess
from pathlib import Path

import pytest
from support import APROF, SOURCE, aprof, aprof_json, build


def test_the_program_keeps_its_streams_arguments_and_status():
    done = aprof("run", "-o", "p.aprof", "sh", "-c", 'read line; echo "$line $*"; exit 3', "-", "-o", "--", "--help",
                 input="hello\n", status=3)
    assert done.stdout == "hello -o -- --help\n"
    assert "No findings" in done.stderr and "the profile is in p.aprof" in done.stderr
    assert os.listdir() == ["p.aprof"]


def test_death_by_signal_is_passed_on_and_leaves_a_profile():
    aprof("run", "--", "sh", "-c", "kill -TERM $$", status=-signal.SIGTERM)
    assert aprof_json("report", "sh.aprof")["command"] == "sh -c kill -TERM $$"


def test_a_signal_to_aprof_reaches_the_program():
    with subprocess.Popen([APROF, "run", "-q", "--", "sh", "-c", "trap 'exit 7' TERM; echo up; while :; do :; done"],
                          stdout=subprocess.PIPE) as process:
        assert process.stdout.readline() == b"up\n"
        process.terminate()
    assert process.returncode == 7 and Path("sh.aprof").exists()


@pytest.mark.parametrize("options, calls", [([], [2]), (["--trace-children=no"], [])])
def test_children_are_pooled_into_the_one_file(options, calls):
    program = build(SOURCE / "examples/demo.c")
    done = aprof("run", "--format=json", *options, "--", "sh", "-c", f"{program} 10; cd /; $OLDPWD/prog 20; true")
    assert [row["calls"] for row in json.loads(done.stderr)["routines"] if row["name"] == "make_log"] == calls


def test_two_runs_give_the_same_file():
    program = build(SOURCE / "examples/demo.c")
    for name in ("a", "a-much-longer-name"):
        aprof("run", "-q", "--drms=no", "--workload=50", "-o", name, "--", program, "50")
    assert Path("a").read_bytes() == Path("a-much-longer-name").read_bytes()
    report = aprof_json("report", "a")
    assert (report["input_metric"], report["workload"]) == ("rms", 50)


@pytest.mark.parametrize("arguments, message", [
    ([], "name the program to run"),
    (["--", "./gone"], "cannot run ./gone: no such program"),
    (["--", "./notes"], "cannot run ./notes: it is not an executable file"),
    (["-o", "no/such/p.aprof", "--", "touch", "ran"], "cannot write no/such/p.aprof: No such file"),
    (["-o", ".", "--", "touch", "ran"], "name a file, not a folder"),
    (["--log-dir=x", "--", "touch", "ran"], "--log-dir=x is for running valgrind yourself"),
])
def test_a_mistake_gets_one_line_before_anything_runs(arguments, message):
    Path("notes").touch()
    done = aprof("run", *arguments, status=2)
    assert message in done.stderr and done.stderr.count("\n") == 1
    assert os.listdir() == ["notes"]


def test_an_option_that_valgrind_refuses_gives_status_2():
    assert "Unknown option: --frobnicate" in aprof("run", "--frobnicate", "--", "touch", "ran", status=2).stderr
    assert os.listdir() == []


def test_a_missing_valgrind_says_what_to_install():
    done = aprof("run", "--", "/bin/true", status=2, env={**os.environ, "PATH": "/nowhere"})
    assert done.stderr == "aprof: valgrind is not on the PATH; install it, as with: apt-get install valgrind\n"


def test_an_output_that_is_a_link_or_a_device_is_written_through():
    os.symlink("/dev/null", "sink")
    Path("real").touch()
    os.symlink("real", "link")
    for name in ("sink", "link"):
        aprof("run", "-q", "-o", name, "--", "true")
        assert os.path.islink(name)
    assert Path("real").read_text().endswith("z end\n")
