"""Finds a caller's chunks in the text that they were cut from, even if the splitter changed their white space."""

from array import array
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from operator import index
from typing import Any, NamedTuple

from anaphor.errors import InputError


class Chunk(NamedTuple):
    """A chunk, with the offsets of the stretch of the text that it was cut from."""

    start: int
    end: int
    text: str = ""
    """The chunk as the caller gave it. It is set, like `places`, only if it differs from that stretch."""
    places: Sequence[int] = ()
    """For each visible character of `text`, its offset in the whole text."""

    def edited(self, edits: Iterable[tuple[int, int, str]]) -> str:
        """Return `text` with the edits made. Their offsets point into the whole text."""
        own, pieces, done = _visible(self.text), list[str](), 0
        for start, end, text in edits:
            first, stop = bisect_left(self.places, start), bisect_left(self.places, end)
            if first < stop:
                pieces += self.text[done : own[first]], text if self.places[first] == start else ""
                done = own[stop - 1] + 1
        return "".join(pieces) + self.text[done:]


def find_chunks(text: str, chunks: Iterable[Any]) -> Iterator[Chunk]:
    """Locate each chunk, which is either a pair of offsets or a string.

    Strings must be given in text order. Chunks may overlap.
    """
    finder, last = _Finder(text), Chunk(-1, 0)
    for number, chunk in enumerate(chunks):
        if isinstance(chunk, str):
            if (found := finder.after(last, chunk)) is None:
                raise InputError(f"per: chunk {number} is not in the text after the one before it")
        else:
            try:
                start, end = map(index, chunk)
            except TypeError, ValueError:
                raise InputError(f"per: chunk {number} is neither a string nor a pair of offsets") from None
            if not 0 <= start <= end <= len(text):
                raise InputError(f"per: chunk {number}, at {start}-{end}, does not lie in the text")
            found = Chunk(start, end)
        yield (last := found)


def _visible(text: str) -> Sequence[int]:
    """Return the offsets of the characters that a splitter keeps as they are."""
    return array("l", (at for at, character in enumerate(text) if character != " " and character.isprintable()))


def _squeezed(text: str) -> str:
    return "".join(filter(str.isprintable, text)).replace(" ", "")


class _Finder:
    """Searches a text for chunks. Where a chunk is not in it as it stands, only visible characters are compared."""

    def __init__(self, text: str) -> None:
        self._text = text

    @cached_property
    def _index(self) -> tuple[str, Sequence[int]]:
        return _squeezed(self._text), _visible(self._text)

    def after(self, last: Chunk, chunk: str) -> Chunk | None:
        """Return the first place of the chunk that both starts and ends after the last one does."""
        earliest = max(last.start + 1, last.end - len(chunk) + 1)
        adjoining = self._text.find(chunk, earliest, last.end + len(chunk) + 2)
        if adjoining >= 0:
            return Chunk(adjoining, adjoining + len(chunk))
        places = self._places(last, chunk)
        exact = self._text.find(chunk, earliest, places[0] + len(chunk) if places else None)
        if exact >= 0:
            return Chunk(exact, exact + len(chunk))
        return Chunk(places[0], places[-1] + 1, chunk, places) if places else None

    def _places(self, last: Chunk, chunk: str) -> Sequence[int]:
        (text, offsets), wanted = self._index, _squeezed(chunk)
        at = max(bisect_left(offsets, last.start + 1), bisect_left(offsets, last.end) - len(wanted) + 1)
        if (found := text.find(wanted, at)) >= 0:
            return offsets[found : found + len(wanted)]
        # A splitter may join two sections and leave out the heading between them, so each line is looked for alone.
        places: list[int] = []
        for line in map(_squeezed, chunk.splitlines()):
            if (found := text.find(line, at)) < 0:
                return ()
            at = found + len(line)
            places += offsets[found:at]
        return places
