# SPDX-License-Identifier: GPL-2.0-or-later
"""The input files of each fresh bug: n items that show it, or with `control` n that do not.

Where the bug would otherwise be nearly the whole run, a fixed amount of ordinary content goes with it.
"""
import json

from ordinary.dice import Dice, lines
from ordinary.documents import markdown, text
from ordinary.records import json_list, xml, yaml_list

Files = dict[str, str | bytes]


def cjson_compare(n: int, control: bool) -> Files:
    """Records, then objects nested n deep; the control nests arrays."""
    nest = "[" * n + "1" + "]" * n if control else '{"inner":' * n + "1" + "}" * n
    return {"input": f"[{json_list(1000, Dice(1))}, {nest}]"}


def duktape_index(n: int, control: bool) -> Files:
    """Reads n characters in a scattered order. Only the control's are all ASCII."""
    content = text(n // 30 + 1, Dice(1))[:n]
    return {"input": lines([f"var text = {json.dumps(content if control else content.replace('e', 'é'))};",
                            "var sum = 0, length = text.length;", "for (var i = 0; i < length; i++)",
                            "    sum += text.charCodeAt(i * 0.618034 % 1 * length | 0);"])}


def commit(mark: int, parents: list[int], time: int) -> str:
    """For git fast-import; it becomes the tip of main."""
    return lines(["reset refs/heads/main", "commit refs/heads/main", f"mark :{mark}",
                  f"committer Survey <survey@example.org> {1_600_000_000 + time} +0000",
                  "data <<END", f"change {mark}.", "END",
                  *(f"{word} :{parent}" for word, parent in zip(("from", "merge"), parents))])


def git_bundle(n: int, control: bool) -> Files:
    """n tags on one commit; the control has n more commits instead."""
    more = (commit(i, [i - 1], i) if control else f"reset refs/tags/build-{i}\nfrom :1" for i in range(2, n + 2))
    return {"history": lines([commit(1, [], 1), *more])}


def git_search(n: int, control: bool) -> Files:
    """n commits of one date, in a binary tree of merges; the control has them in a line."""
    def parents(i: int) -> list[int]:
        return [parent for parent in ([i + 1] if control else [2 * i, 2 * i + 1]) if parent <= n]

    return {"history": lines(commit(i, parents(i), 0) for i in range(n, 0, -1))}


def glib_replace(n: int, control: bool) -> Files:
    """Lines with an ampersand each, then n more, which only the control keeps apart."""
    dice = Dice(1)
    entries = [f"{dice.words(3)} & {dice.words(3)}" for _ in range(10000 + n)]
    return {"input": lines([*entries[:10000], ("\n" if control else " ").join(entries[10000:])])}


def libyaml_flow(n: int, control: bool) -> Files:
    """Records, then flow sequences nested n deep; in the control they are siblings."""
    return {"input": yaml_list(1000, Dice(1)) + "- [" + ("[]," * n if control else "[" * n + "]" * n) + "]\n"}


def lua54_rehash(n: int, control: bool) -> Files:
    """A cache of n keys, in which each of n more evicts the oldest. n is a power of two, so the
    table is full. The control's cache holds three quarters as many."""
    held = n * 3 // 4 if control else n
    return {"words": text(4000, Dice(1)),
            "input": lines(["local counts = {}", 'for line in io.lines("words") do',
                            '  for word in line:gmatch("%a+") do counts[word] = (counts[word] or 0) + 1 end', "end",
                            "local cache = {}", f"for i = 1, {2 * n} do",
                            f'  if i > {held} then cache["key" .. i - {held}] = nil end',
                            '  cache["key" .. i] = i', "end"])}


def nlohmann_less(n: int, control: bool) -> Files:
    """Records, then arrays nested n deep; in the control they are siblings."""
    nest = json.dumps([[1]] * n) if control else "[" * n + "1" + "]" * n
    return {"input": f"[{json_list(500, Dice(1))}, {nest}]"}


def pulldown_cells(n: int, control: bool) -> Files:
    """Prose, then a table of n columns and n rows of one cell; the control has n tables of one column."""
    table = "|x\n|-\n|x\n\n" * n if control else lines(["|x" * n, "|-" * n, *["|x"] * n])
    return {"input": markdown(1000, Dice(1)) + table}


def quickxml_attributes(n: int, control: bool) -> Files:
    """Records, then an element with n attributes; the control has five to an element."""
    width = 5 if control else n
    elements = ("<entry " + " ".join(f'key{i:05}="{i}"' for i in range(first, min(first + width, n))) + "/>"
                for first in range(0, n, width))
    return {"input": lines(["<all>", xml(6000, Dice(1)), *elements, "</all>"])}


def utf8proc_marks(n: int, control: bool) -> Files:
    """Prose, then n pairs of accents in the wrong order: on one letter, or in the control on n."""
    accents = "\N{COMBINING ACUTE ACCENT}\N{COMBINING CEDILLA}"
    return {"input": text(1500, Dice(1)) + (f"x{accents}" * n if control else "x" + accents * n)}


def yajl_pieces(n: int, control: bool) -> Files:
    """Records, then a string of n kilobytes; the control has the same text in short strings."""
    part = "0123456789abcdef" * 4
    attachment = [part] * (16 * n) if control else part * (16 * n)
    return {"input": f"[{json_list(8000, Dice(1))}, {json.dumps(attachment)}]"}
