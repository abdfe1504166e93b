# SPDX-License-Identifier: GPL-2.0-or-later
"""aprof plot and the installed gnuplot scripts. The plotted numbers come from gnuplot's own table of
what it draws, and from the positions of the marks in an SVG."""
import os
import re
import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest

from support.charted import KINDS, ODD_NAMES, SIZES, SQUARES, expected_series, once, write_calls, write_sweep
from support import PREFIX, TESTS, aprof, aprof_json, build, first_in_path, run

SCRIPTS = PREFIX / "share/aprof/gnuplot"
SVG = "{http://www.w3.org/2000/svg}"


def plotted(kind, *arguments):
    """Runs an installed script as a user would. Returns each curve's rows; all are within the axes."""
    done = run("gnuplot", "-e", "set table 'table'; set format '%.10g'", "-c", SCRIPTS / f"{kind}.gp", *arguments)
    assert done.stderr == ""
    curves = [[line.split() for line in block.splitlines()[1:] if line.strip() and line[0] != "#"]
              for block in Path("table").read_text().split("# Curve ")[1:]]
    assert {row[-1] for curve in curves for row in curve} == {"i"}
    return [[[float(field) for field in row[:-1]] for row in curve] for curve in curves if curve]


def svg(*arguments):
    done = aprof("plot", "--format=svg", *arguments)
    assert done.stderr == ""
    return ElementTree.fromstring(done.stdout)


def words(picture):
    return ["".join(text.itertext()).strip() for text in picture.iter(f"{SVG}text")]


def marks(picture, number=1):
    """The positions of one series' marks, without the one in the key."""
    group = picture.find(f".//{SVG}g[@id='gnuplot_plot_{number}']")
    found = [re.match(r"translate\((.*),(.*?)\)", use.get("transform")) for use in group.iter(f"{SVG}use")]
    return [(float(at[1]), float(at[2])) for at in found][:len(found) - bool(words(group))]


def scaled(values):
    return [(value - values[0]) / (values[-1] - values[0]) for value in values]


@pytest.mark.parametrize("version", [6, 7])
@pytest.mark.parametrize("kind", KINDS)
def test_each_script_plots_its_figures(kind, version):
    curves = plotted(kind, write_calls("a.aprof", {"f": SQUARES}, version), "f")
    expected = expected_series(kind)
    on_sizes = [[y for _, y in curve] for curve in curves if [x for x, _ in curve] == SIZES]
    assert on_sizes[-len(expected):] == [pytest.approx(series) for series in expected]


@pytest.mark.parametrize("name", ["v6-rms", "v6-drms", "v6-contexts", "v7-drms"])
def test_every_kind_draws_from_a_real_profile(name):
    profile = TESTS / "data" / f"{name}.aprof"
    routine = max(aprof_json("report", profile)["routines"], key=lambda row: row["sizes"])
    for kind in KINDS:
        shown = len(marks(svg("-r", routine["name"], "--kind", kind, profile), 2 if kind == "frequency" else 1))
        assert shown == routine["sizes"] or kind == "ratio" and shown == routine["sizes"] - 1


def test_the_fitted_curve_follows_its_formula_over_the_measured_sizes_only():
    profile = write_calls("a.aprof", {"f": SQUARES})
    curve = max(plotted("cost", profile, "f"), key=len)
    assert (curve[0][0], curve[-1][0]) == (10, 1280)
    assert [y for _, y in curve] == pytest.approx([3 * x * x for x, _ in curve])
    assert {"fit: 3 n^2", "input size n (4-byte cells read)", "cost of a call (instructions)"} <= set(
        words(svg("-r", "f", profile)))


def test_marks_stand_where_their_values_are_on_linear_and_log_axes():
    profile = write_calls("a.aprof", {"f": SQUARES})
    across, up = zip(*marks(svg("-r", "f", profile)))
    assert scaled(across) == pytest.approx(scaled(SIZES), abs=0.001)
    assert scaled(up) == pytest.approx(scaled([n * n for n in SIZES]), abs=0.001)
    for positions in zip(*marks(svg("-r", "f", "--log=xy", profile))):
        assert scaled(positions) == pytest.approx(scaled(range(len(SIZES))), abs=0.001)


def test_a_script_takes_the_options_of_aprof_points():
    old, new = write_calls("old", {"f": once(lambda n: n * n)}), write_calls("new", {"f": SQUARES})
    assert plotted("ratio", new, "f", "--self", "--bound=n", f"--baseline={old}") == [
        [[n, n] for n in SIZES], [[n, 3] for n in SIZES]]


def test_a_glob_overlays_its_routines_and_says_which_has_no_fit():
    picture = svg("-r", "f*", write_calls("a", {"f1": SQUARES, "f2": once(lambda n: 5, [7]), "g": SQUARES}))
    assert [len(marks(picture, number)) for number in (1, 2)] == [len(SIZES), 1]
    assert "f1: fit: 3 n^2" in words(picture)
    assert any(text.startswith("f2: no fit: ") for text in words(picture))


def test_a_sweep_is_plotted_against_the_workload():
    assert [[n, 1000 * n * n] for n in SIZES] in plotted("workload", write_sweep(), "f")
    assert "workload n" in words(svg("sweep"))


def test_a_finding_is_drawn_from_its_evidence():
    aprof("run", "-o", "a.aprof", "--", build("distinct.c", "-O1"))
    assert {words(svg(f"--finding={number}", "a.aprof"))[-1] for number in (1, 2)} == {
        "(called by collect at distinct.c:17)", "sort_downwards: length of the inner loop"}
    assert any(text.startswith("distinct.c:") and "quadratic" in text for text in words(svg("a.aprof")))
    cost = {row["name"]: row["cost"] for row in aprof_json("report", "a.aprof")["routines"]}["contains"]
    for kind, routine, area in ("timeline", "contains", cost), ("loops", "sort_downwards", 1024 * 1023 / 2):
        (bars,) = plotted(kind, "a.aprof", routine)
        assert sum(y * (right - left) for _, y, left, right, _, _ in bars) == pytest.approx(area, rel=0.005)


def test_thinning_keeps_peaks_and_lone_points_and_says_so():
    profile = write_calls("a", {"f": once(lambda n: 10**6 if n == 7777 else n, [*range(1, 9998), 20000, 30000, 40000])})
    curve = plotted("total", profile, "f")[0]
    assert len(curve) <= 6000 and [7777, 10**6] in curve and [x for x, _ in curve[:3] + curve[-3:]] == [
        1, 2, 3, 20000, 30000, 40000]
    assert f"({len(curve):,} of 10,000 points, peaks kept)" in words(svg("-r", "f", "--kind=total", profile))


@pytest.mark.parametrize("size", [0, 1, 2**60])
def test_a_single_call_draws_in_every_kind(size):
    profile = write_calls("a", {"f": once(lambda n: 5, [size])}, metric="rms")
    for kind in KINDS:
        bound = ["--bound=1"] * (kind == "ratio")
        assert len(marks(svg("-r", "f", "--kind", kind, *bound, profile), 2 if kind == "frequency" else 1)) == 1


@pytest.mark.parametrize("name, start", [("a.svg", b"<?xml"), ("b.PNG", b"\x89PNG"), ("|c.pdf", b"%PDF")])
def test_the_extension_chooses_the_format(name, start):
    profile = write_calls("a.aprof", {"f": SQUARES})
    aprof("plot", "-r", "f", "-o", name, profile)
    run("gnuplot", "-c", SCRIPTS / "cost.gp", profile, "f", name + name)
    assert Path(name).read_bytes().startswith(start) and Path(name + name).read_bytes().startswith(start)


def test_the_users_locale_brings_no_warning():
    profile = write_calls("a.aprof", {"f": SQUARES}, 7)
    assert aprof("plot", "--routine=f", "-o", "a.svg", profile, env={**os.environ, "LC_ALL": "C"}).stderr == ""


def test_without_a_file_the_chart_is_text():
    text = aprof("plot", "-r", "f", "--kind=total", "--log=xy", write_calls("a", {"f": SQUARES})).stdout
    assert text.count("*") == len(SIZES) and "up: cost of all calls of a size (instructions), log scale" in text
    assert max(map(len, text.splitlines())) < 80 and text.endswith("\n")


@pytest.mark.parametrize("name", ODD_NAMES)
def test_names_and_paths_show_as_written_and_never_run(name):
    path = write_calls("-" + name.replace("/", ""), {name: SQUARES})
    run("gnuplot", "-c", SCRIPTS / "cost.gp", path, name, "own.svg")
    own, overlaid = ElementTree.parse("own.svg").getroot(), svg("-r", name, "--overlay", "--", path, path)
    assert any(text.startswith(name.replace("\n", "\\x0a")) for text in words(own))
    assert words(overlaid).count(path.replace("\n", "\\x0a") + ": fit: 3 n^2") == 2
    assert sorted(os.listdir()) == sorted([path, "own.svg"])


def test_a_moved_installation_draws_with_its_own_scripts():
    moved = Path("it's moved").resolve()
    for folder in "bin", "share/aprof":
        shutil.copytree(PREFIX / folder, moved / folder)
    script = moved / "share/aprof/gnuplot/range.gp"
    script.write_text(script.read_text().replace("least, mean and worst cost", "my heading"))
    profile = write_calls("a", {"f": SQUARES})
    assert "f: my heading" in run(moved / "bin/aprof", "plot", "-r", "f", "--kind=range", profile).stdout
    assert "f: my heading" in run("gnuplot", "-c", script, profile, "f").stdout


def test_a_copy_of_one_script_works_alone():
    Path("mine.gp").write_text((SCRIPTS / "cost.gp").read_text().replace('"worst cost"', '"my heading"'))
    profile = write_calls("a", {"f": SQUARES})
    assert "f: my heading" in aprof("plot", "-r", "f", "--script=mine.gp", profile).stdout
    path = first_in_path(PREFIX / "bin")
    assert "f: my heading" in run("gnuplot", "-c", "mine.gp", profile, "f", env=path).stdout


@pytest.mark.parametrize("arguments, message", [([], "Usage: gnuplot -c"), (["a", "missing"], "no routine matches")])
def test_a_script_fails_with_the_reason(arguments, message):
    write_calls("a", {"f": SQUARES})
    assert message in run("gnuplot", "-c", SCRIPTS / "cost.gp", *arguments, status=2).stderr


def test_without_gnuplot_it_says_what_to_install():
    done = aprof("plot", "-r", "f", write_calls("a", {"f": SQUARES}), env={"PATH": os.getcwd()}, status=2)
    assert "apt install gnuplot-nox" in done.stderr


@pytest.mark.parametrize("arguments, message", [
    (["--script=broken.gp"], "gnuplot drew no chart"),
    (["--script=missing.gp"], "cannot read"),
    (["--kind=variance", "--log=y"], "0 on a log axis"),
    (["-o", "chart.jpg"], ".svg, .png, .pdf"),
    (["-o", "missing/chart.svg"], "cannot write"),
    (["-o", "/dev/full"], "cannot write /dev/full"),
])
def test_a_failure_is_explained_and_leaves_the_old_picture(arguments, message):
    Path("broken.gp").write_text("set terminal svg\nplot x\nnonsense\n")
    Path("chart.svg").write_text("old")
    output = [] if "-o" in arguments else ["-o", "chart.svg"]
    done = aprof("plot", "-r", "f", *output, *arguments, write_calls("a", {"f": once(lambda n: n)}), status=2)
    assert message in done.stderr and Path("chart.svg").read_text() == "old"
    assert sorted(os.listdir()) == ["a", "broken.gp", "chart.svg"]
