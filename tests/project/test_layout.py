# SPDX-License-Identifier: GPL-2.0-or-later
"""The source keeps to docs/architecture.md: who may use whom, no circles, and small folders."""
import graphlib
import re
from collections import Counter
from pathlib import PurePosixPath

import pytest
from support import SOURCE

CODE = SOURCE / "aprof"
PAGE = (SOURCE / "docs/architecture.md").read_text()
FILES = {str(path.relative_to(CODE)): path.read_text() for path in CODE.rglob("*.[ch]")
         if path.relative_to(CODE).parts[0] not in ("tests", "aprof.h")}
MOST_FILES = 24


def folder_of(name):
    """A processor's folder counts as a part of tool/arch, and base/arch as one of base."""
    return re.sub(r"^(tool/arch|base)/.*", r"\1", str(PurePosixPath(name).parent))


def includes(files):
    return [(name, header) for name, text in files.items()
            for header in re.findall(r'^#include "(.+/.+)"', text, re.M)]


def table():
    """{folder: the folders that its row names}"""
    rows = re.findall(r"^\| `([a-z/]+)/` \|.*\| ([^|]*) \|$", PAGE, re.M)
    return {folder: set(re.findall(r"`([a-z/]+)`", uses)) for folder, uses in rows}


def forbidden(files):
    named, allowed = table(), {}
    for folder in graphlib.TopologicalSorter(named).static_order():
        allowed[folder] = {folder}.union(*(allowed[used] for used in named[folder]))
    return [(name, header) for name, header in includes(files) if folder_of(header) not in allowed[folder_of(name)]]


def circle(files):
    """A module is NAME.c together with NAME.h."""
    uses = graphlib.TopologicalSorter()
    for name, header in includes(files):
        if name[:-2] != header[:-2]:
            uses.add(name[:-2], header[:-2])
    try:
        uses.prepare()
    except graphlib.CycleError as error:
        return set(error.args[1])
    return set()


def with_include(name, header):
    return {**FILES, name: f'#include "{header}"\n' + FILES[name]}


def test_the_table_has_a_row_for_each_folder_and_no_other():
    assert set(table()) == set(map(folder_of, FILES))


def test_each_folder_uses_only_what_the_table_allows():
    assert forbidden(FILES) == []


@pytest.mark.parametrize("breach", [("profile/profile.h", "engine/state.h"), ("tool/code/map.c", "tool/control/calls.h"),
                                    ("analysis/growth/fit.c", "render/formats/text.h")])
def test_an_include_against_the_table_is_caught(breach):
    assert forbidden(with_include(*breach)) == [breach]


def test_no_modules_include_each_other_in_a_circle():
    assert circle(FILES) == set()


def test_a_circle_is_caught():
    assert circle(with_include("engine/shadow.c", "engine/clock.h")) == {"engine/shadow", "engine/clock"}


def test_the_code_that_links_into_the_tool_uses_no_c_library():
    used = {header for name, text in FILES.items()
            if folder_of(name) in ("base", "totals", "engine", "profile") and name != "base/host_libc.c"
            for header in re.findall(r"^#include <(.+)>", text, re.M)}
    assert used == {"stdbool.h", "stddef.h", "stdint.h", "emmintrin.h"}  # all are the compiler's own


def test_only_the_folders_named_arch_know_a_processor():
    """A name for the linker is no assembly. Old profiles, which name no processor, are from amd64."""
    signs = r'(?i:a(?:md|rm)64|aarch64|x86)|VG[AP]_|__SSE|__ARM|guest_[RX][A-Z\d]|__asm__(?!\("__(?:wrap|real)_)'
    assert {(name, sign) for name, text in FILES.items() if "/arch/" not in name
            for sign in re.findall(signs, text)} == {("profile/profile.c", "amd64")}


def test_no_folder_holds_too_many_files():
    counts = Counter(str(PurePosixPath(name).parent) for name in FILES)
    assert {folder: count for folder, count in counts.items() if count > MOST_FILES} == {}


def test_every_path_on_the_architecture_page_exists():
    paths = re.findall(r"`((?:[\w.-]+/)+[\w.-]*)`", PAGE)
    assert len(paths) > 50
    assert [path for path in paths if not re.search("[A-Z]{4}", path)
            and not (CODE / path).exists() and not (SOURCE / path).exists()] == []


def test_each_source_file_names_its_licence():
    endings = {".c", ".h", ".cpp", ".rs", ".py", ".js", ".css", ".html", ".gp", ".sh", ".am"}
    sources = [path for folder in ("aprof", "tests", "examples", "build-aux") for path in (SOURCE / folder).rglob("*")
               if path.suffix in endings and "vendor" not in path.parts]
    assert len(sources) > len(FILES)
    assert [path for path in sources if "SPDX-License-Identifier: " not in path.read_text()[:400]] == []
