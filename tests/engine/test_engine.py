# SPDX-License-Identifier: GPL-2.0-or-later
"""Seeded random traces give the same tuples in the engine and in a naive model built on sets."""
import os

import pytest
from support import BUILD, run

EMULATOR = os.environ.get("EMULATOR", "").split()  # for a cross build


@pytest.mark.parametrize("headroom", [0, 50], ids=["fresh clock", "clock near its limit"])
@pytest.mark.parametrize("first_seed", [1, 41, 81])
def test_the_engine_agrees_with_the_model(first_seed, headroom):
    done = run(*EMULATOR, BUILD / "tests/engine/engine_property", first_seed, first_seed + 39, headroom)
    assert "agree" in done.stdout
