# SPDX-License-Identifier: GPL-2.0-or-later
"""Runs commands in a plain environment, and turns whatever goes wrong into a Failure."""
import os
import shlex
import subprocess
from collections.abc import Container, Sequence
from pathlib import Path

# A guard against a hang. The longest build takes a fraction of this.
MOST_SECONDS = 1800


class Failure(Exception):
    """A case could not be built, run or read."""


def plain_environment(home: Path) -> dict[str, str]:
    """Debian's programs come before any others of the same name, and hash seeds are fixed."""
    return {"PATH": "/usr/bin:/bin:" + os.environ.get("PATH", ""), "HOME": str(home), "LANG": "C.UTF-8",
            "PYTHONHASHSEED": "0", "PYTHONDONTWRITEBYTECODE": "1", "PERL_HASH_SEED": "0"}


def run(command: Sequence[str | Path], *, folder: Path | None = None, env: dict[str, str] | None = None,
        stdin: Path | None = None, statuses: Container[int] = (0,)) -> subprocess.CompletedProcess[str]:
    words = [str(word) for word in command]
    try:
        with open(stdin or os.devnull, "rb") as source:
            done = subprocess.run(words, cwd=folder, env=env, stdin=source, capture_output=True,
                                  errors="replace", timeout=MOST_SECONDS)
    except (OSError, subprocess.TimeoutExpired) as error:
        raise Failure(str(error)) from error
    if done.returncode not in statuses:
        raise Failure(f"{shlex.join(words[:2])} ended with status {done.returncode}: {done.stderr[-400:]}")
    return done
