# SPDX-License-Identifier: GPL-2.0-or-later
"""A short run of the reader's fuzzer."""
import os
import re
from pathlib import Path

import pytest
from support import SOURCE, TESTS, run

pytestmark = pytest.mark.slow


def test_the_reader_survives_a_seeded_fuzz_run():
    code = SOURCE / "aprof"
    run("clang", "-g", "-O1", "-fsanitize=fuzzer,address,undefined", "-fno-sanitize-recover=all", f"-I{code}",
        TESTS / "profile/fuzz_reader.c", *code.glob("profile/*.c"), *code.glob("base/*.c"), code / "totals/tuple.c",
        "-o", "fuzzer")
    os.mkdir("corpus")
    for seed in (TESTS / "data").glob("*.aprof"):  # without its total, a changed tuple is still accepted
        Path("corpus", seed.name).write_text(re.sub(r"(?m)^k .*\n", "", seed.read_text()))
    done = run("./fuzzer", "-seed=1", "-runs=50000", "-max_len=8192", "corpus", TESTS / "data")
    assert "Done 50000 runs" in done.stderr
