# SPDX-License-Identifier: GPL-2.0-or-later
"""Source code of n functions, rules or targets."""
from ordinary.dice import Dice, lines


def c_source(n: int, dice: Dice) -> str:
    def function(i: int) -> str:
        rest = f"sum{dice.randrange(i)}(items, count - 1)" if i else "0"
        return (f"int sum{i}(int *items, int count)\n{{\n    int total = {dice.number()};\n"
                f"    for (int k = 0; k < count; k++)\n        total += {dice.randrange(3, 99)} * items[k];\n"
                f"    return total + {rest};\n}}")

    return lines([*map(function, range(n)), "int main(void) { return 0; }"])


def gas_source(n: int, dice: Dice) -> str:
    return "\t.text\n" + lines(f"\t.globl fn{i}\nfn{i}:\tmovl ${dice.number()}, %eax\n\taddl %esi, %eax\n"
                               f"\tcall fn{dice.randrange(n)}\n\tret" for i in range(n))


def nasm_source(n: int, dice: Dice) -> str:
    return "\tsection .text\n" + lines(f"\tglobal fn{i}\nfn{i}:\tmov eax, {dice.number()}\n\tadd eax, esi\n"
                                       f"\tcall fn{dice.randrange(n)}\n\tret" for i in range(n))


def grammar(n: int, dice: Dice) -> str:
    """A statement for each of n keywords."""
    return lines([*(f"%token WORD{i}" for i in range(n)), "%%", "program: %empty | program statement;",
                  *(f"statement: WORD{i} sum ';';" for i in range(n)), "sum: '1' | sum '+' '1';"])


def scanner(n: int, dice: Dice) -> str:
    return lines(["%%", *(f"{dice.words()}{i} {{ return {i}; }}" for i in range(1, n + 1)), "[a-z]+ { return 0; }"])


def earlier_target(i: int, dice: Dice) -> str:
    return f"part{dice.randrange(i)}" if i else ""


def makefile(n: int, dice: Dice) -> str:
    return lines([" ".join(["all:", *(f"part{i}" for i in range(n))]),
                  *(f"part{i}: {earlier_target(i, dice)}\n\techo $@ {dice.words()}" for i in range(n))])


def ninja_file(n: int, dice: Dice) -> str:
    return lines(["rule say", "  command = echo $out",
                  *(f"build part{i}: say {earlier_target(i, dice)}" for i in range(n))])
