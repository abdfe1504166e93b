# SPDX-License-Identifier: GPL-2.0-or-later
"""The input files of each known bug: n items that show it, or with `control` n that do not.

Where the bug would otherwise be nearly the whole run, a fixed amount of ordinary content goes with it.
"""
import json
import struct

from ordinary.dice import lines

Files = dict[str, str | bytes]


def split(n: int, control: bool, ballast: int) -> tuple[int, int]:
    """How many items are ordinary, and how many show the bug."""
    return (ballast + n, 0) if control else (ballast, n)


def scattered(i: int) -> int:
    """Distinct numbers in no order."""
    return i * 48271 % 999983


def cmark_table(n: int, control: bool) -> Files:
    """Ten rows of n columns; the control cuts them into tables of eight columns."""
    def table(width: int) -> str:
        head, *body = ("| " + " | ".join(f"r{row} c{column}" for column in range(width)) + " |" for row in range(10))
        return lines([head, "|---" * width + "|", *body, ""])

    return {"input": table(8) * (n // 8) if control else table(n)}


def cmark_brackets(n: int, control: bool) -> Files:
    """A paragraph of n links, each after an image's bracket, which only the control closes."""
    return {"input": lines(f"![plate {i}{'](p)' if control else ''} [origin](o{i}.html) and" for i in range(n))}


def jq_modify(n: int, control: bool) -> Files:
    """An array of n numbers; the control has many arrays of ten."""
    width = 10 if control else n
    return {"input": lines(json.dumps([*range(width)]) for _ in range(n // width))}


def pkgconf_diamond(n: int, control: bool) -> Files:
    """n layers of two packages that need both of the next layer, or in the control one."""
    needs = {"top": "a1 b1"}
    for layer in range(1, n + 1):
        for side in "ab":
            below = [f"{other}{layer + 1}" for other in (side if control else "ab")]
            needs[f"{side}{layer}"] = " ".join(below) if layer < n else ""
    notice = "# One line of a long notice, which the parser reads and drops.\n" * 2000
    return {f"{name}.pc": (notice if name == "top" else "") + lines(
        [f"Name: {name}", "Version: 1", "Description: a layer", f"Requires: {needed}", f"Libs: -l{name}"])
        for name, needed in needs.items()}


def libconfig_group(n: int, control: bool) -> Files:
    """A group of n settings, after many groups of five."""
    def group(numbers: range) -> str:
        return lines(["{", *(f"  port{i} = {i};" for i in numbers), "}"])

    narrow, wide = split(n, control, 10000)
    groups = ",".join(group(range(first, first + 5)) for first in range(0, narrow, 5))
    return {"input": f"narrow = ({groups});\nwide = {group(range(wide))};\n"}


def nlohmann_callback(n: int, control: bool) -> Files:
    """An object of n objects, half of them to be dropped; the control has them in tens."""
    def members(numbers: range) -> dict[str, object]:
        return {f"key{i:06}": {("keep", "drop")[i % 2]: i, "name": f"item {i}"} for i in numbers}

    value = [[members(range(first, first + 10))] for first in range(0, n, 10)] if control else members(range(n))
    return {"input": json.dumps(value, separators=(",", ":"))}


def yamlcpp_merge(n: int, control: bool) -> Files:
    """n words to wrap as nodes, after many to wrap as strings."""
    strings, nodes = split(n, control, 8000)
    return {"input": lines([*(f"string item{i}" for i in range(strings)), *(f"node item{i}" for i in range(nodes))])}


def ninja_clean(n: int, control: bool) -> Files:
    """n edges with one dyndep file, after many with none."""
    plain, dynamic = split(n, control, 10000)
    return {"input": lines(["rule compile", "  command = true",
                            *(f"build obj/plain{i}.o: compile src/plain{i}.c" for i in range(plain)),
                            *(f"build obj/mod{i}.o: compile src/mod{i}.f90 || modules.dd\n  dyndep = modules.dd"
                              for i in range(dynamic))]),
            "modules.dd": lines(["ninja_dyndep_version = 1", *(f"build obj/mod{i}.o: dyndep" for i in range(dynamic))])}


def xml2_xinclude(n: int, control: bool) -> Files:
    """A book that includes n bytes of text; the control has them in place."""
    listing = ("one line of the program that the book prints\n" * (n // 45 + 1))[:n]
    return {"listing.txt": "" if control else listing,
            "input": lines(['<book xmlns:xi="http://www.w3.org/2001/XInclude">',
                            *(f'<para n="{i}">A few usual words.</para>' for i in range(3000)),
                            f'<code>{listing if control else ""}<xi:include parse="text" href="listing.txt"/></code>',
                            "</book>"])}


def catch2_sections(n: int, control: bool) -> Files:
    """n checks, each in its own section; the control has no sections."""
    return {"input": f"{n} {'together' if control else 'apart'}\n"}


def lua51_hash(n: int, control: bool) -> Files:
    """Counts a log's distinct lines. n have 320 bytes, and differ only between those that are hashed."""
    varied, alike = split(n, control, 4000)
    padding = "all sensors answered in time; " * 20
    # Of 320 bytes the hash reads those at 10, 21, 32 and so on, so it misses 33 to 42.
    log = [*((f"{scattered(i)} " * 12 + padding)[:160 + i % 320] for i in range(varied)),
           *(f"{'weather station north, reading':<35}{i:05} {padding}"[:320] for i in range(alike))]
    return {"log": lines(log),
            "input": lines(["local known, distinct = {}, 0", 'for entry in io.lines("log") do',
                            "  distinct = distinct + (known[entry] and 0 or 1)", "  known[entry] = true", "end",
                            "print(distinct)"])}


def tiff_pages(n: int, control: bool) -> Files:
    """n grey pages of 64 by 32; the control joins each hundred into one page."""
    width, long_type = 64, 4
    step = 100 if control else 1
    file = bytearray(struct.pack("<2sH", b"II", 42))
    for first in range(0, n, step):
        height = 32 * min(step, n - first)
        pixels = bytes(range(width)) * height
        start = len(file) + 4
        # Width, height, bits, no compression, black is zero, and the one strip's place, rows and bytes.
        tags = [(256, width), (257, height), (258, 8), (259, 1), (262, 1), (273, start), (278, height),
                (279, len(pixels))]
        file += struct.pack("<I", start + len(pixels)) + pixels + struct.pack("<H", len(tags))
        for tag, value in tags:
            file += struct.pack("<HHII", tag, long_type, 1, value)
    return {"input": bytes(file + bytes(4))}


def bash_array(n: int, control: bool) -> Files:
    """Pairs each of n items with its mirror image, or in the control with its neighbour."""
    partner = "k + 1" if control else f"{n - 1} - k"
    return {"input": lines([f"values=({{1..{n}}})", f"for ((k = 0; k < {n // 2}; k++)); do",
                            f"  ((total += values[k] + values[{partner}]))", "done", 'echo "$total"'])}


def roxmltree_scopes(n: int, control: bool) -> Files:
    """n nested elements that declare a prefix each; in the control they are siblings."""
    rows = lines(f'<row id="{i}"><name>item {i}</name></row>' for i in range(4000))
    starts = [f'<scope xmlns:n{i}="urn:example:scope{i}">' for i in range(n)]
    scopes = "".join(start + "</scope>" for start in starts) if control else "".join(starts) + "</scope>" * n
    return {"input": f"<root>{rows}{scopes}</root>\n"}


def hiredis_front(n: int, control: bool) -> Files:
    """n commands that are each a reply, after many in one array."""
    def command(i: int) -> str:
        words = ("SET", f"user:{i:07}", "twelve bytes" * 12)
        return "*3\r\n" + "".join(f"${len(word)}\r\n{word}\r\n" for word in words)

    together, apart = split(n, control, 10000)
    return {"input": f"*{together}\r\n" + "".join(map(command, range(together + apart)))}


def openssl_store(n: int, control: bool) -> Files:
    """A line of names for each store: one of n, after many of five."""
    def store(numbers: range) -> str:
        return " ".join(f"authority-{scattered(i):06}.test" for i in numbers)

    few, many = split(n, control, 1500)
    return {"input": lines([*(store(range(first, first + 5)) for first in range(0, few, 5)), store(range(many))])}
