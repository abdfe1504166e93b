# SPDX-License-Identifier: GPL-2.0-or-later
"""The time limit, runs that a signal cuts short, and the progress line."""
import os
import pty
import re
import signal
import subprocess
import termios
import tty
from pathlib import Path

import pytest
from support import APROF, aprof, aprof_json, first_in_path, run, shell_script
from support.suite import calls_in, loops_of, profiled

LIMIT = "--time-limit=3"  # time enough to get to the hang on a busy machine


@pytest.mark.parametrize("actions", ["hang", "deaf hang", "deaf " + "sum=2000000000 " * 50])
def test_the_time_limit_keeps_the_profile_of_a_program_that_hangs(suite, actions):
    report = profiled(LIMIT, "--per=test_distinct", suite, "distinct=700", *actions.split(), status=124)
    assert report["incomplete"] and [warning["kind"] for warning in report["warnings"]] == ["time-limit"]
    assert loops_of(report) == ["test_distinct"]
    assert "time limit of 3 s, so its run is cut short" in aprof("report", "p.aprof").stdout
    assert aprof_json("check", "p.aprof", status=1)["incomplete"]


def test_the_time_limit_stops_every_process_and_keeps_their_work(suite):
    done = aprof("run", "-o", "p.aprof", LIMIT, suite, "worker=900", "deaf", "worker=9", "sum=9", "hang", status=124)
    assert calls_in(aprof_json("report", "p.aprof")) == {"test_pairs": 2, "test_sum": 1}
    for worker in done.stdout.split():
        status = Path(f"/proc/{worker}/status")
        assert not status.exists() or "zombie" in status.read_text()


@pytest.mark.parametrize("actions", ["leave", "dump-at-the-end hang"])
def test_the_time_limit_ends_a_program_without_a_main_thread_or_that_dumps_as_it_ends(suite, actions):
    assert calls_in(profiled(LIMIT, suite, "sum=9", *actions.split(), status=124)) == {"test_sum": 1}


def test_the_time_limit_keeps_the_profile_of_a_program_that_holds_out_and_cannot_be_asked(suite):
    assert calls_in(profiled(LIMIT, "--vgdb=no", suite, "sum=9", "deaf", "leave", status=124)) == {"test_sum": 1}


def test_the_time_limit_spares_a_child_that_the_command_inherited(suite):
    script = 'sleep 60 >/dev/null 2>&1 & echo $!; exec "$@"'
    done = run("sh", "-c", script, "sh", APROF, "run", LIMIT, suite, "hang", status=124)
    assert "sleeping" in Path(f"/proc/{int(done.stdout)}/status").read_text()
    os.kill(int(done.stdout), signal.SIGKILL)


def test_a_run_within_its_limit_is_whole_and_one_past_it_passes_for_no_cheaper(suite):
    assert "incomplete" not in profiled("--time-limit=200", suite, "sum=9000000", output="old.aprof")
    profiled(LIMIT, suite, "hang", status=124)
    result = aprof_json("diff", "--fail-above=5%", "old.aprof", "p.aprof", status=1)
    assert [each.get("incomplete") for each in result["profiles"]] == [None, True]


def test_a_limit_that_comes_before_any_profile_says_so(suite):
    shell_script("valgrind", "exec sleep 1000\n")  # the real one may start before even the shortest limit is seen
    done = aprof("run", "--time-limit=0.1", suite, status=124, env=first_in_path(Path.cwd()))
    assert "Valgrind was starting" in done.stderr and not Path("suite.aprof").exists()
    assert "takes a number" in aprof("run", "--time-limit=soon", suite, status=2).stderr


@pytest.mark.parametrize("trap, status", [("", -signal.SIGTERM), ("trap 'exit 0' TERM;", 0)])
def test_a_signal_leaves_an_incomplete_profile(trap, status):
    with subprocess.Popen([APROF, "run", "-q", "sh", "-c", trap + "echo up; while :; do :; done"], stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        process.terminate()
    report = aprof_json("report", "sh.aprof")
    assert (process.returncode, report["incomplete"], report["warnings"][0]["kind"]) == (status, True, "signal")


def on_a_terminal(*words, is_raw=False):
    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (30, 100))
    if is_raw:
        tty.setraw(terminal)
    with subprocess.Popen([APROF, "run", *words], stdin=terminal, stdout=terminal, stderr=terminal,
                          env={**os.environ, "TERM": "xterm"}, start_new_session=True):
        os.close(terminal)
        shown = b""
        try:
            while more := os.read(screen, 4096):
                shown += more
        except OSError:  # how a terminal ends
            os.close(screen)
    return shown.decode()


def test_progress_has_a_row_of_its_own_and_leaves_the_programs_output_alone(suite):
    shown = on_a_terminal(LIMIT, suite, "worker=9", *["sum=2000000000"] * 50)
    counts = re.findall(r"\x1b\[30;1H\x1b\[2Kaprof: 0:0\d elapsed, ([\d,]+) instructions so far\x1b8", shown)
    assert 0 < int(counts[-1].replace(",", "")) <= aprof_json("report", "suite.aprof")["total_cost"]
    assert re.findall(r"\x1b\[[\d;]*r", shown) == ["\x1b[1;29r", "\x1b[r"]
    assert re.match(r"\d+\r\n./suite worker=9 ", re.sub(r"\x1bD\x1bM|\x1b7.*?\x1b8", "", shown))


def test_there_is_no_progress_for_a_full_screen_program_a_quiet_run_or_a_pipe(suite):
    words = "--time-limit=1.5", suite, "hang"
    assert "\x1b" not in on_a_terminal(*words, is_raw=True) + on_a_terminal("-q", *words) + aprof("run", *words, status=124).stderr


def test_a_terminal_that_changes_its_size_loses_no_row():
    script = "sleep 1.5; stty rows 40; sleep 1.5"
    after = on_a_terminal("sh", "-c", script).partition("\x1b[1;29r")[2].partition("\x1b[r")[2]
    assert "\x1b[1;39r" in after and "\x1b[30;1H" not in after
