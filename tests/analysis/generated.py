# SPDX-License-Identifier: GPL-2.0-or-later
"""Generates small C programs around one loop, which repeats one scan."""
from pathlib import Path

from support import aprof, aprof_json, build

# What the scan of round `i` goes over: its first item, and how many.
SHAPES = {
    "rising": ("0", "i"),
    "falling": ("i", "N - i"),
    "square": ("0", "N"),
    "searching": ("0", "random_below(i + 1)"),
}

TEMPLATE = """\
#define N {n}
static unsigned items[{room}], seed = 1;
static volatile unsigned sink;
static inline __attribute__((always_inline)) unsigned random_below(unsigned limit)
{{
    return (seed = seed * 1664525 + 1013904223) / 256 % limit;
}}
static {scan_is} unsigned scan(const unsigned *from, unsigned count)
{{
    unsigned sum = 0;
    for (unsigned k = 0; k < count; k++) sum = sum * 3 + from[k]; /* scan */
    return sum;
}}
static {loop_is} void loop(void)
{{
    for (unsigned round = 0; round < N * ({cheap} + 1); round++) {{
        unsigned i = round / ({cheap} + 1), is_cheap = round % ({cheap} + 1);
        unsigned count = is_cheap ? 1 + round % 3 : {count};
        (void)i;
        sink = scan(items + ({first}), count); /* call */
    }}
}}
int main(void)
{{
    for (unsigned i = 0; i < {room}; i++) items[i] = random_below(1000);
    for (unsigned i = 0; i < {other_work}; i++) sink = i;
    for (volatile unsigned again = 0; again < {repeats}; again++) loop();
}}
"""
APART, INLINED = "__attribute__((noipa))", "inline __attribute__((always_inline))"
SCAN_LINE, CALL_LINE = (f"loop.c:{TEMPLATE[:TEMPLATE.index(mark)].count(chr(10)) + 1}"
                        for mark in ("/* scan */", "/* call */"))


def profile_of(shape, n=None, *, repeats=1, cheap=0, inlined=(), other_work=0, room=None, name="p.aprof"):
    """`shape` is a name in SHAPES or such a pair. `cheap` short scans follow each real one."""
    n = n or (2000 if shape == "searching" else 900)  # scatter takes a longer climb to tell from chance
    first, count = SHAPES.get(shape, shape)
    Path("loop.c").write_text(TEMPLATE.format(
        n=n, first=first, count=count, repeats=repeats, cheap=cheap, other_work=other_work, room=room or n,
        scan_is=INLINED if "scan" in inlined else APART, loop_is=INLINED if "loop" in inlined else APART))
    aprof("run", "-q", "-o", name, "--", build(Path("loop.c").resolve()))
    return name


def verdict(*profiles):
    """The tier, the class and the scan's line of each finding and lead."""
    report = aprof_json("report", "--top=1", *profiles)
    return [(tier, *each["growth"], each["scan_location"]) for tier in ("findings", "leads") for each in report[tier]]
