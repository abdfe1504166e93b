# SPDX-License-Identifier: GPL-2.0-or-later
"""The program that the tests of --shrink and aprof stretch give their inputs to."""
import pytest
from support import TESTS, run


@pytest.fixture(scope="session")
def parser(tmp_path_factory):
    """Static, since Valgrind then starts in a fifth of the time."""
    path = tmp_path_factory.mktemp("parser") / "parser"
    run("gcc", "-g", "-O2", "-static", TESTS / "programs/faulty_parser.c", "-o", path)
    return str(path)
