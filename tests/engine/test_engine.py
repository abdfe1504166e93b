# SPDX-License-Identifier: GPL-2.0-or-later
"""Seeded random traces give the same tuples in the engine and in a naive model built on sets."""
import pytest
from support import BUILD, run


@pytest.mark.parametrize("headroom", [0, 50], ids=["fresh clock", "clock near its limit"])
@pytest.mark.parametrize("first_seed", [1, 41, 81])
def test_the_engine_agrees_with_the_model(first_seed, headroom):
    done = run(BUILD / "tests/engine/engine_property", first_seed, first_seed + 39, headroom)
    assert "agree" in done.stdout
