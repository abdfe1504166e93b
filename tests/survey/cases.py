# SPDX-License-Identifier: GPL-2.0-or-later
"""Reads a set's data files. The members of the classes here are the keys of those files."""
import tomllib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

HERE = Path(__file__).resolve().parent
SETS = ("known", "fresh")
BUILD_PACKAGES = ("build-essential",)


@dataclass(kw_only=True)
class Program:
    """A program that the survey builds itself, to have its symbols and lines."""

    name: str
    build: str  # sh, in the source; compiles with $FLAGS or $RUSTC, and writes the program to $OUT
    source: str | None = None  # a Debian source package; without one the folder starts empty
    driver: Path | None = None  # drivers/NAME.EXT.in, which the build finds as driver.EXT
    packages: list[str] = field(default_factory=list)


@dataclass(kw_only=True)
class Case:
    name: str
    set: str
    command: str  # split as by sh; {n} is the size
    program: Program | None = None  # the command's first word: in every bug, and with built = true
    prepare: str = ""  # sh, in the run's folder, before each run; {n} is the size
    stdin: str | None = None
    packages: list[str] = field(default_factory=list)
    sweep: list[int] = field(default_factory=list)

    def all_packages(self) -> list[str]:
        return [*self.packages, *((*BUILD_PACKAGES, *self.program.packages) if self.program else ())]


@dataclass(kw_only=True)
class Bug(Case):
    """Its input comes from the function of its name in the set's inputs.py, before `prepare` runs."""

    report: str
    fix: str | None = None
    cause: str
    growth: str
    one_run: int  # a size at which the bug is 20 to 80% of the instructions
    early: list[int] = field(default_factory=list)  # a sweep that ends where it is about 2%
    routines: list[str]  # the accepted places: the loop that multiplies, or the scan that it repeats
    lines: list[str]  # the same, as FILE:FIRST-LAST or FILE:LINE
    also: list[str] = field(default_factory=list)  # routines with other growth that is truly there


@dataclass(kw_only=True)
class Workload(Case):
    """In `prepare`, `generate KIND N` prints an ordinary input: see make_input.py."""

    sizes: list[int]  # one run each
    predict_at: int | None = None  # the sweep's prediction for this size is set against a real run
    pair: bool = False  # two inputs of the last size must pass diff --fail-on-growth, both ways
    # "defect" has a real growth bug, which should be found. "inherent" grows by the nature of its
    # algorithm, so a finding is neither asked for nor false.
    label: Literal["healthy", "defect", "inherent"] = "healthy"


def read(set_name: str, file: str) -> dict[str, dict[str, Any]]:
    return tomllib.loads((HERE / set_name / file).read_text())


def program(set_name: str, name: str) -> Program:
    driver = next((HERE / set_name / "drivers").glob(f"{name}.*.in"), None)
    return Program(name=name, driver=driver, **read(set_name, "programs.toml")[name])


def bugs(set_name: str) -> list[Bug]:
    return [Bug(name=name, set=set_name, program=program(set_name, keys["command"].split()[0]), **keys)
            for name, keys in read(set_name, "bugs.toml").items()]


def workloads(set_name: str) -> list[Workload]:
    found = []
    for name, keys in read(set_name, "healthy.toml").items():
        built = program(set_name, keys["command"].split()[0]) if keys.pop("built", False) else None
        found.append(Workload(name=name, set=set_name, program=built, **keys))
    return found
