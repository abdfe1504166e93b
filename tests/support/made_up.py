# SPDX-License-Identifier: GPL-2.0-or-later
"""Writes made-up version 7 profiles, for tests that need exact figures or odd names."""
from dataclasses import dataclass, field
from pathlib import Path


@dataclass
class Routine:
    name: str
    self_cost: int = 0
    cost: int | None = None  # with callees; the self cost by default
    calls: int = 1  # each with that cost
    size: int = 1
    curve: dict[int, int] = field(default_factory=dict)  # a call's cost by size, instead of the above
    path: str = "/bin/prog"
    file: str | None = None
    lines: dict[tuple, int] = field(default_factory=dict)  # cost by (file, line[, inlined function])
    callees: dict[str, int] = field(default_factory=dict)  # cost by name
    thread_input: int = 0


def quoted(text: str) -> str:
    return '"' + "".join(f"\\x{ord(c):02x}" if c < " " or c in '"\\' else c for c in text) + '"'


def tuples_of(routine: Routine) -> list[tuple[int, int, int]]:
    """Size, cost and self cost."""
    if routine.curve:
        return [(size, cost, cost) for size, cost in routine.curve.items()]
    own = routine.self_cost or sum(routine.lines.values())
    return [(routine.size, routine.cost or own, own)]


def write(path: str, *routines: Routine, program: str = "prog", workload: int = 0,
          modified: int = 0, resolution: int = 4, unit: str = "instructions", processor: str | None = None) -> str:
    total = sum(own * r.calls for r in routines for _, _, own in tuples_of(r))
    records = ["v 7", f"k {total}", f"e {modified}", f"m {unit}", "i drms", f"t {resolution}",
               f"a {program}", f"f {program}", f"w {workload}", *([f"y cpu {quoted(processor)}"] if processor else [])]
    places: dict[tuple, int] = {}

    def place(file: str, line: int, function: str | None = None) -> int:
        if (file, line, function) not in places:
            inlined = f" {place(file, 1)} {quoted(function)}" if function else ""
            places[file, line, function] = len(places)
            records.extend([f"s {quoted(file)}", f"l {len(places) - 1} {line}{inlined}"])
        return places[file, line, function]

    for number, r in enumerate(routines):
        home = place(r.file, 1) if r.file else -1
        kind = "library" if ".so" in r.path else "program"
        records += [f"r {quoted(r.name)} {quoted(r.path)} {number}", f"o {number} {number} {home} {kind}"]
        for size, cost, own in tuples_of(r):
            n = r.calls
            records.append(f"p {number} {size} {cost} {cost} {n * cost} {n * cost**2} {n} {n * cost} "
                           f"{n * own} {own} {own} {n * own**2} 0 0 0 {r.thread_input} 0 {r.thread_input}")
        for where, cost in r.lines.items():
            records.append(f"n {number} {place(*where)} {cost} 0")
    numbers = {r.name: number for number, r in enumerate(routines)}
    records += [f"j {numbers[r.name]} {numbers[callee]} 0 -1 1 {cost} 1 1 0 0"
                for r in routines for callee, cost in r.callees.items()]
    Path(path).write_text("\n".join(records) + "\nz end\n", encoding="utf-8", errors="surrogateescape")
    return path
