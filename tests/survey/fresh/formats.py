# SPDX-License-Identifier: GPL-2.0-or-later
"""Ordinary inputs of n records or functions that only the fresh workloads use."""
from ordinary.dice import Dice, lines


def csv(n: int, dice: Dice) -> str:
    return lines(f"{i},{dice.words()},{dice.number()},{dice.random():.3f}" for i in range(n))


def key_values(n: int, dice: Dice) -> str:
    """Keys and values on alternate lines, as the loaders of Berkeley DB and LMDB take them."""
    return lines(f"{dice.number()}-{i}\n{dice.sentence()}" for i in range(n))


def macros(n: int, dice: Dice) -> str:
    return lines(f"define(`macro{i}', `$1 {dice.words()}')macro{dice.randrange(i + 1)}({dice.words(3)})"
                 for i in range(n))


def messages(n: int, dice: Dice) -> str:
    """A schema of Protocol Buffers."""
    return 'syntax = "proto3";\n' + lines(
        f"message Kind{i} {{ string {dice.words()}_name = 1; int64 id = 2;"
        f" repeated Kind{dice.randrange(n)} parts = 3; }}"
        for i in range(n))


def webassembly(n: int, dice: Dice) -> str:
    return lines(["(module", *(
        f"(func $f{i} (param $x i32) (result i32)"
        f" (i32.add (call $f{dice.randrange(n)} (local.get $x)) (i32.const {dice.number()})))" for i in range(n)), ")"])


def pascal(n: int, dice: Dice) -> str:
    return lines(["program sums;", *(
        f"function f{i}(x: longint): longint;\nvar k: longint;\nbegin\n  f{i} := {dice.number()};\n"
        f"  for k := 1 to x do f{i} := f{i} + k * {dice.randrange(3, 99)}\nend;" for i in range(n)), "begin end."])


def stylesheet(_n: int, _dice: Dice) -> str:
    """Sorts the records of `xml` into a table."""
    return lines(['<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">',
                  '<xsl:template match="list"><table><xsl:for-each select="item">',
                  '<xsl:sort select="value" data-type="number"/>',
                  '<tr><td><xsl:value-of select="@kind"/></td><td><xsl:value-of select="text"/></td></tr>',
                  "</xsl:for-each></table></xsl:template></xsl:stylesheet>"])
