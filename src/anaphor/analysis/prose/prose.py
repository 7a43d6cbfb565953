"""The prose of a document, and the conversion of offsets, results and edits between the two."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from anaphor.analysis.prose.builder import KEPT, Escape, Mapped, StandIn, Turn
from anaphor.document import Document, Mention, Offsets
from anaphor.formats.text import Text

_STAND_IN = re.compile(r"(?i)Xq\d+")
_PLAIN_CODE = re.compile(r"`[^\s|`]{1,60}`|<(\w+)>[^\s|<>]{1,60}</\1>")
"""Only code of one word, without links or attributes, is ever copied into a replacement."""


@dataclass(frozen=True)
class Prose:
    """What the model reads of a document. Its `text` is the source itself if that is plain text."""

    source: str
    view: Mapped
    turns: tuple[Turn, ...]
    stand_ins: Mapping[str, StandIn]
    escapes: tuple[tuple[int, int, Escape], ...]

    @property
    def text(self) -> str:
        """The prose as plain text."""
        return self.view.text

    def to_source(self, start: int, end: int) -> Offsets:
        """Convert offsets into the prose to offsets into the source."""
        first = self.view.starts[start] if start < len(self.text) else len(self.source)
        return first, max(first, self.view.ends[end - 1]) if end > start else first

    def from_source(self, start: int, end: int) -> Offsets:
        """Return the offsets of the prose that lies between two offsets into the source."""
        first = bisect_right(self.view.ends, start)
        return first, max(first, bisect_left(self.view.starts, end))

    def in_source(self, document: Document) -> Document:
        """Convert a result for the prose into one for the source."""
        if self.text is self.source:
            return document
        moved = _moved(document, self.source, self.to_source)
        entities = (replace(own, name=self.plain(own.name)) for own in moved.entities)
        if tokens := document.tokens:
            starts = tuple(self.view.starts[start] for start in tokens.starts)
            ends = tuple(self.view.ends[end - 1] for end in tokens.ends)
            forms = tuple(
                "_".join(self.stand_ins[f].plain.split()) or "_" if f in self.stand_ins else f for f in tokens.forms
            )
            tokens = replace(tokens, forms=forms, starts=starts, ends=ends)
        return replace(moved, entities=tuple(entities), tokens=tokens)

    def in_prose(self, document: Document) -> Document:
        """Convert a result for the source into one for the prose. A mention outside the prose becomes empty."""
        return document if self.text is self.source else _moved(document, self.text, self.from_source)

    def plain(self, text: str) -> str:
        """Return a phrase of the prose with the code in the place of each name that was made up for it."""
        return _STAND_IN.sub(self._plain, text)

    def _plain(self, found: re.Match[str]) -> str:
        return own.plain if (own := self.stand_ins.get(found[0].title())) else found[0]

    def has(self, mark: int, start: int, end: int) -> bool:
        """Return whether any character between these offsets into the prose has the mark."""
        return any(own & mark for own in self.view.marks[start:end])

    def may_change(self, start: int, end: int) -> bool:
        """Return whether this stretch of the prose is one piece of the source, with no markup or protection in it."""
        starts, ends, (first, last) = self.view.starts, self.view.ends, self.to_source(start, end)
        is_whole = all(starts[at] <= ends[at - 1] for at in range(start + 1, end))
        is_alone = (not start or ends[start - 1] <= first) and (end == len(ends) or starts[end] >= last)
        return is_whole and is_alone and not self.has(KEPT, start, end) and 1 not in self._protected[first:last]

    @cached_property
    def _protected(self) -> bytearray:
        spans = self.source.protected if isinstance(self.source, Text) else ()
        covered = bytearray(len(self.source) if spans else 0)
        for start, end in spans:
            covered[start:end] = b"\1" * (end - start)
        return covered

    def written(self, text: str, end: int) -> str | None:
        """Return a replacement that ends at this offset into the prose as the source must have it, or None."""
        at = self.view.ends[end - 1]
        escaped: str | None = text
        for first, last, escape in reversed(self.escapes):
            if escaped and first < at <= last:
                escaped = escape(escaped, self.source[at : at + 1])
        if not escaped or not self.stand_ins:
            return escaped
        spans = {own: code.source for own in _STAND_IN.findall(escaped) if (code := self.stand_ins.get(own.title()))}
        codes = {name: self.source[start:stop] for name, (start, stop) in spans.items()}
        if not all(map(_PLAIN_CODE.fullmatch, codes.values())):
            return None
        return _STAND_IN.sub(lambda found: codes.get(found[0], found[0]), escaped)


def _moved(document: Document, text: str, move: Callable[[int, int], Offsets]) -> Document:
    """Return the document for another text, with all offsets converted, and without its tokens."""

    def mention(own: Mention) -> Mention:
        start, end = move(own.start, own.end)
        return Mention(start, end, text[start:end], move(*own.head), own.antecedent, own.confidence)

    spans = (move(own.start, own.end) for own in document.quotations)
    return replace(
        document,
        text=text,
        tokens=None,
        entities=tuple(replace(own, mentions=tuple(map(mention, own.mentions))) for own in document.entities),
        foreign_paragraphs=tuple(move(*span) for span in document.foreign_paragraphs),
        quotations=tuple(replace(own, start=a, end=b) for own, (a, b) in zip(document.quotations, spans, strict=True)),
    )
