# SPDX-License-Identifier: GPL-2.0-or-later
"""aprof sweep --shrink: the pieces that it makes of one file, and what it says of them."""
import csv
import io
import json
import os
from pathlib import Path
from xml.etree import ElementTree

import pytest
from support import aprof, aprof_json


@pytest.fixture
def shrink(parser):
    """Gives what was said of a file, and its pieces from the smallest up."""
    def pieces_of(name, content):
        Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
        said = aprof("sweep", "--shrink", name, "--out-dir=out", "--", parser, "none", "{file}").stderr
        kept = [path for path in Path("out").iterdir() if path.suffix != ".aprof"]
        assert all(path.name == f"{Path(name).stem}.{path.stat().st_size}{Path(name).suffix}" for path in kept)
        return said, sorted((path.read_bytes() for path in kept), key=len)
    return pieces_of


def is_halved(pieces, whole):
    """Each has about twice the records of the one before, all of which it keeps, in their order."""
    return len(pieces) == 5 and all(
        abs(len(piece) - len(whole) / 2 ** (5 - i)) <= 1 and piece == [record for record in larger if record in piece]
        for i, (piece, larger) in enumerate(zip(pieces, [*pieces[1:], whole])))


@pytest.mark.parametrize("options", [["--", "{parser}", "intern", "{file}"], ["--stdin={file}", "--", "{parser}", "intern"]])
def test_one_file_is_enough_to_name_the_line(parser, options):
    Path("words").write_text("".join(f"word{i}\n" for i in range(1600)))
    report = aprof_json("sweep", "--shrink=words", *(word.replace("{parser}", parser) for word in options))
    assert [(f["caller"], f["callee"], f["growth"]) for f in report["findings"]] == [("intern", "is_known", ["n^2"])]
    assert len(report["runs"]) == 6 and report["runs"][-1]["workload"] == Path("words").stat().st_size


def test_sort_has_no_finding():
    Path("a.csv").write_text("key,value\n" + "".join(f"{i * 7919 % 10007},{i}\n" for i in range(8000)))
    assert aprof_json("sweep", "--shrink=a.csv", "--", "sort", "{file}")["findings"] == []


def test_lines_are_kept_from_all_over_the_file(shrink):
    whole = [f"line {i}" for i in range(64)]
    said, pieces = shrink("a.log", "\n".join(whole))
    assert said == "aprof: thinning a.log as text, by halves down to 1/32: 64 lines\n"
    assert is_halved([piece.decode().splitlines() for piece in pieces], whole)
    assert {int(line.split()[1]) // 16 for line in pieces[2].splitlines()} == {0, 1, 2, 3}


@pytest.mark.parametrize("name, start, separator, ending", [
    ("a.csv", "", ",", "\n"), ("A.CSV", "\ufeff", ";", "\r\n"), ("table", "", "\t", "\r\n\r\n")])
def test_a_table_keeps_its_header_and_its_quoted_newlines(shrink, name, start, separator, ending):
    whole = [[str(i), f'one\n"two"{separator} {i}'] for i in range(64)]
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator=ending).writerows([["id", "note"], *whole])
    said, pieces = shrink(name, start + text.getvalue())
    assert said.endswith("as CSV, by halves down to 1/32: 64 rows\n")
    assert all(piece.startswith(f"{start}id{separator}note{ending[:2]}".encode()) for piece in pieces)
    tables = [list(filter(None, csv.reader(io.StringIO(piece.decode(), newline=""), delimiter=separator))) for piece in pieces]
    assert is_halved([table[1:] for table in tables], whole)


def test_json_is_thinned_at_any_depth_and_its_records_keep_their_fields(shrink):
    rows, index = [{name: i for name in "abcdefghij"} for i in range(64)], {f"key{i}": [i] for i in range(64)}
    said, pieces = shrink("a.json", '{"price": 1.10, "data": [' + json.dumps({"rows": rows, "index": index}, indent=1) + "]}")
    assert said.endswith("as JSON, by halves down to 1/32: 64 values at .data[].rows, 64 values at .data[].index\n")
    assert all(piece.startswith(b'{"price": 1.10, ') for piece in pieces)
    data = [json.loads(piece)["data"][0] for piece in pieces]
    assert is_halved([each["rows"] for each in data], rows)
    assert is_halved([list(each["index"].items()) for each in data], list(index.items()))


@pytest.mark.parametrize("fields", [12, 64])
def test_records_keep_their_fields_even_if_those_are_more(shrink, fields):
    whole = [{f"f{k}": i for k in range(fields)} for i in range(8)]
    said, pieces = shrink("a.json", json.dumps(whole))
    assert said.endswith("1/8: 8 values\n") and all(record in whole for record in json.loads(pieces[0]))


def test_a_short_list_is_thinned_before_the_settings_around_it(shrink):
    settings = {name: 1 for name in "abcdefghij"}
    assert shrink("a.json", json.dumps({**settings, "list": ["a text"] * 60}))[0].endswith(": 60 values at .list\n")


def test_an_earlier_sweep_in_the_folder_hides_no_finding(parser):
    Path("words").write_text("".join(f"word{i}\n" for i in range(1500)))
    aprof("sweep", "--shrink=words", "--out-dir=out", "--", parser, "none", "{file}")
    Path("words").write_text("".join(f"name {i}\n" for i in range(1600)))
    assert "is of an earlier sweep, and is now" in aprof(
        "sweep", "--shrink=words", "--out-dir=out", "--", parser, "intern", "{file}").stderr
    assert len(list(Path("out").glob("*.aprof"))) == 6
    aprof("check", "out", status=1)
    said = aprof("sweep", "--inputs=words,out/" + next(Path("out").glob("words.*")).name, "--out-dir=out",
                 "--", parser, "intern", "{file}").stderr
    assert "is of an earlier sweep, and will be read with this one" in said
    assert len(list(Path("out").glob("*.aprof"))) >= 6


def test_only_one_level_of_a_matrix_is_thinned(shrink):
    whole = [[i] * 70 for i in range(80)]
    assert is_halved([json.loads(piece) for piece in shrink("matrix", json.dumps(whole))[1]], whole)


def test_json_may_have_a_value_on_each_line(shrink):
    whole = [{"id": i} for i in range(64)]
    pieces = shrink("a.jsonl", "".join(json.dumps(value) + "\n" for value in whole))[1]
    assert is_halved([list(map(json.loads, piece.splitlines())) for piece in pieces], whole)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "windows-1252"])
def test_xml_loses_only_repeated_siblings(shrink, encoding):
    items = "".join(f'<a n="{i}"/><b n="{i}"><![CDATA[</b>é]]><c/></b>' for i in range(64))
    said, pieces = shrink("a.xml", f'<?xml version="1.0" encoding="{encoding}"?><r><l>{items}<last/></l></r>'.encode(encoding))
    assert said.endswith("as XML, by halves down to 1/32: 64 elements at /r/l/a, 64 elements at /r/l/b\n")
    roots = list(map(ElementTree.fromstring, pieces))
    for name in "ab":
        assert is_halved([[int(each.get("n")) for each in root.iter(name)] for root in roots], list(range(64)))
    assert all(root.find("l/last") is not None and root.find("l/b").text == "</b>é" for root in roots)


def test_records_that_need_the_earlier_ones_are_kept_from_the_start(parser):
    Path("a").write_text("".join(f"{i}\n" for i in range(64)))
    done = aprof("sweep", "--shrink=a", "--format=json", "--", parser, "gapless", "{file}")
    assert "so now the first ones are kept: it exited with status 1: line 1 is missing" in done.stderr
    assert len(json.loads(done.stdout)["runs"]) == 6


@pytest.mark.parametrize("command, status, message", [
    ("{parser} complete {file}", 0, "refuses the pieces of a, so give it smaller files of your own with --inputs: "
                                    "it exited with status 1: it has no end"),
    ("{parser} refuse {file}", 2, "refuses a itself, and every piece of it: it exited with status 1: I like none of it. "
                                  "It gets a copy in a temporary folder"),
    ("true {file}", 2, "true ignores its input: it never read the file"),
    ("head -c1 {file}", 0, "head does no more work on the whole of a than on a piece"),
])
def test_a_program_that_will_not_play_along_is_named(parser, command, status, message):
    Path("a").write_text(("line" * 1000 + "\n") * 7 + "end\n")
    words = command.replace("{parser}", parser).split()
    assert message in aprof("sweep", "--shrink=a", "--", *words, status=status).stderr


@pytest.mark.parametrize("name, content, message", [
    ("a", b"", "a is empty"),
    ("a", b"\xef\xbb\xbf \r\n", "a is empty"),
    ("a.png", b"\x89PNG\n\0" * 20, "it is binary"),
    ("a", b"line\n" * 7, "read as text, it has no 8 lines side by side"),
    ("a.json", b'[1,\n2,\n}', "a.json:3: it is not JSON"),
    ("a.xml", b"<a>\n</b>", "a.xml:2: it is not XML: mismatched tag"),
    ("a.csv", b'a,b\n1,2\n3,"4\n5,6\n', "a.csv:3: this row of CSV opens a quote that is never closed"),
])
def test_a_file_that_cannot_be_thinned_gets_one_line(name, content, message):
    Path(name).write_bytes(content)
    complaint = aprof("sweep", "--shrink", name, "--", "cat", "{file}", status=2).stderr
    assert message in complaint and complaint.count("\n") == 1


def test_a_file_past_the_limit_is_refused_unread():
    Path("a").touch()
    os.truncate("a", (1 << 30) + 1)
    assert "larger than the limit of 1024 MiB" in aprof("sweep", "--shrink=a", "--", "cat", "{file}", status=2).stderr
