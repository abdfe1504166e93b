# SPDX-License-Identifier: GPL-2.0-or-later
"""No run is lost, and what is missing from a profile is said, and fails the gates where it must."""
import json
import os
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

import pytest
from support import PROCESSOR, APROF, PREFIX, aprof, aprof_json, build, run
from support.profiles import write_profile
from support.tool import calls

as_root = pytest.mark.skipif(os.geteuid() != 0, reason="only root can change its user or its root")
SWEEP = "sweep", "--sizes=10,20,40,80", "--out-dir=runs", "--"


@pytest.fixture(name="script")
def built_script():
    return build("script.c")


@pytest.fixture(name="temporary")
def own_temporary_folder(monkeypatch):
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o1777)
        monkeypatch.setenv("TMPDIR", folder)
        yield Path(folder)


def warnings_in(path):
    return [(each["kind"], each["text"]) for each in aprof_json("report", path)["warnings"]]


def gates_pass(path, old=None):
    statuses = [aprof(*words, status=None).returncode for words in (
        ("check", path), ("diff", "--fail-on-growth", old or path, path), ("diff", "--fail-above=900%", old or path, path))]
    assert statuses in ([0] * 3, [1] * 3)
    return statuses[0] == 0


@as_root
@pytest.mark.parametrize("confining", ["user 65534", "root jail", "root jail user 65534"])
def test_a_confined_worker_and_its_children_are_in_the_profile(script, confining, temporary):
    Path("jail").mkdir()
    assert aprof("run", "-q", "--", script, "child", *confining.split(), 10, "fork", 20, "end", 30).stderr == ""
    assert (calls("prog.aprof")["reads"], warnings_in("prog.aprof")) == ({10: 1, 20: 1, 30: 1}, [])
    aprof(*SWEEP, script, "child", *confining.split(), "{n}", "end")
    assert calls("runs/prog.80.aprof")["reads"] == {80: 1}
    assert os.listdir(temporary) == []


@as_root
def test_so_is_a_program_that_it_starts_as_another_user(temporary):
    shutil.copytree(PREFIX, temporary / "aprof", symlinks=True)
    program = shutil.copy(build("script.c"), temporary)
    run(temporary / "aprof/bin/aprof", "run", "-q", "--", program, 10, "user", 65534, "spawn", 20, "exec", program, 30)
    assert (calls("prog.aprof")["reads"], warnings_in("prog.aprof")) == ({10: 1, 20: 1, 30: 1}, [])


def test_a_write_that_fails_is_in_every_report_and_fails_the_gates(script):
    sentence = "A profile of ./prog could not be written: File too large."
    assert sentence in aprof("run", "-q", "--", script, "child", "room", 100, 10, "end").stderr
    assert sentence in aprof(*SWEEP, script, "child", "room", 100, "{n}", "end").stdout
    aprof("merge", "-o", "merged.aprof", "prog.aprof", "prog.aprof")
    for path in "prog.aprof", "runs", "merged.aprof":
        assert warnings_in(path) == [("lost", sentence)] and not gates_pass(path)
    assert f"Warning: {sentence}" in aprof("report", "-r", "main", "prog.aprof").stdout
    assert sentence in aprof("html", "-o", "-", "prog.aprof").stdout
    for words in ("report", "--format=csv"), ("export",), ("points", "-r", "main"):
        assert sentence in aprof(*words, "prog.aprof").stderr
    aprof("run", "-q", "-o", "whole.aprof", "--", script)
    [failure] = aprof_json("diff", "--fail-on-growth", "prog.aprof", "whole.aprof", status=1)["gate"]["failures"]
    assert failure["kind"] == "incomplete"


def test_a_child_that_is_killed_gets_a_warning(script, temporary):
    assert "was killed" in aprof("run", "--", script, "child", 10, "killed", "end", 20).stderr
    assert [kind for kind, _ in warnings_in("prog.aprof")] == ["killed"] and gates_pass("prog.aprof")
    assert not list(temporary.glob("aprof-*"))


def test_so_does_one_that_outlives_the_program(script):
    with subprocess.Popen([APROF, "run", "-q", "--", "sh", "-c", f"mkfifo up; {script} wait <&3 >up & read word <up"],
                          stdin=subprocess.PIPE, pass_fds=[3], preexec_fn=lambda: os.dup2(0, 3)) as process:
        process.wait()
    assert warnings_in("sh.aprof") == [
        ("killed", "A child process of the run (./prog) was still running at the end, so its work is missing.")]


def test_the_program_itself_being_killed_fails_the_gates(script):
    aprof("run", "-q", "--", script, "fork", 10, "killed", status=-signal.SIGKILL)
    assert not gates_pass("prog.aprof")


def make_32_bit():
    if PROCESSOR != "amd64":
        pytest.skip("the 32-bit program is one of x86")
    Path("exit.s").write_text(".globl _start\n_start: mov $1, %eax\nmov $5, %ebx\nint $0x80\n")
    run("as", "--32", "exit.s", "-o", "exit.o")
    run("ld", "-m", "elf_i386", "exit.o", "-o", "child")
    try:
        run("./child", status=5)
    except OSError:
        pytest.skip("this kernel runs no 32-bit programs")


def make_child(*flags, mode=0o755):
    Path("child.c").write_text("int main(void) { return 5; }\n")
    Path(build(Path("child.c").resolve(), *flags, output="child")).chmod(mode)


def make_setuid_interpreter():
    make_child(mode=0o4755)
    os.rename("child", "interpreter")
    Path("child").write_text("#! ./interpreter -x\n")
    Path("child").chmod(0o755)


@pytest.mark.parametrize("make, before, cause", [
    (lambda: make_child(mode=0o4755), "", "it is setuid"),
    (lambda: make_child(mode=0o2755), "", "it is setuid or setgid"),
    (make_setuid_interpreter, "", "it is setuid"),
    (make_32_bit, "", "it is 32-bit"),
    (lambda: make_child("-no-pie", "-Wl,-Ttext-segment=0x58000000"), "", "it is linked at Valgrind's own address"),
    (make_child, "TMPDIR=/no/such", "Valgrind cannot write in its TMPDIR"),
])
def test_a_child_that_valgrind_cannot_run_runs_unprofiled(script, make, before, cause):
    make()
    done = aprof("run", "-q", "--", "sh", "-c", f"{before} ./child; echo $?; {script} 10")
    [(kind, text)] = warnings_in("sh.aprof")
    assert (done.stdout, done.stderr) == ("5\n", f"aprof: {text}\n")
    assert kind == "unprofiled" and text.startswith(f"./child ran unprofiled: {cause}")
    assert calls("sh.aprof")["reads"] == {10: 1} and gates_pass("sh.aprof")


def test_so_does_what_ldd_asks_about():
    listed = [[line.split()[0] for line in done.stdout.splitlines()]
              for done in (run("ldd", "/bin/ls"), aprof("run", "-q", "--", "ldd", "/bin/ls"))]
    assert listed[0] == listed[1]


def test_so_does_valgrind_itself():
    assert aprof("run", "-q", "--", "sh", "-c", "valgrind -q --tool=none echo hi").stdout == "hi\n"


@as_root
def test_so_does_a_program_inside_a_new_root(script):
    Path("jail").mkdir()
    build("script.c", "-static", output="jail/prog")
    assert aprof("run", "-q", "--", script, 10, "root", "jail", "exec", "/prog", "wait").stdout == "waiting\n"
    assert [kind for kind, _ in warnings_in("prog.aprof")] == ["unprofiled"]


@pytest.mark.parametrize("options", [["--trace-children=no"], ["--trace-children-skip=*/prog"], []], ids=str)
def test_children_that_the_user_left_out_or_that_do_not_exist_get_no_warning(script, options):
    aprof("run", "-q", *options, "--", "sh", "-c", f"{script} 10; ./missing; ./; {script} exec missing")
    assert warnings_in("sh.aprof") == []


@pytest.mark.parametrize("words", [("run", "-o", "prog", "--", "./prog"), ("run", "-o", "link", "--", "true"),
                                   ("merge", "-o", "notes", "p.aprof"),
                                   ("sweep", "--sizes=1", "--out-dir=.", "--", "true", "{n}")], ids=" ".join)
@pytest.mark.parametrize("text", ["v is for victory\n", "c alone\n", "\n\n"])
def test_a_file_that_is_no_profile_is_never_replaced(script, words, text):
    write_profile("p.aprof", {"f": {1: 1}})
    Path("link").symlink_to(script)
    for name in "notes", "true.1.aprof":
        Path(name).write_text(text)
    before = {path: path.read_bytes() for path in Path().iterdir()}
    assert "is not a profile, and would be replaced" in aprof(*words, status=2).stderr
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


@pytest.mark.parametrize("text", ["", "v 7\nk 5\np 0", "\ufeffc old\r\n\r\nV 6\r\n", "v 99\n"])
def test_an_empty_file_or_any_profile_is(text):
    Path("out").write_text(text)
    aprof("merge", "-o", "out", write_profile("p.aprof", {"f": {1: 1}}))
    assert aprof_json("report", "out")["total_cost"] == 1


def test_a_file_that_the_program_makes_under_the_profiles_name_stays_too():
    assert "the profile is in out.aprof" in aprof("run", "-o", "out", "--", "sh", "-c", "echo result >out").stderr
    assert Path("out").read_text() == "result\n" and aprof_json("report", "out.aprof")["total_cost"] > 0


def test_an_interrupted_sweep_keeps_the_runs_that_had_finished(temporary):
    with subprocess.Popen([APROF, "sweep", "--sizes=1,2,3,4", "-j1", "--show-output", "--out-dir=runs", "--", "sh", "-c",
                           "[ {n} != 3 ] || { echo up; exec sleep 1000; }"], stderr=subprocess.PIPE, text=True) as sweep:
        assert sweep.stderr.readline() == "up\n"
        sweep.send_signal(signal.SIGINT)
        assert "the runs that had finished are in runs" in sweep.stderr.read()
    assert (sweep.returncode, os.listdir(temporary)) == (-signal.SIGINT, [])
    report = aprof_json("report", "runs")
    assert [each["workload"] for each in report["runs"]] == [1, 2]
    assert report["left_out"] == [{"workload": n, "reason": "was interrupted"} for n in (3, 4)]


def test_a_stored_sweep_remembers_a_crash_until_that_run_is_made_again():
    script = "sh", "-c", "[ {n} != $CRASH ] || kill -SEGV $$"
    aprof(*SWEEP, *script, env={**os.environ, "CRASH": "0"})
    shutil.copytree("runs", "whole")
    assert "is of an earlier sweep" in aprof(*SWEEP, *script, env={**os.environ, "CRASH": "80"}).stderr
    assert warnings_in("runs") == [
        ("failed-run", "The run at workload 80 is left out: it was killed by signal 11 (Segmentation fault).")]
    assert not gates_pass("runs", "whole") and gates_pass("whole", "runs")
    aprof("sweep", "--sizes=80", "--out-dir=runs", "--", *script, env={**os.environ, "CRASH": "0"})
    assert warnings_in("runs") == []


@pytest.mark.parametrize("stop", [signal.SIGPIPE, signal.SIGHUP, signal.SIGALRM])
def test_no_signal_leaves_a_temporary_file(temporary, stop):
    reading, writing = os.pipe()
    os.set_blocking(writing, False)
    os.write(writing, bytes(1 << 20))  # full, so that the report waits
    os.set_blocking(writing, True)
    with subprocess.Popen([APROF, "sweep", "--sizes=1", "--top=0", "--", "true", "{n}"], stdout=writing,
                          stderr=subprocess.PIPE, text=True, preexec_fn=lambda: signal.signal(stop, signal.SIG_DFL)) as sweep:
        assert "it takes 4 runs" in sweep.stderr.readline()
        sweep.send_signal(stop)
    os.close(reading)
    os.close(writing)
    assert (sweep.returncode, os.listdir(temporary)) == (-stop, [])


def test_a_status_that_is_normal_is_suggested_and_then_kept():
    words = "--sizes=1,2,3", "--", "sh", "-c", "exit $(({n} - 1))"
    assert "add --ok-status=1,2" in aprof("sweep", *words).stderr
    report = json.loads(aprof("sweep", "--format=json", "--ok-status=1", *words).stdout)
    assert ([each["workload"] for each in report["runs"]], len(report["left_out"])) == ([1, 2], 1)
    assert "from 0 to 255" in aprof("sweep", "--ok-status=256", *words, status=2).stderr


def test_an_unknown_placeholder_gets_a_warning():
    said = aprof("sweep", "--sizes=1", "--", "true", "{n}", "{m}", "{file}", "${HOME}", "{}", "{1,2}").stderr
    assert [line.split()[1] for line in said.splitlines() if "is passed on as it is" in line] == ["{m}", "{file}"]


@pytest.mark.parametrize("words", ["--workload 5 --drms no -- true", "--workload 5 --drms no true", "--num-callers 9 --drms=no --workload=5 -- true"])
def test_a_tools_option_may_have_its_value_apart(words):
    aprof("run", "-q", *words.split())
    report = aprof_json("report", "true.aprof")
    assert (report["workload"], report["input_metric"]) == (5, "rms")


@pytest.mark.parametrize("words, status", [("kill -ABRT $$", -6), ("sh -c 'kill -SEGV $$' | cat", 0)])
def test_a_crash_gets_a_warning(words, status):
    aprof("run", "-q", "--", "sh", "-c", words, status=status)
    [(kind, text)] = warnings_in("sh.aprof")
    assert kind == ("signal" if status else "killed") and text.endswith("so its run is cut short.")


def test_a_sweep_in_which_every_run_crashes_leaves_no_older_run_to_pass():
    aprof(*SWEEP, "sh", "-c", "true {n}")
    aprof(*SWEEP, "sh", "-c", "kill -SEGV $$; true {n}", status=2)
    assert "holds no .aprof file" in aprof("check", "runs", status=2).stderr


def test_a_run_that_only_the_new_version_lacks_fails_a_diff_whatever_stopped_it():
    for folder, workloads, records in ("old", (1, 2, 3), []), ("new", (1, 2), ['h stopped-run 3 "passed the timeout"']):
        Path(folder).mkdir()
        for n in workloads:
            write_profile(f"{folder}/{n}.aprof", {"f": {1: n}}, [f"w {n}"], records)
    assert [aprof("diff", "--fail-above=5%", old, "new", status=None).returncode for old in ("old", "new")] == [1, 0]


def test_a_dump_that_fails_is_made_up_for_at_the_end():
    Path("a.c").write_text("#include <aprof.h>\n#include <sys/resource.h>\nint main(void) {\n"
                           "setrlimit(RLIMIT_FSIZE, &(struct rlimit){9, RLIM_INFINITY}); APROF_DUMP();\n"
                           "return setrlimit(RLIMIT_FSIZE, &(struct rlimit){RLIM_INFINITY, RLIM_INFINITY}); }\n")
    assert "File too large" in aprof("run", "-q", "--", build(Path("a.c").resolve())).stderr
    assert warnings_in("prog.aprof") == []
