"""The text of a sheet, in which candidates and quotations are marked and numbered.

A candidate stands in square brackets, and its number follows its head word: `[[her{2}] boat{1}]`. Where the head
word belongs to an inner candidate, as in a coordination, the number follows the closing bracket instead.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from anaphor.formats.brackets import Error

_SPECIAL = re.compile(r"[\\\[\]{}]|^(?====)", re.MULTILINE)
_MARK = re.compile(r"\\(?P<literal>.)|\[|\](?:\{(?P<outer>\d{1,9})\})?|\{(?P<name>(?:/?q)?\d{1,9})\}|[{}]")
_LAST_WORD = re.compile(r"(\w[\w.'’&-]*)\W*\Z")
_LONGEST_WORD = 80


class Stretch(NamedTuple):
    """A stretch of the text, by its character offsets."""

    start: int
    end: int
    head: tuple[int, int] | None = None


@dataclass
class Numbered:
    """A text with its marks removed, and the marked phrases by name: "12" is a candidate and "q3" a quotation."""

    text: str
    phrases: dict[str, Stretch]


def marked(text: str, phrases: Mapping[str, Stretch]) -> str:
    """Return the text with the phrases marked and numbered.

    The candidates must not cross. They must be in text order, with the longer first where two have the same start.
    """
    # Marks are sorted by offset. At the same offset the order is: number, closing bracket, end of a quotation,
    # start of a quotation, opening bracket.
    marks: list[tuple[int, int, int, str]] = []
    candidates = [(name, phrase) for name, phrase in phrases.items() if not name.startswith("q")]
    for place, (name, (start, end, head)) in enumerate(candidates):
        after_head, inner = head[1] if head else end, place + 1
        while inner < len(candidates) and candidates[inner][1].end < after_head:
            inner += 1
        is_shared = inner < len(candidates) and candidates[inner][1].start < after_head
        marks += [(start, 4, place, "["), (end, 1, -place, f"]{{{name}}}" if is_shared else "]")]
        if not is_shared:
            marks.append((after_head, 0, 0, f"{{{name}}}"))
    for name, (start, end, _) in phrases.items():
        if name.startswith("q"):
            marks += [(start, 3, 0, f"{{{name}}}"), (end, 2, 0, f"{{/{name}}}")]
    marks += [(special.start(), 5, 0, "\\") for special in _SPECIAL.finditer(text)]
    pieces, done = [], 0
    for offset, _, _, mark in sorted(marks):
        pieces += [text[done:offset], mark]
        done = offset
    return "".join([*pieces, text[done:]])


@dataclass
class _Open:
    """A candidate whose closing bracket is still to come."""

    start: int
    line: int
    name: str | None = None
    head: tuple[int, int] | None = None
    inner_heads: list[tuple[int, int] | None] = field(default_factory=list)


def unmarked(lines: list[tuple[int, str]], error: Error) -> Numbered:
    """Recover the text and its phrases from marked lines, given with their line numbers. This reverses `marked`."""
    pieces: list[str] = []
    phrases: dict[str, Stretch] = {}
    brackets: list[_Open] = []
    quotations: dict[str, _Open] = {}
    offset, recent = 0, ""

    def add(piece: str) -> None:
        nonlocal offset, recent
        pieces.append(piece)
        offset, recent = offset + len(piece), (recent + piece)[-_LONGEST_WORD:]

    def close(name: str, opened: _Open, line: int) -> None:
        if name in phrases:
            raise error(line, f"the number {name} stands twice in this text")
        if not recent[max(len(recent) - (offset - opened.start), 0) :].strip():
            raise error(line, f"the marks of {name} hold no word")
        phrases[name] = Stretch(opened.start, offset, opened.head)

    for line, content in lines:
        done = 0
        for mark in _MARK.finditer(content):
            add(content[done : mark.start()])
            done, name = mark.end(), mark["name"] or ""
            if mark["literal"]:
                add(mark["literal"])
            elif mark[0] == "[":
                brackets.append(_Open(offset, line))
            elif name.startswith("q"):
                quotations[name] = _Open(offset, line)
            elif name[1:] in quotations and name.startswith("/"):
                close(name[1:], quotations.pop(name[1:]), line)
            elif name.isdigit() and brackets and brackets[-1].name is None:
                word = _LAST_WORD.search(recent, max(len(recent) - (offset - brackets[-1].start), 0))
                brackets[-1].name = name
                brackets[-1].head = (offset - len(word[0]), offset - len(word[0]) + len(word[1])) if word else None
            elif mark[0].startswith("]") and brackets and bool(mark["outer"]) != bool(brackets[-1].name):
                opened = brackets.pop()
                if mark["outer"]:
                    opened.head = next(iter(opened.inner_heads), None)
                close(opened.name or mark["outer"], opened, line)
                if brackets:
                    brackets[-1].inner_heads.append(opened.head)
            else:
                raise error(
                    line, f"{mark[0]} is out of place; a pair of brackets takes one number, as in [a boat{{1}}]"
                )
        add(content[done:] + "\n")
    for opened in (*brackets, *quotations.values()):
        raise error(opened.line, "a bracket or a quotation opens here and never closes")
    return Numbered("".join(pieces)[:-1], phrases)
