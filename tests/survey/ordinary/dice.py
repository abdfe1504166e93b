# SPDX-License-Identifier: GPL-2.0-or-later
"""Random content for ordinary inputs. Every seed draws on one vocabulary, by Zipf's law."""
import itertools
import random
from collections.abc import Iterable

LETTERS = "etaoinsrhldcumfpwy"
VOCABULARY_SIZE = 3000


def make_vocabulary() -> list[str]:
    source = random.Random("vocabulary")
    return ["".join(source.choice(LETTERS) for _ in range(source.randrange(2, 10))) for _ in range(VOCABULARY_SIZE)]


VOCABULARY = make_vocabulary()
CUMULATIVE_WEIGHTS = list(itertools.accumulate(1 / rank for rank in range(1, VOCABULARY_SIZE + 1)))


class Dice(random.Random):
    def words(self, count: int = 1) -> str:
        return " ".join(self.choices(VOCABULARY, cum_weights=CUMULATIVE_WEIGHTS, k=count))

    def sentence(self) -> str:
        return self.words(self.randrange(4, 13))

    def number(self) -> int:
        """Always of six digits, so that two seeds give inputs of one size."""
        return self.randrange(10**5, 10**6)


def lines(items: Iterable[str]) -> str:
    return "".join(f"{item}\n" for item in items)
