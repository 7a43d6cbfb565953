"""Collects the prose of a document piece by piece, and remembers where each character came from."""

import re
from array import array
from collections.abc import Callable, Sequence
from typing import NamedTuple

from anaphor.document import Offsets

KEPT, HEADING, QUOTED = 1, 2, 4
"""The marks that a character can have: it must not be changed, it is in a heading, or markup shows it to be quoted."""

Escape = Callable[[str, str], str | None]
"""Takes a replacement and the character that follows it, and returns it as the format writes it, or None."""


class Mapped(NamedTuple):
    """A text with, for each character, its marks and the offsets of the source that it stands for."""

    text: str
    starts: Sequence[int]
    ends: Sequence[int]
    marks: bytes

    @classmethod
    def of(cls, source: str) -> Mapped:
        """Return the whole source, in which each character stands for itself."""
        return cls(source, range(len(source)), range(1, len(source) + 1), bytes(len(source)))

    def part(self, start: int, end: int | None = None) -> Mapped:
        """Return a slice."""
        return Mapped(self.text[start:end], self.starts[start:end], self.ends[start:end], self.marks[start:end])

    def reading(self, text: str) -> Mapped:
        """Return another text, such as a decoded entity, each of whose characters stands for the whole of this one."""
        count = len(text)
        return Mapped(text, [self.starts[0]] * count, [self.ends[-1]] * count, self.marks[:1] * count)

    def marked(self, marks: int) -> Mapped:
        """Return the text with further marks on each character."""
        return self._replace(marks=self.marks.translate(_WITH_MARKS[marks])) if marks else self

    def plainly_spaced(self) -> Mapped:
        """Return the text, at the same length, with plain line ends, and spaces for hard spaces and colour codes."""
        return self._replace(
            text=_ODD_SPACING.sub(lambda own: "\n" if own[0] == "\r" else " " * len(own[0]), self.text)
        )

    def kept(self) -> Mapped:
        """Return the text marked as one that must not be changed."""
        return self.marked(KEPT)


_ODD_SPACING = re.compile(r"\r(?!\n)|[\u00a0\u202f]|\x1b\[[0-9;]{0,20}m")
_WITH_MARKS = [bytes(old | new for old in range(256)) for new in range(8)]


class Turn(NamedTuple):
    """What one person says, with the offsets of their name and, if the document gives it, of their addressee's."""

    speaker: Offsets
    addressee: Offsets | None
    start: int
    end: int


class StandIn(NamedTuple):
    """A piece of code that a made-up name stands for in the prose."""

    source: Offsets
    plain: str
    """The code without its markup."""


class Builder:
    """The prose that has been read so far. Its turns have offsets into the prose, and its escapes into the source."""

    def __init__(self, outer: Builder | None = None) -> None:
        self._pieces: list[str] = []
        self._starts, self._ends, self._marks = array("i"), array("i"), bytearray()
        self._at_opening = True
        self._open_turn: Turn | None = None
        self._names: dict[str, str] = outer._names if outer else {}
        self.stand_ins: dict[str, StandIn] = outer.stand_ins if outer else {}
        self.escapes: list[tuple[int, int, Escape]] = outer.escapes if outer else []
        self.turns: list[Turn] = []

    def copy(self, view: Mapped) -> None:
        """Add a piece of prose."""
        self._pieces.append(view.text)
        self._starts.extend(view.starts)
        self._ends.extend(view.ends)
        self._marks += view.marks
        self._at_opening = self._at_opening and not view.text.strip()

    def insert(self, text: str) -> None:
        """Add spacing or punctuation that stands for nothing in the source."""
        places = [self._ends[-1] if self._ends else 0] * len(text)
        self.copy(Mapped(text, places, places, bytes([KEPT]) * len(text)))

    def paragraph(self) -> None:
        """Start a new paragraph, unless the present one is still empty."""
        if not self._at_opening:
            self.insert("\n\n")
            self._at_opening = True

    def code(self, view: Mapped, plain: str) -> None:
        """Add a made-up name in the place of inline code, so that the sentence around it stays whole."""
        name = self._names.setdefault(plain, f"Xq{len(self._names) + 1}")
        self.stand_ins.setdefault(name, StandIn((view.starts[0], view.ends[-1]), plain))
        self.copy(view.reading(name).kept())

    def label(self, name: Mapped) -> Offsets:
        """Start a paragraph with the name of a speaker or an addressee, and return its offsets in the prose."""
        self.paragraph()
        start = len(self._marks)
        self.copy(name.kept())
        return start, len(self._marks)

    def begin_turn(self, speaker: Offsets, addressee: Offsets | None = None) -> None:
        """Record that what follows is said by this speaker, until `end_turn` is called."""
        self._open_turn, self._at_opening = Turn(speaker, addressee, len(self._marks), 0), True

    def end_turn(self) -> None:
        """End the present turn, if there is one, and its paragraph."""
        if self._open_turn:
            self.turns.append(self._open_turn._replace(end=len(self._marks)))
            self._open_turn, self._at_opening = None, False
        self.paragraph()

    def escape(self, view: Mapped, escape: Escape) -> None:
        """Record how replacements are written in this part of the source. Outer parts must be recorded first."""
        if view.text:
            self.escapes.append((view.starts[0], view.ends[-1], escape))

    def mapped(self) -> Mapped:
        """Return all the prose."""
        return Mapped("".join(self._pieces), self._starts, self._ends, bytes(self._marks))
