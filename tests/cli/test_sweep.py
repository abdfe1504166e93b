# SPDX-License-Identifier: GPL-2.0-or-later
"""aprof sweep: how it runs programs. test_accuracy.py has its verdicts."""
import json
import os
import pty
import signal
import subprocess
from pathlib import Path

import pytest
from support import APROF, SOURCE, aprof, aprof_json, build


def workloads(report):
    return [run["workload"] for run in report["runs"]]


def test_a_sweep_names_the_line_and_keeps_its_profiles():
    report = aprof_json("sweep", "--sizes=4000,500,1000,2000", "--out-dir", "out/new", "--",
                        build(SOURCE / "examples/demo.c"), "{n}")
    assert [(f["caller"], f["growth"], f["calls"]) for f in report["findings"]] == [("load_requests", ["n^2"], 4000)]
    assert sorted(os.listdir("out/new")) == [f"prog.{n}.aprof" for n in (1000, 2000, 4000, 500)]
    assert aprof_json("report", "out/new")["findings"] == report["findings"]


def test_only_the_placeholders_change_and_output_is_hidden():
    done = aprof("sweep", "--sizes=1,2", "--", "sh", "-c", 'printf "%s|" "$@" >got{n}; echo noise{n}; echo noise{n} >&2',
                 "-", "a{n}b{n}", "$HOME; *", "{m} {file}", "", "--jobs=9")
    assert Path("got2").read_text() == "a2b2|$HOME; *|{m} {file}||--jobs=9|"
    assert "noise2" not in done.stdout + done.stderr and "it takes 4 runs" in done.stderr


def test_output_shows_on_stderr_when_asked_for():
    done = aprof("sweep", "--sizes=7", "--show-output", "--format=json", "--", "echo", "size{n}")
    assert "size7\n" in done.stderr and json.loads(done.stdout)["workload"] == 7


def test_input_files_give_their_sizes_and_can_be_stdin():
    Path("it's {n}").write_text("abc\n")
    Path("b").write_text("defgh\n")
    report = aprof_json("sweep", "--inputs=b,it's {n}", "--stdin={file}", "--prepare=cp {file} copy{n}", "--",
                        "sh", "-c", 'read line; echo "$line $0" >got{n}', "{file}")
    assert workloads(report) == [4, 6]
    assert (Path("got4").read_text(), Path("copy4").read_text()) == ("abc it's {n}\n", "abc\n")


def test_each_run_sees_its_own_preparation():
    report = aprof_json("sweep", "--sizes=1,2,3", "--prepare=echo {n} >in", "--", "sh", "-c", "read n <in; [ $n = {n} ]")
    assert workloads(report) == [1, 2, 3]


def test_jobs_run_at_once():
    os.mkfifo("meeting")
    script = "if [ {n} = 1 ]; then echo hi >meeting; else read word <meeting; fi"
    assert workloads(aprof_json("sweep", "--sizes=1,2", "-j2", "--", "sh", "-c", script)) == [1, 2]


def test_failed_runs_are_reported_and_left_out():
    done = aprof("sweep", "--format=json", "--sizes=1,2,3,4,5", "--prepare=[ {n} != 4 ]", "--", "sh", "-c",
                 "case {n} in 2) echo too big >&2; exit 9;; 3) kill -KILL $$;; esac")
    report = json.loads(done.stdout)
    assert workloads(report) == [1, 5]
    assert [run["reason"] for run in report["left_out"]] == [
        "exited with status 9: too big", "was killed by signal 9 (Killed)",
        "could not be prepared: the command exited with status 1"]
    assert "the run at 2 is left out: it exited with status 9: too big" in done.stderr


def test_a_run_past_the_timeout_is_left_out():
    done = aprof("sweep", "--sizes=1", "--timeout=0.2", "--", "sleep", "{n}000", status=2)
    assert "passed the timeout of 0.2 s" in done.stderr and "no run succeeded" in done.stderr


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupt_leaves_no_process_and_no_file(stop, tmp_path):
    script = "setsid sh -c 'echo $$ >&2; exec sleep {n}000' & wait"
    with subprocess.Popen([APROF, "sweep", "--sizes=1", "--show-output", "--trace-children=no", "--", "sh", "-c", script],
                          stderr=subprocess.PIPE, env={**os.environ, "TMPDIR": str(tmp_path)}) as sweep:
        grandchild = int(sweep.stderr.readline())
        sweep.send_signal(stop)
    assert sweep.returncode == -stop
    assert not Path(f"/proc/{grandchild}").exists() and os.listdir() == []


def test_a_terminal_shows_progress():
    ours, theirs = pty.openpty()
    subprocess.run([APROF, "sweep", "--sizes=12", "--", "true", "{n}"], stderr=theirs, stdout=subprocess.DEVNULL, check=True)
    assert b"0 of 1 runs done after 0 s; running 12" in os.read(ours, 4096)
    os.close(ours)
    os.close(theirs)


@pytest.mark.parametrize("arguments, message", [
    ("-- true {n}", "give either --sizes"),
    ("--sizes=1,2k -- true {n}", "not '2k'"),
    ("--sizes=0,1 -- true {n}", "numbers from 1 up"),
    ("--sizes=3,3 -- true {n}", "two runs have the workload 3"),
    ("--sizes=1,2 -- true", "put {n} in the program's arguments"),
    ("--inputs=gone -- true {file}", "cannot read gone"),
    ("--sizes=1,2 --jobs=0 -- true {n}", "--jobs takes a number from 1 up"),
    ("--sizes=1,2 -- ./gone {n}", "no such program"),
    ("--sizes=1,2 --out-dir=/dev/null/x -- true {n}", "cannot make the folder"),
])
def test_a_mistake_gets_one_line(arguments, message):
    complaint = aprof("sweep", *arguments.split(), status=2).stderr
    assert message in complaint and complaint.count("\n") == 1
