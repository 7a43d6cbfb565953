"""What the adapters for retrieval frameworks share: rewriting chunks in the context of their whole document."""

from bisect import bisect_left
from collections.abc import Hashable, Iterator, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple, Self

from anaphor.document import Offsets
from anaphor.errors import InputError, check_probability
from anaphor.merging.matching import named_things
from anaphor.resolver import Resolver
from anaphor.result import Result
from anaphor.rewriting.chunks import find_chunks

ORIGINAL, ENTITIES, ERROR = "coref_original", "coref_entities", "coref_error"
"""The keys that a chunk's metadata gains."""


class Split(NamedTuple):
    """A document's text with its chunks. If `chunks` is None, the document has not been split."""

    text: str
    chunks: Sequence[str] | Sequence[Offsets] | None = None

    @classmethod
    def of(cls, text: str, chunks: Sequence[str]) -> Self:
        """Pair a text with its chunks or, if the splitter has changed more than their spacing, rejoin those."""
        try:
            list(find_chunks(text, chunks))
        except InputError:
            return cls.rejoined([(chunk, None) for chunk in chunks])
        return cls(text, chunks)

    @classmethod
    def rejoined(cls, chunks: Sequence[tuple[str, int | None]]) -> Self:
        """Put a document together again from its chunks, each given with its offset if that is known.

        The overlap of two chunks is read only once. What a splitter dropped between them is taken to be white space.
        """
        pieces, offsets, length, last = list[str](), [], 0, ""
        last_end: int | None = None
        for chunk, start in chunks:
            gap = None if start is None or last_end is None else start - last_end
            overlap = -gap if gap and 0 < -gap <= len(chunk) and last.endswith(chunk[:-gap]) else 0
            # A single character becomes a line break, which keeps a heading on its own line and only wraps prose.
            space = "" if overlap or gap == 0 or not pieces else "\n" if gap == 1 else "\n\n"
            pieces.append(space + chunk[overlap:])
            length += len(pieces[-1])
            offsets.append((length - len(chunk), length))
            last, last_end = chunk, None if start is None else start + len(chunk)
        return cls("".join(pieces), offsets)


class Piece(NamedTuple):
    """A chunk as a framework holds it after splitting."""

    text: str
    source: Hashable | None
    """The id of the document that it was cut from, or None if it is a whole document."""
    start: int | None


class RewrittenChunk(NamedTuple):
    """A rewritten chunk, with the names of the things that it mentions, and the reason if it was not resolved."""

    text: str
    entities: list[str]
    error: str | None

    def metadata(self, original: str, given: Mapping[str, Any]) -> dict[str, Any]:
        """Return the chunk's metadata with the new keys. A chunk that is rewritten again keeps its first original."""
        return {ORIGINAL: original, **given, ENTITIES: self.entities, **({ERROR: self.error} if self.error else {})}


@cache
def cached_resolver(model: str, lang: str, threads: int | None) -> Resolver:
    """Return a resolver that is loaded only once, so that an adapter need hold nothing but its settings."""
    return Resolver(model, lang, threads=threads)


class ChunkRewriter(NamedTuple):
    """Rewrites chunks. The fields are arguments of `Resolver` and of `Result.rewrite`."""

    model: str
    lang: str
    threads: int | None
    descriptions: bool
    annotate: bool
    threshold: float | None

    def load(self) -> Resolver:
        """Check the settings, and return the resolver."""
        check_probability("threshold", self.threshold or 0.0)
        return cached_resolver(self.model, self.lang, self.threads)

    def splits(self, splits: Sequence[Split]) -> Iterator[list[RewrittenChunk]]:
        """Yield the rewritten chunks of each document. One that was not split gives a single chunk."""
        return map(self._chunks, self.load().pipe(split.text for split in splits), splits, strict=True)

    def pieces(self, pieces: Sequence[Piece]) -> list[RewrittenChunk]:
        """Rewrite each piece together with the others from the same document, and return them in the given order."""
        places: dict[Hashable, list[int]] = {}
        for place, piece in enumerate(pieces):
            places.setdefault(place if piece.source is None else (piece.source,), []).append(place)
        splits = [
            Split(pieces[own[0]].text)
            if pieces[own[0]].source is None
            else Split.rejoined([(pieces[place].text, pieces[place].start) for place in own])
            for own in places.values()
        ]
        found = {
            place: chunk
            for own, chunks in zip(places.values(), self.splits(splits), strict=True)
            for place, chunk in zip(own, chunks, strict=True)
        }
        return [found[place] for place in range(len(pieces))]

    def _chunks(self, result: Result, split: Split) -> list[RewrittenChunk]:
        rewritten = result.rewrite(
            per=split.chunks, descriptions=self.descriptions, annotate=self.annotate, threshold=self.threshold
        )
        things = [] if result.error else named_things(result)
        named = sorted((mention.start, name) for thing in things for name in [thing.name] for mention in thing.mentions)

        def chunk(text: str, start: int, end: int) -> RewrittenChunk:
            inside = named[bisect_left(named, (start,)) : bisect_left(named, (end,))]
            return RewrittenChunk(text, list(dict.fromkeys(name for _, name in inside)), result.error)

        if split.chunks is None:
            return [chunk(rewritten.text, 0, len(split.text))]
        return [chunk(text, unit.start, unit.end) for text, unit in zip(rewritten.chunks, rewritten.units, strict=True)]
