# SPDX-License-Identifier: GPL-2.0-or-later
"""Measures rival commands side by side, on a machine whose speed keeps changing.

All of them start stopped, on one processor, and take turns of a few tens of milliseconds. A slow
spell then hits them alike, where it would hit only one of several runs made one after another."""
import os
import select
import signal
import subprocess
from dataclasses import dataclass
from pathlib import Path

SHORTEST_TURN = 0.02  # seconds; long enough that refilling the caches is a small part of it


@dataclass
class Usage:
    seconds: float
    megabytes: float


class Rival:
    """A command in a process group of its own. GNU time stands between us and it, since a child's
    peak memory starts at that of its parent."""

    def __init__(self, number: int, command: list[str]) -> None:
        self.report = Path(f"usage.{number}")
        self.process = subprocess.Popen(
            ["sh", "-c", 'kill -STOP $$; exec "$@"', "sh", "time", "-f", "%M", "-o", self.report, *command],
            stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, start_new_session=True,
            preexec_fn=lambda: os.sched_setaffinity(0, {max(os.sched_getaffinity(0))}))
        os.waitpid(self.process.pid, os.WUNTRACED)
        self.ended = os.pidfd_open(self.process.pid)
        self.usage: Usage | None = None

    def take_turn(self, seconds: float) -> None:
        os.killpg(self.process.pid, signal.SIGCONT)
        if not select.select([self.ended], [], [], seconds)[0]:
            os.killpg(self.process.pid, signal.SIGSTOP)
            return
        _, status, used = os.wait4(self.process.pid, 0)
        self.process.returncode = os.waitstatus_to_exitcode(status)
        if status:
            raise subprocess.CalledProcessError(self.process.returncode, self.process.args)
        self.usage = Usage(used.ru_utime + used.ru_stime, int(self.report.read_text()) / 1024)

    def close(self) -> None:
        if self.process.returncode is None:
            os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
        os.close(self.ended)


def race(commands: list[list[str]], expected: list[float]) -> list[Usage]:
    """Each one's turns are in proportion to its `expected` time, so that all end together."""
    rivals = [Rival(number, command) for number, command in enumerate(commands)]
    try:
        while not all(rival.usage for rival in rivals):
            for rival, seconds in zip(rivals, expected):
                if not rival.usage:
                    rival.take_turn(SHORTEST_TURN * seconds / min(expected))
    finally:
        for rival in rivals:
            rival.close()
    return [rival.usage for rival in rivals if rival.usage]


def compare(commands: list[list[str]], repeats: int) -> list[Usage]:
    """The means of `repeats` races. One more race before them finds the lengths of the turns."""
    expected = [usage.seconds for usage in race(commands, [1.0] * len(commands))]
    races = [race(commands, expected) for _ in range(repeats)]
    return [Usage(sum(usage.seconds for usage in usages) / repeats, max(usage.megabytes for usage in usages))
            for usages in zip(*races)]
