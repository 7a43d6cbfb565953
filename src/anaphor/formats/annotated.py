"""A document as an annotation file holds it: words, perhaps trees, and chains of word spans."""

from collections.abc import Sequence
from dataclasses import dataclass

from anaphor.document import Tokens


@dataclass(frozen=True, slots=True)
class Syntax:
    """Universal Dependencies columns, one item a word."""

    tags: tuple[str, ...]
    features: tuple[str, ...]
    parents: tuple[int, ...]
    """Word indices over the whole document; -1 at a root."""
    relations: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Span:
    """A mention as word indices over the whole document, the end exclusive."""

    start: int
    end: int
    type: str | None = None


@dataclass(frozen=True, slots=True)
class Annotated:
    """One document of a file. `text` is its raw text, into which `tokens` point."""

    id: str
    text: str
    tokens: Tokens
    syntax: Syntax | None = None
    chains: tuple[tuple[Span, ...], ...] = ()


def tree_head(start: int, end: int, parents: Sequence[int], tags: Sequence[str]) -> int:
    """The first word of a span, punctuation aside, whose parent lies outside it."""
    tops = [word for word in range(start, end) if not start <= parents[word] < end]
    return next((word for word in tops if tags[word] != "PUNCT"), tops[0] if tops else start)
