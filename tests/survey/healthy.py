# SPDX-License-Identifier: GPL-2.0-or-later
"""The survey of healthy workloads: no finding, no failed gate, and predictions that hold."""
from collections import Counter
from pathlib import Path

from cases import Workload
from grading import headline
from outcome import Outcome
from process import Failure
from profiles import MAKE_INPUT, Json, Profiles, Trial

GATE_FAILED, DECLINED = 1, 2  # the statuses of aprof diff and aprof predict
WILD_FACTOR = 2  # a prediction that is further off than this misleads, whatever its range


def trials(workload: Workload) -> dict[str, Trial]:
    def prepare(seed: int = 1) -> str:
        return f'generate() {{ {MAKE_INPUT} --seed={seed} {workload.set} ordinary "$@"; }}\n{workload.prepare}'

    planned = [Trial(f"run_{size}", prepare(), size) for size in workload.sizes]
    if workload.sweep:
        planned.append(Trial("sweep", prepare(), workload.sweep))
    if workload.predict_at:
        planned.append(Trial("predicted", prepare(), workload.predict_at))
    if workload.pair:
        planned.append(Trial("pair", prepare(seed=2), workload.sizes[-1]))
    return {trial.name: trial for trial in planned}


def judge(workload: Workload, profiles: Profiles) -> Outcome:
    paths = {name: profiles.get(workload, trial) for name, trial in trials(workload).items()}
    outcome = Outcome(counts=Counter(workloads=1))
    reports = {name: profiles.ask("report", path) for name, path in paths.items()
               if name not in ("predicted", "pair")}
    if workload.label == "healthy":
        judge_silence(reports, outcome)
    else:
        verdict = "found" if any(report["findings"] for report in reports.values()) else "missed"
        outcome.counts.update([workload.label, f"{workload.label} {verdict}"])
        outcome.remarks.append(f"{workload.label} {verdict}")
    if workload.predict_at:
        guess = profiles.ask("predict", f"--workload={workload.predict_at}", paths["sweep"], also_status=DECLINED)
        judge_prediction(guess, profiles.ask("report", paths["predicted"])["total_cost"], outcome)
    if workload.pair:
        judge_pair(paths[f"run_{workload.sizes[-1]}"], paths["pair"], profiles, outcome)
    return outcome


def judge_silence(reports: dict[str, Json], outcome: Outcome) -> None:
    for name, report in reports.items():
        kind = "sweeps" if name == "sweep" else "runs"
        findings, leads = report["findings"], report.get("leads", [])
        outcome.counts.update({kind: 1, f"{kind} false": int(bool(findings)), f"{kind} leads": int(bool(leads)),
                               "false findings": len(findings)})
        if findings:
            outcome.remarks.append(f"{name} FALSE ({headline(findings[0])})")
        elif leads:
            outcome.remarks.append(f"{name} has leads")
    if not outcome.remarks:
        outcome.remarks.append("quiet")


def judge_prediction(guess: Json, real: int, outcome: Outcome) -> None:
    if guess.get("cost") is None:
        outcome.counts["declined"] += 1
        outcome.remarks.append("prediction declined")
        return
    inside = guess["low"] <= real <= guess["high"]
    wild = not real / WILD_FACTOR < guess["cost"] < real * WILD_FACTOR
    outcome.counts.update({"predictions": 1, "in range": int(inside), "wild": int(wild)})
    outcome.remarks.append(f"prediction {'in range' if inside else 'OUTSIDE'}"
                           f" ({guess['cost']:.3g}, really {real:.3g})")


def judge_pair(one: Path, other: Path, profiles: Profiles, outcome: Outcome) -> None:
    failures = []
    for old, new in (one, other), (other, one):
        answer = profiles.ask("diff", "--fail-on-growth", old, new, also_status=GATE_FAILED)
        if not answer:
            raise Failure(f"aprof diff could not compare {old} with {new}")
        failures += answer["gate"]["failures"]
    outcome.counts.update({"pairs": 1, "gates failed": int(bool(failures))})
    outcome.remarks.append(f"gate FAILED ({failures[0]['message']})" if failures else "gate passed")


def totals(counts: Counter[str]) -> list[str]:
    return [f"Workloads: {counts['workloads']}",
            *(f"Healthy {kind}: {counts[kind]}; with a false finding {counts[f'{kind} false']},"
              f" with leads {counts[f'{kind} leads']}" for kind in ("runs", "sweeps")),
            f"False findings in all: {counts['false findings']}",
            f"Gates failed: {counts['gates failed']} of {counts['pairs']}",
            f"Predictions in range: {counts['in range']} of {counts['predictions']};"
            f" off by {WILD_FACTOR} times or more {counts['wild']}; declined {counts['declined']} more",
            f"Real defects found: {counts['defect found']} of {counts['defect']}"]
