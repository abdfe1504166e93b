# SPDX-License-Identifier: GPL-2.0-or-later
"""What configure says to a build that cannot work."""
import shutil

import pytest
from support import PROCESSOR, SOURCE, run


@pytest.fixture(autouse=True)
def unconfigured_copy():
    """The source itself may have been configured in place."""
    for name in "configure", "configure.ac":
        shutil.copy(SOURCE / name, name)
    shutil.copytree(SOURCE / "build-aux", "build-aux")
    run("install", "-D", SOURCE / "aprof/aprof.h", "aprof/aprof.h")


def test_a_processor_without_a_port_is_named():
    said = run("./configure", "--host=riscv64-linux-gnu", status=1).stderr
    assert "aprof runs on amd64 and arm64 Linux, and has no port to riscv64" in said


def test_a_cross_build_without_its_compiler_says_which_package_has_it():
    other = {"amd64": "aarch64-linux-gnu", "arm64": "x86_64-linux-gnu"}[PROCESSOR]
    assert f"install gcc-{other.replace('_', '-')}" in run("./configure", f"--host={other}", "CC=gcc", status=1).stderr
