# SPDX-License-Identifier: GPL-2.0-or-later
"""Decides whether a report names a bug. Either end of a finding will do: the loop or the scan."""
import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from cases import Bug
from profiles import Json

LEADS_SHOWN = 3  # as many as the text report prints
ROUTINE_MEMBERS = ("routine", "caller", "callee", "inlined")
LINE_MEMBERS = ("location", "scan_location")


@dataclass(frozen=True)
class Grade:
    verdict: Literal["found", "lead", "missed"]
    extra: int  # findings beyond one for the bug, apart from those of other true growth


def names_routine(finding: Json, routines: Iterable[str]) -> bool:
    """Whole words match, so that a namespace, a signature or `.isra.0` makes no difference."""
    return any(re.search(rf"(?<!\w){re.escape(routine)}(?!\w)", finding.get(member) or "")
               for routine in routines for member in ROUTINE_MEMBERS)


def lies_in(location: str, span: str) -> bool:
    file, _, line = location.rpartition(":")
    span_file, _, numbers = span.rpartition(":")
    first, _, last = numbers.partition("-")
    return file == span_file and line.isdigit() and int(first) <= int(line) <= int(last or first)


def names_bug(finding: Json, bug: Bug) -> bool:
    return names_routine(finding, bug.routines) or any(
        lies_in(finding.get(member) or "", span) for member in LINE_MEMBERS for span in bug.lines)


def grade(report: Json, bug: Bug) -> Grade:
    right = [finding for finding in report["findings"] if names_bug(finding, bug)]
    wrong = [finding for finding in alarms(report, bug) if finding not in right]
    if right:
        return Grade("found", len(right) - 1 + len(wrong))
    is_lead = any(names_bug(lead, bug) for lead in report.get("leads", [])[:LEADS_SHOWN])
    return Grade("lead" if is_lead else "missed", len(wrong))


def alarms(report: Json, bug: Bug) -> list[Json]:
    """The findings that would be false if the input did not show the bug."""
    return [finding for finding in report["findings"] if not names_routine(finding, bug.also)]


def headline(finding: Json) -> str:
    return finding["text"].partition("\n")[0]
