# SPDX-License-Identifier: GPL-2.0-or-later
"""aprof control, on a server that is blocked in a read."""
import os
import signal
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from support import APROF, aprof, aprof_json, run
from support.suite import calls_in, loops_of
from support.tool import command, environment


@contextmanager
def serving(*words, **options):
    """Yields the process, and a function that has the server act and returns the number of who did."""
    with subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1,
                          start_new_session=True, **options) as process:
        def ask(action):
            print(action, file=process.stdin)
            return int(process.stdout.readline())
        try:
            ask("ready")
            yield process, ask
            process.stdin.close()
            assert process.wait(60) == 0
        finally:
            run("kill", "-KILL", "--", -process.pid, status=None)


def under_run(*words, **options):
    return serving(APROF, "run", "-q", "-o", "out.aprof", *words, **options)


@pytest.mark.parametrize("by_server", [False, True])
def test_a_server_is_zeroed_and_reported_while_it_runs(suite, by_server):
    with under_run(suite) as (process, ask):
        server = ask("sum=9000000")
        pid = server if by_server else process.pid
        aprof("control", pid, "zero")
        ask("distinct=700")
        report = aprof_json("control", pid, "report")
        assert (loops_of(report), calls_in(report)) == (["test_distinct"], {"test_distinct": 1})
        assert report["incomplete"] and report["command"] == "./suite"
        assert "still running" in aprof("control", pid, "report").stdout and not Path("out.aprof").exists()
        ask("distinct=5")
    final = aprof_json("report", "out.aprof")
    assert calls_in(final) == {"test_distinct": 2} and "incomplete" not in final and final["warnings"] == []


@pytest.mark.parametrize("option", ["--instr-atstart=no", "--collect-atstart=no"])
def test_only_what_lies_between_start_and_stop_is_measured(suite, option):
    with under_run(option, suite) as (process, ask):
        ask("sum=9")
        assert "Nothing was collected" in aprof("control", process.pid, "report").stdout
        for action, work in ("start", "pairs=9"), ("stop", "again=9"), ("start", "distinct=9"):
            aprof("control", process.pid, action)
            ask(work)
    report = aprof_json("report", "out.aprof")
    assert calls_in(report) == {"test_pairs": 1, "test_distinct": 1} and report["warnings"] == []


def test_every_kind_of_dump_goes_where_the_run_writes(suite):
    Path("elsewhere").mkdir()
    with under_run(suite) as (process, ask):
        dumps = [lambda: aprof("control", process.pid, "dump", cwd="elsewhere"), lambda: ask("dump"),
                 lambda: run("vgdb", f"--pid={ask('ready')}", "dump")]
        for count, dump in enumerate(dumps, 1):
            ask("sum=9")
            dump()
            report = aprof_json("report", "out.aprof")
            assert calls_in(report) == {"test_sum": count} and report["incomplete"]
        ask("sum=9")
        aprof("control", "-o", "own.aprof", process.pid, "dump")
        assert [calls_in(aprof_json("report", name))["test_sum"] for name in ("out.aprof", "own.aprof")] == [3, 4]


def test_a_dump_that_cannot_be_stored_is_said_and_the_run_goes_on(suite):
    with under_run(suite, stderr=subprocess.PIPE) as (process, ask):
        Path("out.aprof").write_text("notes")
        assert "is not a profile" in aprof("control", process.pid, "dump", status=2).stderr
        ask("dump")
        assert "is not a profile" in process.stderr.readline() and Path("out.aprof").read_text() == "notes"
        os.remove("out.aprof")
        ask("sum=9")
    assert calls_in(aprof_json("report", "out.aprof")) == {"test_sum": 1}


def test_the_run_covers_its_workers_and_a_worker_only_itself(suite):
    with under_run(suite) as (process, ask):
        ask("sum=9")
        worker = ask("worker=900")
        assert calls_in(aprof_json("control", process.pid, "report")) == {"test_sum": 1, "test_pairs": 1}
        assert calls_in(aprof_json("control", worker, "report")) == {"test_pairs": 1}
        os.kill(worker, signal.SIGTERM)
        aprof("control", process.pid, "zero")
        assert calls_in(aprof_json("control", process.pid, "report")) == {}


def test_zero_forgets_the_files_of_threads_that_have_ended(suite):
    with under_run("--single-log=no", suite) as (process, ask):
        ask("thread=700")
        aprof("control", process.pid, "zero")
        ask("sum=9")
    assert calls_in(aprof_json("report", "out.aprof")) == {"test_sum": 1}


def test_a_script_of_the_run_may_steer_it_and_the_command_is_left_out():
    aprof("run", "-q", "-o", "out.aprof", "sh", "-c", '"$0" control $$ report >/dev/null; true', APROF)
    assert "report_print" not in Path("out.aprof").read_text()


def test_plain_valgrind_is_steered_too_whatever_its_temporary_folder(suite):
    Path("its own").mkdir()
    with serving(*command("--aprof-out-file=own.aprof", suite), env=environment(TMPDIR=os.path.abspath("its own"))) as (process, ask):
        ask("sum=9")
        aprof("control", process.pid, "zero")
        ask("distinct=700")
        assert loops_of(aprof_json("control", process.pid, "report")) == ["test_distinct"]
        assert "own.aprof" in aprof("control", process.pid, "dump").stderr


def test_a_process_that_cannot_be_steered_is_refused_with_the_reason(suite):
    assert "is not running under aprof" in aprof("control", os.getpid(), "report", status=2).stderr
    assert "there is no process" in aprof("control", 2**31 - 1, "zero", status=2).stderr
    with serving("valgrind", "-q", "--tool=none", suite) as (process, _):
        assert "is not running under aprof" in aprof("control", process.pid, "dump", status=2).stderr
    with under_run("--vgdb=no", suite) as (process, _):
        assert "--vgdb=no" in aprof("control", process.pid, "dump", status=2).stderr


@pytest.mark.parametrize("words, cause", [("1", "and an action"), ("x report", "number of a process"), ("1 pause", "choose from"),
                                          ("-o x 1 zero", "goes with dump")])
def test_bad_usage(words, cause):
    assert cause in aprof("control", *words.split(), status=2).stderr
