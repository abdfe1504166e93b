#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-or-later
"""Tries --lang=python on reported bugs of Python's library, and on the everyday work of real scripts.

Cases that need one of Debian's packages are left out if it is missing, or with another interpreter.
"""
import argparse
import json
import os
import pickle
import shlex
import shutil
import subprocess
import tempfile
import tomllib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from process import plain_environment, run

HERE = Path(__file__).resolve().parent
DEBIANS = "/usr/bin/python3"


def prepare(folder: Path) -> None:
    rows = [{"id": i, "name": f"n{i * 7919 % 100003}", "tags": [f"t{j}" for j in range(i % 7)]} for i in range(1500)]
    (folder / "data.json").write_text(json.dumps(rows))
    (folder / "data.pickle").write_bytes(pickle.dumps(rows))
    (folder / "manual.md").write_text("".join(page.read_text() for page in sorted(HERE.parent.parent.glob("docs/[f-m]*.md"))))
    for module in "argparse", "typing":
        shutil.copy(f"/usr/lib/python3.11/{module}.py", folder / f"{module}_copy.py")


class Survey:
    """Runs each case in one folder, which keeps its profile."""

    def __init__(self, aprof: str, python: str, folder: Path) -> None:
        self.aprof, self.python, self.folder = aprof, python, folder

    def output(self, *words: str) -> str:
        environment = {**plain_environment(self.folder), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
        return run(words, folder=self.folder, env=environment, statuses=(0, 1)).stdout

    def report(self, name: str, arguments: list[str], options: list[str]) -> dict[str, Any]:
        if not (self.folder / f"{name}.aprof").exists():
            self.output(self.aprof, "run", "-q", "--lang=python", "-o", f"{name}.aprof", *options, "--", self.python, *arguments)
        report: dict[str, Any] = json.loads(self.output(self.aprof, "report", "--format=json", "--top=1", f"{name}.aprof"))
        return report

    def try_bug(self, bug: dict[str, str]) -> str:
        (self.folder / f"{bug['name']}_bug.py").write_text(bug["code"])
        findings = self.report(bug["name"], [f"{bug['name']}_bug.py"], [])["findings"]
        source = self.output(self.python, "-c", f"import {bug['module']} as m; print(open(m.__file__).read())").splitlines()
        named = [place for finding in findings if finding["location"] == f"{bug['name']}_bug.py:1"
                 for place in (finding["loop_location"], finding["scan_location"])
                 if place and bug["module"].split(".")[-1] in place and bug["line"] in source[int(place.split(":")[-1]) - 1]]
        return f"{bug['name']} ({bug['report']}): {'named at ' + named[-1] if named else 'MISSED'}, {len(findings)} findings"

    def try_healthy(self, name: str, case: dict[str, str]) -> str:
        if "package" in case and (self.python != DEBIANS or subprocess.run(
                ["dpkg", "-s", case["package"]], capture_output=True, check=False).returncode):
            return f"{name}: left out, for want of {case['package']}"
        report = self.report(name, shlex.split(case["command"]), [f"--per={case['per']}"] if "per" in case else [])
        alarms = "".join(f"; FINDING at {finding['loop_location']}" for finding in report["findings"])
        return f"{name}: {report['total_cost']:,} instructions, {len(report['leads'])} leads{alarms}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--aprof", default="aprof", type=lambda name: os.path.abspath(shutil.which(name) or name))
    parser.add_argument("--python", default=DEBIANS)
    parser.add_argument("--keep", type=Path, metavar="DIR", help="keep the profiles here, and use those that are")
    parser.add_argument("-j", type=int, default=os.cpu_count(), metavar="N", help="cases at once")
    chosen = parser.parse_args()
    cases = tomllib.loads((HERE / "scripts.toml").read_text())
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(chosen.j) as pool:
        survey = Survey(chosen.aprof, chosen.python, (chosen.keep or Path(scratch)).resolve())
        survey.folder.mkdir(parents=True, exist_ok=True)
        prepare(survey.folder)
        print(*pool.map(survey.try_bug, cases["bug"]), sep="\n", flush=True)
        for line in pool.map(survey.try_healthy, cases["healthy"], cases["healthy"].values()):
            print(line, flush=True)


if __name__ == "__main__":
    main()
