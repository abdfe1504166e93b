# SPDX-License-Identifier: GPL-2.0-or-later
"""The manual's commands work and print what it shows, and its links and options exist."""
import re
import subprocess
from pathlib import Path

import pytest
from support import PREFIX, SOURCE, amd64_only, aprof, first_in_path, run


def shape(line):
    """A line without what depends on the machine: counts, column widths and glibc's choice of code."""
    if line.startswith("status "):
        return line
    return re.sub(r"0x[\da-f]+|\d[\d,.]*", "0", re.sub(r"_(avx2|sse2|evex)\b", "", " ".join(line.split())))


@amd64_only
@pytest.mark.parametrize("page", ["README.md", "docs/tutorial.md", "docs/scripts.md"])
def test_each_command_prints_what_the_page_shows(page):
    Path("examples").symlink_to(SOURCE / "examples")
    blocks = re.findall(r"```console\n(.*?)```", (SOURCE / page).read_text(), re.S)
    steps = [step.splitlines() for block in blocks for step in re.split(r"^\$ ", block, flags=re.M)[1:]]
    assert len(steps) >= (1 if "scripts" in page else 3)
    for command, *shown in steps:
        done = subprocess.run(command, shell=True, text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                              env={**first_in_path(PREFIX / "bin"), "LC_ALL": "C"}, check=False)
        assert done.returncode == 0, (command, done.stdout)
        printed = set(map(shape, done.stdout.splitlines()))
        assert [line for line in shown if line not in ("…", "") and shape(line) not in printed] == [], done.stdout


def anchors(page):
    headings = re.findall(r"^#+ (.*)", re.sub(r"```.*?```", "", page.read_text(), flags=re.S), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_leads_to_an_installed_page_and_its_heading_and_the_readme_lists_them_all():
    top = PREFIX / "share/doc/aprof"
    pages = list(top.rglob("*.md"))
    assert len(pages) == len(list(SOURCE.glob("docs/*.md"))) + 1
    for page in pages:
        assert page.parent == top or f"(docs/{page.name})" in (top / "README.md").read_text()
        for file, anchor in re.findall(r"\]\(([^)#:]*)#?([^):]*)\)", page.read_text()):
            target = page.parent / file if file else page
            assert target.exists() and (not anchor or anchor in anchors(target)), (page, file, anchor)


def test_every_command_line_in_the_manual_has_only_options_that_its_command_takes():
    used = {}
    for page in [SOURCE / "README.md", *SOURCE.glob("docs/*.md")]:
        for command, words in re.findall(r"(?:^|[$`|'] ?)aprof ([a-z]+) ([^`\n|#]*)", page.read_text(), re.M):
            for option in re.findall(r"(?<![\w-])--[a-z][\w-]*", words.split(" -- ")[0]):
                used.setdefault(command, set()).add(option)
    assert len(used) >= 12
    for command, options in used.items():
        taken = set(re.findall(r"^--[\w-]+", aprof("completion", "--", command, "--").stdout, re.M))
        assert options - taken <= {"--defer-lines"}, command  # the tool lists that one only under --help-debug


def test_the_tools_options_are_all_in_the_manual_and_the_man_page():
    options = re.findall(r"^(--[\w-]+)=", aprof("completion", "--", "run", "--").stdout, re.M)[1:]  # the manual has -o
    man_page = (PREFIX / "share/man/man1/aprof.1").read_text().replace("\\-", "-")
    manual = "".join(page.read_text() for page in SOURCE.glob("docs/*.md"))
    assert len(options) > 12 and [option for option in options if option not in man_page or option not in manual] == []


def test_the_examples_of_charts_pages_exports_and_predictions_run():
    """They name no program of their own, so one with routines of those names stands in."""
    Path("prog.c").write_text("""#include <stdlib.h>
        int items[9000];
        int parse(int n) { int *sum = calloc(n, 1); for (int i = 0; i < n; i++) *sum += items[i]; return *sum; }
        int sort(int n) { return parse(n); }
        int main(int argc, char **argv) { for (int n = 4; n < (argc > 1 ? atoi(argv[1]) : 900); n++) sort(n); }""")
    run("gcc", "-g", "-static", "prog.c", "-o", "prog")
    aprof("run", "-o", "prog.aprof", "./prog")
    aprof("sweep", "--sizes=200,400,800,1600", "--out-dir=runs", "./prog", "{n}")
    for name in "old", "new", "demo", "run1", "run2", "v1", "v2", "v3":
        Path(f"{name}.aprof").symlink_to("prog.aprof")
    for name in "sweep-folder", "slow", "more-runs":
        Path(name).symlink_to("runs")
    pages = "".join((SOURCE / f"docs/{name}.md").read_text() for name in ("charts", "page", "measures", "exporting", "predicting", "comparing"))
    blocks = [block for block in re.findall(r"^```sh\n(.*?)^```", pages, re.S | re.M) if not re.search("mpirun|scan.py|two.aprof", block)]
    assert len(blocks) >= 12
    for block in blocks:
        run("sh", "-e", "-c", block, env=first_in_path(PREFIX / "bin"))


def test_each_command_has_an_example_and_a_part_of_the_man_page():
    commands = re.findall(r"^  ([a-z]+)  +[A-Z]", aprof("--help").stdout, re.M)
    page = (PREFIX / "share/man/man1/aprof.1").read_text()
    assert commands == re.findall(r"^\.SS aprof (\w+)$", page, re.M) and len(commands) == len(list(SOURCE.glob("aprof/cli/commands/*.c")))
    for command in commands:
        assert f"aprof {command}" in aprof(command, "--help").stdout.split("\nExample")[1]
    assert aprof("--version").stdout.startswith("aprof ")


def test_the_ci_recipe_judges_the_change_and_not_what_the_base_branch_did_since():
    def commit(rounds):
        Path("prog.c").write_text(f"int main(void) {{ for (volatile int i = 0; i < {rounds}; i++); }}\n")
        run("git", "add", "prog.c")
        run("git", "-c", "user.name=test", "-c", "user.email=test@example.invalid", "commit", "--allow-empty", "-m", rounds)

    def gate():
        return run("sh", "gate.sh", "base", status=None, env=first_in_path(PREFIX / "bin"))

    Path("gate.sh").write_text(re.search(r"```sh\n(#!/bin/sh.*?)```", (SOURCE / "docs/gates.md").read_text(), re.S)[1])
    run("git", "init", "-b", "base")
    commit(900000)
    run("git", "branch", "change")
    commit(1000)
    run("git", "checkout", "change")
    commit(900001)
    assert gate().returncode == 0
    commit(2000000)
    assert gate().returncode == 1 and "Failed" in Path("aprof-diff.md").read_text()
