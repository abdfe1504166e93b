# SPDX-License-Identifier: GPL-2.0-or-later
"""The .vgtest files, run by Valgrind's own harness against our build."""
import os
import re
import shutil
from pathlib import Path

import pytest
from support import PROCESSOR, SOURCE, run
from support.tool import libdir

FOLDER = SOURCE / "aprof/tests"
NAMES = sorted(path.stem for path in FOLDER.glob("*.vgtest"))
HARNESS = Path(os.environ.get("VALGRIND_SOURCE", ""), "tests/vg_regtest.in")


@pytest.mark.parametrize("name", [name for name in NAMES if not re.match(r"a\w\w64_", name) or name.startswith(PROCESSOR)])
def test_the_harness_sees_the_expected_numbers(name):
    if not HARNESS.exists():
        pytest.skip("the regression tests need Valgrind's source in VALGRIND_SOURCE")
    shutil.copytree(FOLDER, "aprof/tests")
    Path("aprof/tests").chmod(0o755)
    shutil.copy(SOURCE / "aprof/aprof.h", "aprof")
    Path("vg_regtest").write_text(HARNESS.read_text().replace("@PERL@", "perl").replace("@DIFF@", "diff -u"))
    program = (FOLDER / f"{name}.vgtest").read_text().split("prog: ")[1].split()[0]
    source = next(Path("aprof/tests").glob(f"{program}.c*"))
    run("g++" if source.suffix == ".cpp" else "gcc", "-O2", "-g", "-pthread", "-fno-stack-protector",
        source, "-o", f"aprof/tests/{program}")
    done = run("perl", "vg_regtest", f"--valgrind={shutil.which('valgrind')}",
               f"--valgrind-lib={libdir()}", f"aprof/tests/{name}", status=None)
    if "skipping" in done.stdout:
        pytest.skip(done.stdout)
    differences = "".join(path.read_text() for path in Path("aprof/tests").glob("*.diff"))
    assert (done.returncode, differences) == (0, ""), done.stdout + done.stderr
    assert "== 1 test, 0 stderr failures, 0 stdout failures" in done.stdout
    assert "0 post failures" in done.stdout
