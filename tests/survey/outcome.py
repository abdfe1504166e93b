# SPDX-License-Identifier: GPL-2.0-or-later
"""What one case adds to the survey's output."""
from collections import Counter
from dataclasses import dataclass, field


@dataclass
class Outcome:
    remarks: list[str] = field(default_factory=list)  # the parts of the case's line
    counts: Counter[str] = field(default_factory=Counter)  # its share of the totals

    @classmethod
    def of_failure(cls, failure: Exception) -> "Outcome":
        return cls(["NOT RUN: " + " ".join(str(failure).split())], Counter({"not run": 1}))
