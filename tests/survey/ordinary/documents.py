# SPDX-License-Identifier: GPL-2.0-or-later
"""Text and documents of n lines, sections or pages."""
from ordinary.dice import Dice, lines


def text(n: int, dice: Dice) -> str:
    """Paragraphs of eight lines."""
    return lines(dice.sentence() + ("" if (i + 1) % 8 else ".\n") for i in range(n))


def revised_text(n: int, dice: Dice) -> str:
    """The text of the same seed, with one line in fifty rewritten."""
    return lines(old if dice.randrange(50) else dice.sentence() for old in text(n, dice).splitlines())


def html(n: int, dice: Dice) -> str:
    return "<!DOCTYPE html>\n<title>Notes</title>\n<body>\n" + lines(
        f'<h2 id="part{i}">{dice.words()}</h2>\n<p>{dice.sentence()} <a href="#part{i}">{dice.words()}</a></p>'
        for i in range(n))


def markdown(n: int, dice: Dice) -> str:
    return lines(f"## {dice.words(3)}\n\n*{dice.words()}* {dice.sentence()} [{dice.words()}](p{i}) `{dice.words()}`\n\n"
                 f"* {dice.sentence()}\n* {dice.sentence()}\n" for i in range(n))


def manual(n: int, dice: Dice) -> str:
    return ".TH NOTES 7\n" + lines(
        f".SH {dice.words()}\n{dice.sentence()}\n.I {dice.words()}\n{dice.sentence()}\n"
        f".TP\n{dice.words()}\n{dice.sentence()}" for _ in range(n))


def postscript(n: int, dice: Dice) -> str:
    def page() -> str:
        return lines(f"72 {y} moveto ({dice.sentence()}) show" for y in range(720, 80, -16)) + "showpage"

    return "%!PS\n/Courier 10 selectfont\n" + lines(page() for _ in range(n))


def translations(n: int, dice: Dice) -> str:
    return 'msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\n"\n' + lines(
        f'\n#: main.c:{i}\nmsgid "{dice.sentence()} {i}"\nmsgstr "{dice.sentence()}"' for i in range(1, n + 1))
