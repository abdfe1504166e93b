# SPDX-License-Identifier: GPL-2.0-or-later
"""Profiles written by hand, so that a test of the command knows every number in them."""
from pathlib import Path


def escaped(text):
    return "".join(f"\\x{ord(c):02x}" if c in '"\\' or ord(c) < 32 else c for c in text)


def write_profile(path, routines, header=(), records=()):
    """`routines` maps a name, or a name and an object, to {size: cost}: one call of each size, with
    no callees. They get the ids 0, 1, ... for `records` to use."""
    lines = ["v 7", "m instructions", "i rms", "t 4", "a ./prog", "f ./prog", *header]
    for number, (key, costs) in enumerate(routines.items()):
        name, obj = key if isinstance(key, tuple) else (key, "prog")
        lines += [f'r "{escaped(name)}" "{obj}" {number}', f"o {number} {16 * number} -1 program"]
        for size, cost in costs.items():
            c = round(cost)
            lines.append(f"p {number} {size} {c} {c} {c} {c * c} 1 {c} {c} {c} {c} {c * c}")
    Path(path).write_text("\n".join([*lines, *records, "z end\n"]), errors="surrogateescape")
    return path


def curve(cost, sizes=tuple(round(10 * 1.3**step) for step in range(20))):
    return {size: cost(size) for size in sizes}


BETWEEN_TWO_CLASSES = curve(lambda n: 10 * n**1.32 * (1.03 if n % 80 == 20 else 0.97), range(100, 400, 40))


def write_sweep(folder, routines, workloads=(100, 200, 400, 800, 1600)):
    """`routines` maps a name to its cost as a function of the workload; each is called once."""
    Path(folder).mkdir()
    for n in workloads:
        write_profile(f"{folder}/{n}.aprof", {name: {1: cost(n)} for name, cost in routines.items()},
                      header=[f"w {n}"])
    return folder
