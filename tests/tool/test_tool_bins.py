# SPDX-License-Identifier: GPL-2.0-or-later
"""The bins that the tool writes, against the naive model."""
import pytest
from analysis.binned import bins_of
from analysis.generated import profile_of
from support.tool import records, tuples


@pytest.mark.parametrize("count, counts", [
    ("i", range(900)),
    ("N - i", range(900, 0, -1)),
    ("i * 37 % N", [i * 37 % 900 for i in range(900)]),
])
@pytest.mark.parametrize("repeats", [1, 3])
def test_a_call_sites_bins_are_those_of_the_model(count, counts, repeats):
    path = profile_of(("0", count), repeats=repeats)
    costs = sorted(row[1] for row in tuples(path)["scan"])  # a longer scan has a larger input
    cost_of = dict(zip(sorted(counts), costs, strict=True))
    [scan] = [line.split()[-1] for line in records(path, "r") if line.startswith('r "scan"')]
    [fields] = [list(map(int, line.split()[6:])) for line in records(path, "b") if line.split()[2] == scan]
    assert fields[:2] == [900 * repeats, 1]
    written = {fields[at]: fields[at + 1:at + 7] for at in range(2, len(fields), 10)}
    assert written == bins_of([cost_of[each] for each in counts] * repeats)


@pytest.mark.parametrize("first, again, fresh", [("0", 1000, 0), ("i * N", 0, 1000)])
def test_reads_are_told_apart_by_when_the_cells_were_last_touched(first, again, fresh):
    path = profile_of((first, "N"), 1000, room=1000 * 1000)
    [scan] = [line.split()[-1] for line in records(path, "r") if line.startswith('r "scan"')]
    [fields] = [list(map(int, line.split()[8:])) for line in records(path, "b") if line.split()[2] == scan]
    assert [total / 1000 for total in fields[7:]] == pytest.approx([again, 0, fresh], abs=50)
