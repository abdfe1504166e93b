# SPDX-License-Identifier: GPL-2.0-or-later
"""Where profiles go, and that none is lost or left half written."""
import os
import re
import resource
import signal
import subprocess
from pathlib import Path

import pytest
from support import PROCESSOR, aprof_json, build, run
from support.tool import calls, command, environment, profiles, records, valgrind


@pytest.fixture(name="script")
def built_script():
    return build("script.c")


def start(*words):
    """A run that has reached its first `wait`."""
    child = subprocess.Popen(command(*words), env=environment(), text=True, stdin=subprocess.PIPE,
                             stdout=subprocess.PIPE)
    assert child.stdout.readline() == "waiting\n"
    return child


def test_the_name_has_the_program_the_process_the_thread_and_the_resolution(script):
    Path("out").mkdir()
    valgrind("--log-dir=out", "--memory-resolution=8", "--workload=123", script, 10)
    [path] = Path("out").iterdir()
    assert re.fullmatch(r"prog_\d+_0_8\.aprof", path.name)
    assert records(path, "vmitafw") == ["v 7", "m instructions", "i drms", "t 8", "a ./prog", "f ./prog 10", "w 123"]


def test_an_exact_name_expands_variables_and_replaces_an_older_file(script):
    for size in (10, 20):
        valgrind("--aprof-out-file=rank%q{RANK}.aprof", script, size, env={"RANK": "3"})
    assert [(path.name, calls(path)["reads"]) for path in profiles()] == [("rank3.aprof", {20: 1})]


def test_an_exact_name_is_written_through_a_link_or_into_a_pipe(script):
    Path("link.aprof").symlink_to("real.aprof")
    for size in (10, 20):
        valgrind("--aprof-out-file=link.aprof", script, size)
    assert (Path("link.aprof").is_symlink(), calls("real.aprof")["reads"]) == (True, {20: 1})
    Path("piped").symlink_to("/proc/self/fd/1")
    assert valgrind("--aprof-out-file=piped", script, 10).stdout.endswith("\nz end\n")


def test_a_child_does_not_take_its_parents_exact_name(script):
    valgrind("--aprof-out-file=x.aprof", script, "fork", 10, "fork", 20, 30)
    assert {path.name: calls(path)["reads"] for path in profiles()} == {
        "x.aprof": {30: 1}, "x.1.aprof": {10: 1}, "x.2.aprof": {20: 1}}


def test_each_thread_can_have_a_file_of_its_own(script):
    valgrind("--single-log=no", script, "thread", 10, 30, "thread", 20)
    assert {path.name.split("_")[2]: calls(path)["reads"] for path in profiles()} == {
        "1": {30: 1}, "2": {10: 1}, "3": {20: 1}}


@pytest.mark.parametrize("naming", ["--log-dir=.", "--aprof-out-file=all.aprof"])
def test_runs_that_end_at_once_all_join_the_incremental_log(script, naming):
    children = [start("--incremental-log=yes", naming, script, size, "dump", 5, "wait") for size in (10, 20, 30, 40)]
    for child in children:
        child.stdin.close()
    assert [child.wait() for child in children] == [0] * 4
    assert len(os.listdir()) == 2
    assert calls(*profiles())["reads"] == {5: 4, 10: 1, 20: 1, 30: 1, 40: 1}


def test_an_incremental_log_of_another_build_or_a_damaged_one_is_left_alone(script):
    valgrind("--incremental-log=yes", script, 10)
    [first] = profiles()
    os.utime(script, (1, 1))
    Path("prog_0_0_4.aprof").write_text("v 7\np 0\n")
    said = valgrind("--incremental-log=yes", script, 20).stderr
    assert "prog_0_0_4.aprof:2: " in said and f"{first.name} is of another build" in said
    assert (len(profiles()), calls(first)["reads"]) == (3, {10: 1})


def test_a_profile_records_its_processor_and_joins_no_log_of_another(script):
    valgrind("--incremental-log=yes", script, 10)
    [first] = profiles()
    assert aprof_json("report", first)["processor"] == PROCESSOR
    first.write_text(first.read_text().replace(f'y cpu "{PROCESSOR}"', 'y cpu "riscv64"'))
    assert f"{first.name} is of another processor" in valgrind("--incremental-log=yes", script, 20).stderr
    assert (len(profiles()), calls(first)["reads"]) == (2, {10: 1})


def test_a_dump_shows_pending_calls_and_the_end_replaces_it(script):
    child = start(script, 10, "dump", 20, "wait")
    dumped = calls(*profiles())
    child.communicate("\n")
    assert (dumped["reads"], dumped["main"].total(), dumped["obeys"].total()) == ({10: 1}, 1, 2)
    final = calls(*profiles())
    assert (final["reads"], final["main"].total()) == ({10: 1, 20: 1}, 1)


def test_vgdb_dumps_a_program_that_is_blocked(script):
    child = start(script, 10, "wait", 20)
    said = run("vgdb", f"--pid={child.pid}", "dump").stdout
    [path] = profiles()
    assert (said, calls(path)["reads"]) == (f"aprof: wrote {path.resolve()}\n", {10: 1})
    child.communicate("\n")
    assert calls(path)["reads"] == {10: 1, 20: 1}


@pytest.mark.parametrize("option, cause", [
    ("--log-dir=missing", "missing: No such file or directory"),
    ("--log-dir=prog", "prog: Not a directory"),
    ("--log-dir=/proc", "cannot write the profile in /proc"),
    ("--aprof-out-file=missing/x.aprof", "missing: No such file or directory"),
    ("--aprof-out-file=.", "Is a directory"),
    ("--aprof-out-file=prog", "prog is not a profile, and would be replaced"),
    ("--memory-resolution=3", "1, 2, 4, 8 or 16"),
    ("--cost=time", "'instructions' or 'blocks'"),
    ("--drms=maybe", "should be 'yes' or 'no'"),
    ("--workload=-5", "a whole number from 1"),
    ("--workload=99999999999999999999", "a whole number from 1"),
    ("--log-dir=", "Give a path"),
])
def test_a_bad_option_or_folder_is_reported_before_the_program_starts(script, option, cause):
    done = valgrind(option, script, "wait", status=1)
    assert (done.stdout, cause in done.stderr) == ("", True)


@pytest.mark.parametrize("incremental", ["no", "yes"])
def test_a_write_that_runs_out_of_room_is_reported_and_keeps_the_earlier_profile(script, incremental):
    def little_room():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (10_000, 10_000))

    words = ["--vgdb=no", f"--incremental-log={incremental}", "--aprof-out-file=x.aprof", script]
    valgrind(*words, 10)
    said = valgrind(*words, 20, preexec_fn=little_room).stderr
    assert "the profile could not be written to" in said and "x.aprof: File too large" in said
    assert (sorted(os.listdir()), calls("x.aprof")["reads"]) == (["prog", "x.aprof"], {10: 1})


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can change its user or its root")
@pytest.mark.parametrize("naming", [[], ["--aprof-out-file=x.aprof"], ["--incremental-log=yes"], ["--single-log=no"]], ids=str)
@pytest.mark.parametrize("confining", ["user 65534", "root jail", "root jail user 65534"])
def test_a_worker_that_confines_itself_still_writes(script, confining, naming):
    Path("jail").mkdir()
    said = valgrind(*naming, script, "child", 10, *confining.split(), 20, "dump", 30, "end", 40).stderr
    assert "could not be written" not in said
    assert (calls(*profiles())["reads"], os.listdir("jail")) == ({10: 1, 20: 1, 30: 1, 40: 1}, [])
    assert sorted(os.listdir()) == sorted(["jail", "prog", *map(str, profiles())])
