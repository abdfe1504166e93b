# SPDX-License-Identifier: GPL-2.0-or-later
"""The survey of bugs: is each one named, once, and only when the input shows it?"""
from collections import Counter

from cases import Bug
from grading import alarms, grade, headline
from outcome import Outcome
from profiles import MAKE_INPUT, Profiles, Trial

GRADED = {"one_run": "One run", "sweep": "Sweep", "early": "Early sweep"}
CONTROLS = ("control_run", "control_sweep")


def trials(bug: Bug) -> dict[str, Trial]:
    def prepare(kind: str) -> str:
        return f"{MAKE_INPUT} {bug.set} {kind} {bug.name} {{n}}\n{bug.prepare}"

    planned = [Trial("one_run", prepare("bug"), bug.one_run),
               Trial("sweep", prepare("bug"), bug.sweep),
               Trial("early", prepare("bug"), bug.early),
               Trial("control_run", prepare("control"), bug.one_run),
               Trial("control_sweep", prepare("control"), bug.sweep)]
    return {trial.name: trial for trial in planned if trial.size}


def judge(bug: Bug, profiles: Profiles) -> Outcome:
    outcome = Outcome()
    for name, trial in trials(bug).items():
        report = profiles.report(bug, trial)
        outcome.counts[name] += 1
        if name in GRADED:
            result = grade(report, bug)
            outcome.counts.update({f"{name} {result.verdict}": 1, f"{name} extra": result.extra})
            outcome.remarks.append(f"{name} {result.verdict}" + (f" +{result.extra}" if result.extra else ""))
        elif false := alarms(report, bug):
            outcome.counts["alarms"] += 1
            outcome.remarks.append(f"{name} ALARM ({headline(false[0])})")
    return outcome


def totals(counts: Counter[str]) -> list[str]:
    columns = ("found", "lead", "missed", "extra")
    lines = [f"{'':<12}{'bugs':>7}" + "".join(f"{column:>7}" for column in columns)]
    for name, title in GRADED.items():
        lines.append(f"{title:<12}{counts[name]:>7}"
                     + "".join(f"{counts[f'{name} {column}']:>7}" for column in columns))
    return [*lines, f"Controls with an alarm: {counts['alarms']} of {sum(counts[name] for name in CONTROLS)}"]
