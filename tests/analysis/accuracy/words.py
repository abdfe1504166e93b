# SPDX-License-Identifier: GPL-2.0-or-later
"""words.py N: prints N lines of made-up words, common ones more often, the same on every run."""
import random
import sys

chance = random.Random(7)
vocabulary = ["".join(chance.choices("aeioubcdglmnprst", k=chance.randint(2, 10))) for _ in range(20000)]
words = chance.choices(vocabulary, [1 / rank for rank in range(1, 20001)], k=6 * int(sys.argv[1]))
for start in range(0, len(words), 6):
    print(*words[start:start + 6])
