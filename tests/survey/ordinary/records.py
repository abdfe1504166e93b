# SPDX-License-Identifier: GPL-2.0-or-later
"""Data of n records, in the usual formats."""
import json

from ordinary.dice import Dice, lines


def numbers(n: int, dice: Dice) -> str:
    return lines(str(dice.number()) for _ in range(n))


def json_list(n: int, dice: Dice) -> str:
    return json.dumps([dict(id=i, name=dice.words(), score=dice.number(), tags=dice.words(2).split())
                       for i in range(n)], indent=1)


def yaml_list(n: int, dice: Dice) -> str:
    return lines(f"- id: {i}\n  name: {dice.words()}\n  tags: [{dice.words()}, {dice.words()}]" for i in range(n))


def yaml_map(n: int, dice: Dice) -> str:
    return lines(f"{dice.words()}_{i}: {dice.number()}" for i in range(n))


def xml(n: int, dice: Dice) -> str:
    return lines(["<list>", *(f'<item id="n{i}" kind="{dice.words()}"><text>{dice.sentence()}</text>'
                              f"<value>{dice.number()}</value></item>" for i in range(n)), "</list>"])


def sql(n: int, dice: Dice) -> str:
    """Fills a table, indexes it, groups it and joins it with itself."""
    return lines(["CREATE TABLE sale (id INTEGER PRIMARY KEY, item TEXT, price INTEGER);", "BEGIN;",
                  *(f"INSERT INTO sale VALUES ({i}, '{dice.words()}', {dice.number()});" for i in range(n)),
                  "COMMIT;", "CREATE INDEX by_item ON sale (item);",
                  "SELECT item, count(*) AS sold, sum(price) FROM sale GROUP BY item ORDER BY sold DESC LIMIT 5;",
                  "SELECT count(*) FROM sale JOIN sale AS other USING (price);"])


def gdbm_commands(n: int, dice: Dice) -> str:
    return lines(f"store key{dice.number()}{i} {dice.words()}" for i in range(n))


def dot_tree(n: int, dice: Dice) -> str:
    return lines(["digraph {", *(f"v{dice.randrange(i)} -> v{i}" for i in range(1, n)), "}"])
