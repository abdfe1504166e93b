# SPDX-License-Identifier: GPL-2.0-or-later
"""The commands in the README and the tutorial work, and print what those pages show."""
import os
import re
import subprocess
from pathlib import Path

import pytest
from support import PREFIX, SOURCE, amd64_only, aprof, run


def shape(line):
    """A line without what depends on the machine: counts, column widths and glibc's choice of code."""
    if line.startswith("status "):
        return line
    return re.sub(r"\d[\d,.]*", "0", re.sub(r"_(avx2|sse2|evex)\b", "", " ".join(line.split())))


@amd64_only
@pytest.mark.parametrize("page", ["README.md", "docs/tutorial.md", "docs/scripts.md"])
def test_each_command_prints_what_the_page_shows(page):
    Path("examples").symlink_to(SOURCE / "examples")
    blocks = re.findall(r"```console\n(.*?)```", (SOURCE / page).read_text(), re.S)
    steps = [step.splitlines() for block in blocks for step in re.split(r"^\$ ", block, flags=re.M)[1:]]
    assert len(steps) >= (1 if "scripts" in page else 3)
    for command, *shown in steps:
        done = subprocess.run(command, shell=True, text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                              env={**os.environ, "PATH": f"{PREFIX}/bin:{os.environ['PATH']}"}, check=False)
        assert done.returncode == 0, (command, done.stdout)
        printed = set(map(shape, done.stdout.splitlines()))
        assert [line for line in shown if line not in ("…", "") and shape(line) not in printed] == [], done.stdout


def test_every_link_leads_to_an_installed_file():
    pages = list((PREFIX / "share/doc/aprof").rglob("*.md"))
    assert len(pages) == len(list(SOURCE.glob("docs/*.md"))) + 1
    for page in pages:
        for target in re.findall(r"\]\(([^)#:]+)[)#]", page.read_text()):
            assert (page.parent / target).exists(), (page, target)


def test_each_command_has_an_example_and_a_part_of_the_man_page():
    commands = re.findall(r"^  ([a-z]+)  +[A-Z]", aprof("--help").stdout, re.M)
    page = (PREFIX / "share/man/man1/aprof.1").read_text()
    assert commands == re.findall(r"^\.SS aprof (\w+)$", page, re.M) and len(commands) == len(list(SOURCE.glob("aprof/cli/commands/*.c")))
    for command in commands:
        assert f"aprof {command}" in aprof(command, "--help").stdout.split("\nExample")[1]


def test_the_ci_recipe_judges_the_change_and_not_what_the_base_branch_did_since():
    def commit(rounds):
        Path("prog.c").write_text(f"int main(void) {{ for (volatile int i = 0; i < {rounds}; i++); }}\n")
        run("git", "add", "prog.c")
        run("git", "-c", "user.name=test", "-c", "user.email=test@example.invalid", "commit", "--allow-empty", "-m", rounds)

    def gate():
        return run("sh", "gate.sh", "base", status=None, env={**os.environ, "PATH": f"{PREFIX}/bin:{os.environ['PATH']}"})

    Path("gate.sh").write_text(re.search(r"```sh\n(#!/bin/sh.*?)```", (SOURCE / "docs/comparing.md").read_text(), re.S)[1])
    run("git", "init", "-b", "base")
    commit(900000)
    run("git", "branch", "change")
    commit(1000)
    run("git", "checkout", "change")
    commit(900001)
    assert gate().returncode == 0
    commit(2000000)
    assert gate().returncode == 1 and "Failed" in Path("aprof-diff.md").read_text()
