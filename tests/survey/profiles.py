# SPDX-License-Identifier: GPL-2.0-or-later
"""Records the profiles of trials, as CASE/TRIAL.aprof or the folder CASE/TRIAL, and reads them.

A profile gets its name only once it is whole, and one that exists is never recorded again.
"""
import json
import shlex
import shutil
import sys
import tempfile
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from cases import HERE, Case
from process import Failure, plain_environment, run
from programs import Builder

Json = dict[str, Any]
MAKE_INPUT = shlex.join([sys.executable, str(HERE / "make_input.py")])


@dataclass(frozen=True)
class Trial:
    name: str
    prepare: str  # sh that makes the input; {n} is the size
    size: int | list[int]  # a list makes it a sweep


class Profiles:
    def __init__(self, aprof: str, folder: Path, builder: Builder) -> None:
        self.aprof = aprof
        self.folder = folder
        self.builder = builder

    def path(self, case: Case, trial: Trial) -> Path:
        return self.folder / case.name / (trial.name if isinstance(trial.size, list) else f"{trial.name}.aprof")

    def has_all(self, case: Case, trials: Iterable[Trial]) -> bool:
        return all(self.path(case, trial).exists() for trial in trials)

    def get(self, case: Case, trial: Trial) -> Path:
        path = self.path(case, trial)
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory() as scratch:
                work, result = Path(scratch, "work"), Path(scratch, "result")
                work.mkdir()
                self.record(case, trial, work, result)
                # The move may be a slow copy between file systems; the renaming is not.
                with tempfile.TemporaryDirectory(dir=path.parent, prefix=".") as landing:
                    Path(shutil.move(result, landing)).rename(path)
        return path

    def record(self, case: Case, trial: Trial, work: Path, result: Path) -> None:
        command = shlex.split(case.command)
        if case.program:
            command[0] = str(self.builder.executable(case.program))
        prepare = f"set -e\n{trial.prepare}"
        env = plain_environment(work)
        if isinstance(trial.size, list):
            done = run([self.aprof, "sweep", "--jobs=1", f"--out-dir={result}", f"--prepare={prepare}",
                        "--sizes=" + ",".join(map(str, trial.size)),
                        *([f"--stdin={case.stdin}"] if case.stdin else []), "--", *command], folder=work, env=env)
            if len(list(result.glob("*.aprof"))) != len(trial.size):
                raise Failure(f"{trial.name} left out a size: {done.stderr[-400:]}")
        else:
            prepare, *command = (text.replace("{n}", str(trial.size)) for text in (prepare, *command))
            run(["sh", "-c", prepare], folder=work, env=env)
            run([self.aprof, "run", "-q", "-o", result, "--", *command], folder=work, env=env,
                stdin=work / case.stdin if case.stdin else None)

    def ask(self, command: str, *words: str | Path, also_status: int = 0) -> Json:
        """The JSON of an aprof command; empty if it printed none and ended with `also_status`."""
        done = run([self.aprof, command, "--format=json", *words], statuses=(0, also_status))
        if done.returncode and not done.stdout:
            return {}
        try:
            return json.loads(done.stdout)
        except ValueError as error:
            raise Failure(f"aprof {command} printed no valid JSON: {error}") from error

    def report(self, case: Case, trial: Trial) -> Json:
        return self.ask("report", self.get(case, trial))
