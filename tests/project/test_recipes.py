# SPDX-License-Identifier: GPL-2.0-or-later
"""The recipes of docs/suites.md and docs/servers.md work, and print what those pages show."""
import os
import re
import shutil
import socket
from pathlib import Path

from support import PREFIX, SOURCE, TESTS, first_in_path, run


def without_shares(line):
    return re.sub(r"[\d.]+%", "%", line)


def follow(heading, page="suites", port=7777):
    section = (SOURCE / f"docs/{page}.md").read_text().split(f"## {heading}\n")[1]
    script, shown = re.search(r"```sh\n(.*?)```\n\n```text\n(.*?)```", section, re.S).groups()
    done = run("sh", "-e", "-c", script.replace("7777", str(port)), env=first_in_path(PREFIX / "bin", Path.cwd()))
    printed = without_shares(done.stdout + done.stderr)
    assert [line for line in without_shares(shown).splitlines() if line not in printed.splitlines()] == [], printed
    assert len(re.findall(r": quadratic, ", printed)) == 1, printed


def test_ctest_googletest_and_google_benchmark():
    run("cmake", "-S", TESTS / "programs/recipes", "-B", "build", "-DCMAKE_BUILD_TYPE=RelWithDebInfo")
    run("cmake", "--build", "build")
    for heading in "CTest", "GoogleTest", "Google Benchmark":
        follow(heading)


def test_cargo_test():
    shutil.copytree(TESTS / "programs/recipes", ".", dirs_exist_ok=True, copy_function=shutil.copyfile)
    os.chmod(".", 0o700)
    follow("cargo test")


def test_a_server():
    """Debian's redis-server is this same link, in a package that also starts a service."""
    Path("redis-server").symlink_to(shutil.which("redis-check-rdb"))
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    follow("A server", "servers", port)
