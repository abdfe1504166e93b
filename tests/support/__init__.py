# SPDX-License-Identifier: GPL-2.0-or-later
"""What the tests share: the installed aprof, and ways to build and run programs."""
import json
import os
import subprocess
from pathlib import Path

import pytest

TESTS = Path(__file__).resolve().parent.parent
SOURCE = TESTS.parent
APROF = os.environ["APROF"]
BUILD = Path(os.environ["APROF_BUILD"])
PREFIX = Path(APROF).parent.parent


def run(*command, status=0, **options):
    """Runs a command, checks its exit status unless that is None, and returns the finished process."""
    if "input" not in options:
        options.setdefault("stdin", subprocess.DEVNULL)
    if options.setdefault("text", True):
        options.setdefault("errors", "surrogateescape")
    done = subprocess.run([str(word) for word in command], capture_output=True, timeout=300,
                          check=False, **options)
    assert status is None or done.returncode == status, (command, done.returncode, done.stderr[-2000:])
    return done


PROCESSOR = {"x86_64": "amd64", "aarch64": "arm64"}[run("gcc", "-dumpmachine").stdout.split("-")[0]]
amd64_only = pytest.mark.skipif(PROCESSOR != "amd64", reason="it needs the instructions, tools or C library of amd64")


def on(processor, *cases):
    """The cases of a parametrized test that exist on that processor alone."""
    return list(cases) if processor == PROCESSOR else []


def aprof(*arguments, **options):
    return run(APROF, *arguments, **options)


def aprof_json(command, *arguments, **options):
    return json.loads(aprof(command, "--format=json", *arguments, **options).stdout)


def marked_line(source, mark):
    """The number of the first line that has the comment."""
    text = source.read_text()
    return text[:text.index(f"/* {mark} */")].count("\n") + 1


def build(source, *flags, output="prog"):
    """Compiles a file of tests/programs, or one given by its full path, into the current folder."""
    source = TESTS / "programs" / source
    compiler = "g++" if source.suffix == ".cpp" else "gcc"
    run(compiler, "-g", "-O2", "-pthread", f"-I{PREFIX}/include", source, "-o", output, *flags)
    return f"./{output}"


def shell_script(name, text):
    """Writes an executable script into the current folder."""
    Path(name).write_text("#!/bin/sh\n" + text)
    os.chmod(name, 0o755)
    return f"./{name}"


def first_in_path(*folders):
    """The environment, with those folders at the start of its PATH."""
    return {**os.environ, "PATH": ":".join([*map(str, folders), os.environ["PATH"]])}
