# SPDX-License-Identifier: GPL-2.0-or-later
"""Counts the visitors of a made-up log. One line takes quadratic time."""


def first_visits(names: list[str]) -> list[str]:
    """Each name once, in the order of its first visit."""
    seen: list[str] = []
    for name in names:
        if name not in seen:
            seen.append(name)
    return seen


if __name__ == "__main__":
    log = [f"visitor{number * 7919 % 10007}" for number in range(2000)]
    print(len(first_visits(log)), "visitors")
