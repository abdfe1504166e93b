# SPDX-License-Identifier: GPL-2.0-or-later
"""aprof merge."""
import itertools
import os
import resource
import signal
from pathlib import Path

import pytest
from support.made_up import Routine as R
from support.made_up import write
from support import APROF, TESTS, aprof, aprof_json, build, run


def merged(*paths):
    return aprof("merge", "-o", "-", *paths).stdout


def tuples(path, name):
    (routine,) = aprof_json("report", f"--routine={name}", path)["routines"]
    return [(point["size"], point["calls"]) for point in routine["tuples"]]


def test_calls_of_one_size_are_pooled_into_one_tuple():
    text = merged(write("a.aprof", R("f", 10, calls=2, size=5)), write("b.aprof", R("f", 30, size=5)))
    assert "\nk 50\n" in text
    assert "\np 0 5 10 30 50 1100 3 50 50 10 30 1100 0 0 0 0 0 0\n" in text


def test_any_order_and_any_grouping_give_the_same_bytes():
    program = build("releases.c")
    for count, contexts in (100, "no"), (200, "yes"), (300, "no"):
        aprof("run", "-q", "-o", f"{count}.aprof", f"--collect-cct={contexts}", "--", program, count)
    results = set()
    for first, second, third in itertools.permutations(["100.aprof", "200.aprof", "300.aprof"]):
        aprof("merge", "-o", "two.aprof", first, second)
        results |= {merged(first, second, third), merged(third, "two.aprof")}
    (text,) = results
    Path("all.aprof").write_text(text)
    assert tuples("all.aprof", "digest") == [(100, 1000), (200, 1000), (300, 1000)]


def test_a_library_matches_itself_in_another_machines_folder():
    aprof("merge", "-o", "all.aprof", write("a.aprof", R("f", 1, path="/usr/lib/libz.so.1")),
          write("b.aprof", R("f", 1, path="/opt/lib/libz.so.1")))
    assert tuples("all.aprof", "f") == [(1, 2)]


@pytest.mark.parametrize("other, differs", [
    ({"unit": "bb-count"}, "cost units"), ({"resolution": 8}, "memory resolutions"), (None, "input metrics")])
def test_profiles_that_measure_different_things_are_refused_by_name(other, differs):
    first = write("a.aprof", R("f", 1))
    second = write("b.aprof", R("f", 1), **other) if other else TESTS / "data/v7-contexts.aprof"
    assert f"a.aprof and {second} have different {differs}" in aprof(
        "merge", "-o", "all.aprof", first, second, status=2).stderr
    assert not Path("all.aprof").exists()


@pytest.mark.parametrize("command", [["merge", "-o", "all.aprof"], ["report"], ["diff"], ["plot", "-o", "all.svg"]], ids=str)
@pytest.mark.parametrize("recorded", ["amd64", None])
def test_profiles_of_two_processors_are_neither_pooled_nor_compared(command, recorded):
    files = write("a.aprof", R("f", 1), processor=recorded), write("b.aprof", R("f", 1), processor="arm64")
    assert "a.aprof was made on amd64 and b.aprof on arm64" in aprof(*command, *files, status=2).stderr
    assert not list(Path().glob("all.*"))


def test_a_pool_keeps_its_processor_whichever_of_its_profiles_recorded_it():
    files = write("a.aprof", R("f", 1)), write("b.aprof", R("f", 1), processor="amd64")
    aprof("merge", "-o", "one.aprof", *files)
    aprof("merge", "-o", "other.aprof", *reversed(files))
    assert Path("one.aprof").read_text() == Path("other.aprof").read_text()
    assert '\ny cpu "amd64"\n' in Path("one.aprof").read_text()


def test_a_measure_has_the_processor_of_its_run():
    Path("a.aprof").write_text((TESTS / "data/v7-measures.aprof").read_text().replace("\nt 4\n", '\nt 4\ny cpu "arm64"\n', 1))
    assert aprof_json("report", "--measure=allocated", "a.aprof")["processor"] == "arm64"


def test_an_imported_profile_goes_with_either_processor_but_not_with_both():
    for name, processor in ("imported", None), ("old", None), ("new", "arm64"):
        text = Path(write(name, R("f", 1), processor=processor)).read_text()
        Path(name).write_text(text.replace("w 0", "y imported") if name == "imported" else text)
    aprof("merge", "-o", "with-new", "imported", "new")
    aprof("merge", "-o", "with-old", "imported", "old")
    for words in ["diff", "imported", "old", "new"], ["report", "imported", "old", "new"], ["report", "with-old", "new"]:
        assert "old was made on amd64 and new on arm64" in aprof(*words, status=2).stderr


def test_sums_that_would_overflow_are_refused():
    write("a.aprof", R("f", 2**63))
    assert "limit of 64 bits" in aprof("merge", "-o", "all.aprof", "a.aprof", "a.aprof", status=2).stderr


def test_the_output_may_be_an_input():
    aprof("merge", "-o", "a.aprof", write("a.aprof", R("f", 1)), write("b.aprof", R("f", 1)))
    assert tuples("a.aprof", "f") == [(1, 2)]


def test_an_output_that_is_pooled_again_from_its_folder_gets_a_warning():
    write("a.aprof", R("f", 1))
    assert aprof("merge", "-o", "all.aprof", ".").stderr == ""
    assert "all.aprof lies in ." in aprof("merge", "-o", "all.aprof", ".").stderr


def limit_file_size():
    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (20, 20))


@pytest.mark.parametrize("second, options", [("missing.aprof", {}), ("a.aprof", {"preexec_fn": limit_file_size})])
def test_a_failure_to_read_or_write_leaves_the_input_as_it_was(second, options):
    before = Path(write("a.aprof", R("f", 1))).read_bytes()
    aprof("merge", "-o", "a.aprof", "a.aprof", second, status=2, **options)
    assert Path("a.aprof").read_bytes() == before and os.listdir() == ["a.aprof"]


@pytest.mark.slow
def test_the_ranks_of_an_mpi_run_merge_into_one_profile():
    run("mpicc", "-g", "-O1", TESTS / "programs/ranks.c", "-o", "solver")
    os.mkdir("ranks")
    done = run("mpirun", "-n", "4", "sh", "-c", '"$0" run -q -o ranks/$(hostname).$$.aprof -- ./solver', APROF)
    assert done.stdout == "30000\n"
    ranks = list(Path("ranks").iterdir())
    assert len(ranks) == 4
    aprof("merge", "-o", "solver.aprof", "ranks")
    assert tuples("solver.aprof", "share") == [(1000, 1), (2000, 2), (3000, 3), (4000, 4)]
    assert aprof_json("report", "solver.aprof")["total_cost"] == sum(
        aprof_json("report", rank)["total_cost"] for rank in ranks)


def test_with_contexts_every_call_is_in_one_as_the_originals_viewer_needs():
    for name, option in ("plain", "no"), ("contexts", "yes"):
        aprof("run", "-q", "-o", name, f"--collect-cct={option}", "--", "true" if name == "plain" else "false", status=None)
    lines = [line.split() for line in merged("plain", "contexts").splitlines()]
    assert not [line for line in lines if line[0] == "p"]
    assert {line[-1] for line in lines if line[0] == "r"} == {line[1] for line in lines if line[0] == "x"}
    aprof("merge", "-o", "both", "contexts", "plain")
    assert merged("both", "plain") == merged("plain", "plain", "contexts")
    assert aprof_json("report", "both")["total_cost"] == sum(aprof_json("report", name)["total_cost"] for name in ("plain", "contexts"))
