"""Reading the answers on a sheet. Each line lists the numbers of one entity's mentions and quotations."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from anaphor.errors import InputError
from anaphor.formats.brackets import Error
from anaphor.formats.sheet_text import Numbered, Stretch

_NOTE = re.compile(r"[^:\[]*:")
_ITEM = re.compile(
    r"(?P<heard>>)?(?P<name>q?\d+)(?:(?P<change>=|\+q?)\[(?P<words>(?:\\.|[^\]\\])+)\])?(?![^\s,;])|[^\s,;]+"
)
_GAP = re.compile(r"\s+(?:\.\.\.|…)\s+")
_REACH = 2000
"""How far from its number, in characters, a corrected or added phrase is searched for."""


@dataclass
class Answer:
    """One entity as it is listed on a line: its mentions, and the quotations that it speaks or is addressed in."""

    mentions: list[Stretch] = field(default_factory=list)
    says: dict[str, Stretch] = field(default_factory=dict)
    """The quotations that the entity speaks, by name. A quotation that an answer adds is named after its offsets."""
    hears: dict[str, Stretch] = field(default_factory=dict)


def answers(lines: list[tuple[int, str]], text: Numbered, error: Error) -> Iterator[Answer]:
    """Yield the entity on each line. It is an error if a mention is listed twice or a quotation has two speakers."""
    used: dict[tuple[int, int] | str, int] = {}
    for line, content in lines:
        answer = Answer()
        for item in _ITEM.finditer(content, note.end() if (note := _NOTE.match(content)) else 0):
            try:
                phrase = _phrase(item, text)
            except InputError as cause:
                raise error(line, f"{item[0]}: {cause}") from None
            key: tuple[int, int] | str
            if item["change"] == "+q" or item["name"].startswith("q"):
                name = f"{phrase.start}-{phrase.end}" if item["change"] == "+q" else item["name"]
                (answer.hears if item["heard"] else answer.says)[name] = phrase
                key = (item["heard"] or "") + name
            else:
                answer.mentions.append(phrase)
                key = phrase.start, phrase.end
            if key in used:
                raise error(line, f"{item[0]}: this is listed in line {used[key]} already")
            used[key] = line
        if answer.mentions:
            yield answer
        elif answer.says or answer.hears:
            raise error(line, "a quotation's speaker or addressee needs a mention in the same line")


def _phrase(item: re.Match[str], text: Numbered) -> Stretch:
    """The phrase that one item of a line stands for."""
    name, change = item["name"], item["change"]
    is_quotation = name and name.startswith("q")
    if not name or (item["heard"] and not is_quotation and change != "+q") or (is_quotation and change == "+"):
        raise InputError("expected a number, as in 12, 12=[its right words], 12+[a missed phrase], q3 or >q3")
    if (known := text.phrases.get(name)) is None:
        raise InputError(f"this text has no number {name}")
    if not change:
        return known
    anchor = known.head or (known.start, known.end)
    found = list(_occurrences(item["words"], text.text, anchor))
    if change == "=":
        found = [(start, end) for start, end in found if start < anchor[1] and anchor[0] < end]
        if not found:
            raise InputError(f"the text does not have these words around the number {name}")
        start, end = min(found, key=lambda place: place[1] - place[0])
        return Stretch(start, end, known.head if known.head and start <= anchor[0] and anchor[1] <= end else None)
    if not found:
        raise InputError(f"the text does not have these words near the number {name}")
    return Stretch(*min(found, key=lambda own: (max(own[0] - anchor[1], anchor[0] - own[1], 0), own[1] - own[0])))


def _occurrences(words: str, text: str, near: tuple[int, int]) -> Iterator[tuple[int, int]]:
    """Yield the offsets at which the words occur close to `near`, ignoring differences in white space.

    An ellipsis with a space on each side stands for any words in between, as in "the old ... boat".
    """
    parts = [re.sub(r"\\(.)", r"\1", part).split() for part in _GAP.split(words, maxsplit=1)]
    patterns = [r"\s+".join(map(re.escape, part)) for part in parts if part]
    if not patterns:
        return
    opening, closing = (r"(?<!\w)" * words.strip()[0].isalnum()), (r"(?!\w)" * words.strip()[-1].isalnum())
    first = re.compile(opening + patterns[0] + closing * (len(patterns) == 1))
    last, stop = re.compile(patterns[-1] + closing), near[1] + _REACH
    for found in first.finditer(text, max(near[0] - _REACH, 0), stop):
        if len(patterns) == 1:
            yield found.span()
        else:
            yield from ((found.start(), end.end()) for end in last.finditer(text, found.end(), stop))
