#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-or-later
"""Makes one input of the survey. The same arguments always give the same bytes.

`bug` and `control` call the function NAME of SET/inputs.py, and write its files in the current
folder. `ordinary` calls the function NAME of a module in ordinary/, or of SET/formats.py, and
prints what it returns.
"""
import argparse
import importlib
import sys
from pathlib import Path

from ordinary.dice import Dice

HERE = Path(__file__).resolve().parent


def as_bytes(content: str | bytes) -> bytes:
    return content.encode() if isinstance(content, str) else content


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1, help="varies the content of an ordinary input")
    parser.add_argument("set", metavar="SET")
    parser.add_argument("kind", choices=("bug", "control", "ordinary"))
    parser.add_argument("name", metavar="NAME")
    parser.add_argument("size", metavar="N", type=int)
    options = parser.parse_args()

    files = ([*HERE.glob("ordinary/*.py"), HERE / options.set / "formats.py"] if options.kind == "ordinary"
             else [HERE / options.set / "inputs.py"])
    modules = [importlib.import_module(f"{file.parent.name}.{file.stem}") for file in sorted(files) if file.exists()]
    make = next((getattr(module, options.name) for module in modules if hasattr(module, options.name)), None)
    if not make:
        parser.error(f"the set {options.set} has no {options.kind} input called {options.name}")
    if options.kind == "ordinary":
        sys.stdout.buffer.write(as_bytes(make(options.size, Dice(options.seed))))
    else:
        for name, content in make(options.size, options.kind == "control").items():
            Path(name).write_bytes(as_bytes(content))


if __name__ == "__main__":
    main()
