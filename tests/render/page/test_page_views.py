# SPDX-License-Identifier: GPL-2.0-or-later
"""The page shows all that the report does: leads, paths, parts, measures, parameters, shapes and scripts."""
import re
import shutil
from pathlib import Path

from selenium.webdriver import Keys
from selenium.webdriver.support.select import Select

from support import TESTS, aprof, aprof_json, build
from support.charted import once, write_calls


def as_number(text):
    return int(text.replace(",", ""))


def test_a_lead_has_its_doubt_its_chart_and_the_sweep_that_settles_it(page, suite):
    aprof("run", "-o", "a", suite, "distinct=700", "sum=10000000")
    (lead,) = aprof_json("report", "a")["leads"]
    page.show("a")
    assert page.texts("#leads a") == lead["text"].splitlines()[:1] and "still a small part" in page.text("#leads")
    page.click("#leads a")
    assert page.texts("h1") == ["Lead 1 of 1"] and page.pixels_in_first_colour() > 20 and "aprof sweep --sizes" in page.text("main")


def test_each_step_of_the_way_leads_to_its_line_and_the_scan_is_shown_too(page, suite):
    aprof("run", "-o", "a", suite, "distinct=900")
    (finding,) = aprof_json("report", "a")["findings"]
    page.show("a")
    way = re.search(r"The way there: (.*)\.", finding["text"])[1]
    assert [step.replace(" at ", " (") + ")" for step in page.texts(".way li")] == way.split(" > ")
    assert page.text(".finding").count("The way there") == 1
    assert page.texts(".finding .label .place") == [finding["location"], finding["scan_location"]]
    assert "/* the loop */" in page.texts(".source [aria-current]")[0] and "/* the scan */" in page.texts(".source")[1]
    page.click(".way li:nth-child(2) .place")
    assert page.texts("h1") == ["act"] and "actions[i]" in page.text(".source [aria-current] .code")


def test_each_test_has_its_own_findings(page, suite):
    aprof("run", "-o", "a", "--per=test_*", suite, "distinct=900", "distinct=800", "pairs=700", "sum=100000")
    page.show("a")
    page.click("#tab-parts")
    shows = {row[0]: row[3] for row in page.rows("#table")}
    assert shows == {"test_distinct": "Finding 1", "test_distinct, call 2": "Finding 1", "test_pairs": "Finding 2"}
    page.go("#parts?q=pairs")
    page.click("#table a")
    (headline,) = page.texts(".finding h2")
    assert headline.endswith("of a call of test_pairs") and "instructions in a call of test_pairs." in page.text(".finding")
    page.go("#parts?q=call 2")
    page.click("#table a")
    assert "This cause shows here too" in page.text(".flag")


def test_every_view_follows_the_chosen_measure(page, usage):
    aprof("sweep", "--sizes=100,200,400,800", "--out-dir=runs", usage, "churn={n}")
    page.show("--baseline=runs", "runs", fragment="#routines")
    for measure in "peak", "syscalls", "allocated":
        Select(page.find("#measure")).select_by_value(measure)
        page.go(page.fragment + "&rows=999")
        report = aprof_json("report", f"--measure={measure}", "runs")
        assert f"{report['total_cost']:,} " in page.text("header")
        cost = page.texts("#table th").index("Cost")
        assert sorted(filter(None, (as_number(row[cost]) for row in page.rows("#table")))) == sorted(
            filter(None, (routine["cost"] for routine in report["routines"])))
        assert ("in the greatest of 4 runs" in page.text("header")) == (measure == "peak")
    page.click("#tab-lines")
    assert as_number(page.rows("#table")[0][2]) == aprof_json("report", "--measure=allocated", "--by=line", "runs")["rows"][0]["self_cost"]
    page.click("#table a.name")
    page.click("#chart-workload")
    assert page.numbers()[1] == [16 * n * (n + 1) // 2 for n in (100, 200, 400, 800)]
    page.click("#tab-flame")
    assert "churn" in page.text(".flame .grows")
    page.click("#tab-changes")
    assert "bytes allocated" in page.text(".card")


def test_a_finding_in_another_measure_leads_there_and_its_line_has_its_amount_once(page, usage):
    aprof("sweep", "--sizes=100,200,400,800", "--out-dir=runs", usage, "churn={n}")
    page.show("runs", fragment="#flame")
    assert "Those in other measures are listed under the graph" in page.text("main")
    page.click("main li a")
    assert "churn" in page.text(".flame .grows") and "but for the allocator" in page.text("footer")
    page.go("#finding/1")
    assert page.texts(".source [aria-current] td.number")[:1] == [f"{16 * 800 * 801 // 2:,}"] and "Callees" not in page.text(".source th")
    page.click(".finding .label a.place")
    assert "measure=allocated" in page.fragment


def test_two_parameters_have_their_formula_and_a_chart_along_each(page):
    Path("runs").mkdir()
    for n, m in [(n, m) for n in (100, 200, 400, 800) for m in (2, 4, 8, 16) if n == 800 or m == 16] + [(100, 2), (400, 8)]:
        path = Path(write_calls(f"runs/{n}-{m}.aprof", {"join": once(lambda _, cost=50 * n * m: cost, [1])}))
        path.write_text(path.read_text().replace("f prog\n", f'f prog\ny param "n" {n}\ny param "m" {m}\n'))
    page.show("runs")
    assert "The run grows as n·m." in page.text("#runs") and "At n = 400 and m = 8: 160,000" in page.texts("#runs li")
    assert page.texts(".across") == ["n, at m = 16", "m, at n = 800"] and page.rows("#table")[0][3] == "n·m"
    page.go("#routine/0?chart=workload")
    page.click("#along-1")
    assert page.numbers()[:2] == [[2, 4, 8, 16], [80000, 160000, 320000, 640000]] and "n stands for m" in page.text("figcaption")


def test_a_search_shows_each_cause_once_with_its_shape_and_its_command(page):
    def keep(number, name, shape, levels_off=0):
        Path(f"out/slow-{number}").mkdir(parents=True)
        for n in 100 * number, 200 * number, 400 * number, 800 * number:
            path = Path(write_calls(f"out/slow-{number}/{n}.aprof", {name: once(lambda _, cost=99 * n * n: cost, [1])}, workload=n))
            path.write_text(path.read_text().replace("f prog\n", f'f prog\ny shape "{shape}" "a.xml" "It is slow." "repeat {number}" {levels_off}\n'))

    keep(1, "nest", "<a> × n")
    keep(2, "nest", "<b> × n")
    keep(3, "intern", "x × n")
    keep(4, "window", "y × n", levels_off=1)
    page.show("out")
    assert [re.search(r"The shape is (.*) of a\.xml\. It is slow\.", text)[1] for text in page.texts(".finding .shape")] == ["<a> × n", "x × n"]
    assert page.texts(".finding code") == ["repeat 1", "repeat 3"] and "In window: perhaps" in page.text("#leads")
    assert page.numbers()[0] == [100, 200, 400, 800] and "summed over 16 profiles" in page.text("header")

    shutil.rmtree("out/slow-1")
    page.show("out")
    assert page.texts(".finding code") == ["repeat 2", "repeat 3"]
    write_calls("out/own.aprof", {"own": once(lambda n: n)})
    page.show("out", fragment="#routines")
    assert page.names() == ["own"]


def test_a_search_may_hold_a_profile_of_another_cost(page):
    Path("out/slow-1").mkdir(parents=True)
    page.show(Path(write_calls("out/slow-1/a.aprof", {"f": once(lambda n: n)}, version=6)).parents[1], fragment="#routines")
    assert page.names() == ["f"]


def test_a_script_has_its_own_lines_with_the_native_work_that_they_set_off(page):
    aprof("run", "--lang=python", "-o", "a", "--", "/usr/bin/python3", TESTS.parent / "examples/visitors.py")
    page.show("a")
    assert page.texts(".source [aria-current] .code")[0].strip() == "if name not in seen:" and "tracing" in page.text("footer")
    page.click("#tab-lines")
    costliest = aprof_json("report", "--by=line", "a")["rows"][0]
    place, _, cost, routine, code = page.rows("#table")[0]
    assert (place, as_number(cost), routine, code) == ("visitors.py:9", costliest["self_cost"], "first_visits", "if name not in seen:")
    page.click("#tab-flame")
    assert page.texts(".flame .grows") == ["first_visits", "list_contains"]


def test_the_flame_graph_has_the_exported_costs_and_marks_only_the_paths_that_grow(page, suite):
    aprof("run", "-o", "a", "--collect-cct=yes", suite, "distinct=900", "sum=300000")
    stacks = [line.rsplit(" ", 1) for line in aprof("export", "--format=folded", "a").stdout.splitlines()]
    total, loop = (sum(int(cost) for path, cost in stacks if name in path) for name in ("", ";test_distinct"))
    page.show("a", fragment="#flame")
    assert page.texts(".flame .grows") == ["test_distinct", "contains"] and page.texts(".flame .on-the-way")[-2:] == ["main", "act"]
    assert "test_sum" in page.texts(".flame button") and "estimated" not in page.text("main")
    assert abs(page.box(".flame .grows")["width"] - page.box(".flame")["width"] * loop / total) < 1

    page.focus(".flame .grows")
    assert page.text(".flame-facts").startswith(f"test_distinct: {loop:,} (")
    page.press(Keys.RIGHT)
    assert page.text(".flame-facts").startswith("test_sum: ")
    page.press(Keys.LEFT, Keys.DOWN, Keys.UP, Keys.ENTER)
    page.follow_own_link()
    assert page.box(".flame .grows")["width"] == page.box(".flame")["width"] and "test_sum" not in page.texts(".flame button")
    page.focus(".flame .grows")
    page.press(Keys.ESCAPE)
    assert "test_sum" in page.texts(".flame button")


def test_a_growing_path_shows_in_the_flame_graph_however_small_its_share(page, suite):
    aprof("run", "-o", "a", "--per=test_*", suite, "distinct=500", "sum=200000000")
    page.screen(height=400)
    page.show("a", fragment="#flame")
    assert page.box(".flame .grows")["width"] >= 3 and "estimated" in page.text("main")
    page.click("main li a")
    assert page.box(".flame .grows")["width"] == page.box(".flame")["width"]
    assert page.texts(":focus") == ["test_distinct"] and 0 < page.box(":focus")["top"] < 400


def test_both_costly_calls_of_a_loop_grow_in_the_flame_graph(page):
    aprof("run", "-o", "a", build("tokens.c"), "0", "2000", "twice")
    page.show("a", fragment="#flame")
    assert sorted(page.texts(".flame .grows")) == ["count_letters", "dispatch", "main"]


def test_an_estimated_path_stays_within_one_program(page, suite):
    aprof("run", "-o", "a", "sh", "-c", f"{suite} distinct=900; seq 200000 >/dev/null")
    page.show("a", fragment="#flame")
    assert page.texts(".flame .grows") == ["test_distinct", "contains"]
