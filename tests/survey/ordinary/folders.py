# SPDX-License-Identifier: GPL-2.0-or-later
"""Folders of files, and their history."""
import shutil
from pathlib import Path

from ordinary.dice import Dice, lines
from ordinary.documents import text

FILES_IN_A_FOLDER = 25


def file_tree(n: int, dice: Dice) -> str:
    """Replaces the folder ./tree with one of n short files, and prints nothing."""
    shutil.rmtree("tree", ignore_errors=True)
    for i in range(n):
        path = Path("tree", f"dir{i // FILES_IN_A_FOLDER}", f"{dice.words()}-{i}.txt")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text(6, dice))
    return ""


def history(n: int, dice: Dice) -> str:
    """For git fast-import: n commits, each of which rewrites a line of one file."""
    content = text(60, dice).splitlines()
    commits = []
    for i in range(n):
        content[dice.randrange(len(content))] = dice.sentence()
        commits.append(f"commit refs/heads/main\ncommitter Survey <survey@example.org> {1_600_000_000 + i} +0000\n"
                       f"data <<END\n{dice.sentence()}\nEND\nM 100644 inline notes\ndata <<END\n{lines(content)}END")
    return lines(commits)
