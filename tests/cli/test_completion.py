# SPDX-License-Identifier: GPL-2.0-or-later
"""Tab in bash and zsh, and the groups of aprof --help."""
import os
import pty
import re
import select
import subprocess
from pathlib import Path

import pytest
from support import PREFIX, aprof, first_in_path
from support.charted import SQUARES, write_calls

SHELLS = {
    "bash": (["bash", "--norc", "-i"], "source <(aprof completion bash)"),
    "installed bash": (["bash", "--norc", "-i"], f"XDG_DATA_DIRS={PREFIX}/share; . /usr/share/bash-completion/bash_completion"),
    "zsh": (["zsh", "-f", "-i"], "autoload compinit; compinit -u -D; source <(aprof completion zsh)"),
    "installed zsh": (["zsh", "-f", "-i"], f"fpath+={PREFIX}/share/zsh/site-functions; autoload compinit; compinit -u -D"),
}


def offered(*words):
    return [line.split("\t")[0] for line in aprof("completion", "--", *words).stdout.splitlines()[1:]]


def after_tab(shell, lines):
    """What each line has become, once the shell has completed it at each tab and then echoed it."""
    command, start = SHELLS[shell]
    ours, theirs = pty.openpty()
    environment = {**first_in_path(PREFIX / "bin"), "TERM": "dumb", "HOME": os.getcwd()}
    with subprocess.Popen(["setsid", "-c", *command], stdin=theirs, stdout=theirs, stderr=theirs, env=environment) as process:
        def await_prompt(number):
            shown = b""
            while f"ready{number}>".encode() not in shown:
                assert select.select([ours], [], [], 120)[0], shown
                shown += os.read(ours, 4096)

        try:
            os.write(ours, f"{start}; bindkey -e; PS1=ready''0'>'\n".encode())
            for number, line in enumerate(lines):
                await_prompt(number)
                os.write(ours, f"{line} >>lines; PS1=ready''{number + 1}'>'\x01echo \n".encode())
            await_prompt(len(lines))
        finally:
            process.kill()
    return Path("lines").read_text().splitlines()


@pytest.mark.parametrize("shell", SHELLS)
def test_tab_completes_commands_options_values_paths_and_the_program(shell):
    Path("profiles").mkdir()
    Path("prog one.aprof").touch()
    Path("w.n=1000,m=800.aprof").touch()
    Path("sample.xml").touch()
    lines = {
        "aprof stre\t": "aprof stretch",
        "aprof report --form\tmar\t": "aprof report --format=markdown",
        "aprof diff --metric ker\t": "aprof diff --metric kernel-input",
        "aprof plot -k amo\tprog\t": "aprof plot -k amortized prog one.aprof",
        "aprof html --baseline=prog\t": "aprof html --baseline=prog one.aprof",
        "aprof sweep --out-dir=pro\tx": "aprof sweep --out-dir=profiles/x",
        "aprof run --lan\tpy\t-- sha512s\tprog\t": "aprof run --lang=python -- sha512sum prog one.aprof",
        "aprof run --per=Foo::bar --lan\tlu\t-- sha512s\t": "aprof run --per=Foo::bar --lang=lua -- sha512sum",
        "aprof run --per='*::A b' --trace-ch\tn\t": "aprof run --per=*::A b --trace-children=no",
        "aprof report --format= w.n=10\t": "aprof report --format= w.n=1000,m=800.aprof",
        "aprof sweep --inputs=a,sam\t": "aprof sweep --inputs=a,sample.xml",
        "aprof control 12 ze\t": "aprof control 12 zero",
    }
    assert after_tab(shell, list(lines)) == list(lines.values())


def test_every_option_in_a_commands_help_is_offered():
    for command in offered(""):
        table = aprof(command, "--help").stdout.partition("Application Options:")[2].split("\n\n")[0]
        listed = re.findall(r"^  (?:-\w, )?(--[\w-]+=?)", table, re.M)
        words = offered(command, "--")
        assert words[:len(listed)] == listed and ("--per=" in words) == (command in ("run", "sweep"))
    assert "--log-dir=" not in offered("run", "--")


@pytest.mark.parametrize("command, option, count", [("report", "--sort=", 6), ("report", "--by=", 4), ("report", "--format=", 4),
                                                    ("diff", "--metric=", 6), ("diff", "--format=", 5), ("export", "--format=", 2)])
def test_the_values_that_are_offered_are_taken(command, option, count):
    profile = write_calls("a", {"f": SQUARES})
    values = offered(command, option)
    assert len(values) == count
    for value in values:
        aprof(command, option + value, *[profile] * (1 + (command == "diff")))


def test_odd_lines_get_an_answer_and_run_nothing():
    for words in ["nothing", ""], ["report", "--nothing=", "-"], ["report", "--leads=x"], ["help", "a", "b"], ["libdir", ""]:
        assert offered(*words) in ([], offered("report", "-"))
    assert aprof("completion", "--", "run", "-o", "a", "touch", "b", "").stdout == "command 3\n" and os.listdir() == []
    assert aprof("completion", "--", "stretch", "a", "b").stdout == "files\n"
    assert "bash or zsh" in aprof("completion", "fish", status=2).stderr


def test_the_help_groups_the_commands_by_the_jobs_of_the_manual():
    groups = re.findall(r"^(\w[\w ]+):\n((?:  \w+  +[A-Z].*\n)+)", aprof("--help").stdout, re.M)
    first = {job: commands.split()[0] for job, commands in groups}
    assert list(first.items())[:4] == [("Find why this is slow", "run"), ("Find what will get slow", "sweep"),
                                       ("Keep it from coming back", "check"), ("Predict", "predict")]
    readme = (PREFIX / "share/doc/aprof/README.md").read_text()
    assert all(f"**{job}**" in readme for job in list(first)[:4])
