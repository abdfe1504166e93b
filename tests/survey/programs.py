# SPDX-License-Identifier: GPL-2.0-or-later
"""Builds programs in the cache, one at a time: as bin/NAME, from src/NAME.

A program is built again when its recipe or its driver has changed.
"""
import fcntl
import hashlib
import shutil
import sys
from pathlib import Path

from cases import Program
from debian import Sources
from process import Failure, plain_environment, run

TOOLS = {"FLAGS": "-O2 -g -w", "CRATES": "/usr/share/cargo/registry",
         "RUSTC": "rustc -g -Copt-level=2 -Ccodegen-units=1 --edition=2018 --cap-lints=allow -L."}


def fingerprint(program: Program) -> str:
    driver = program.driver.read_text() if program.driver else ""
    return hashlib.sha256(repr((TOOLS, program.source, program.build, driver)).encode()).hexdigest()


class Builder:
    def __init__(self, cache: Path) -> None:
        self.cache = cache
        self.sources = Sources(cache / "apt")

    def executable(self, program: Program) -> Path:
        target = self.cache / "bin" / program.name
        stamp = self.cache / "stamps" / program.name

        def is_current() -> bool:
            return target.exists() and stamp.exists() and stamp.read_text() == fingerprint(program)

        if not is_current():
            for name in ("bin", "src", "stamps"):
                (self.cache / name).mkdir(parents=True, exist_ok=True)
            with open(self.cache / "lock", "w") as lock:
                fcntl.flock(lock, fcntl.LOCK_EX)
                if not is_current():  # another case may have built it meanwhile
                    stamp.unlink(missing_ok=True)
                    self.build(program, target)
                    stamp.write_text(fingerprint(program))
        return target

    def build(self, program: Program, target: Path) -> None:
        print(f"building {program.name}", file=sys.stderr, flush=True)
        folder = self.cache / "src" / program.name
        shutil.rmtree(folder, ignore_errors=True)
        if program.source:
            self.sources.unpack(program.source, folder)
        else:
            folder.mkdir()
        if program.driver:
            shutil.copyfile(program.driver, folder / f"driver{program.driver.suffixes[-2]}")
        try:
            run(["sh", "-euc", f"exec >survey.log 2>&1\n{program.build}"], folder=folder,
                env={**plain_environment(folder), **TOOLS, "OUT": str(target)})
        except Failure as failure:
            raise Failure(f"{program.name} did not build: see {folder}/survey.log") from failure
