"""Mentions as brackets on words, as both CoNLL formats have them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from anaphor.formats.annotated import Annotated, Node


class Bracket(NamedTuple):
    """A stretch of nodes, with what is written at its start and at its end."""

    first: Node
    last: Node
    opening: str
    closing: str


def bracket_marks(brackets: Iterable[Bracket]) -> dict[Node, list[str]]:
    """The marks of each node: closings before openings; a longer mention opens first and closes last."""
    closings: dict[Node, list[str]] = defaultdict(list)
    openings: dict[Node, list[str]] = defaultdict(list)
    singles: dict[Node, list[str]] = defaultdict(list)
    for first, last, opening, closing in sorted(brackets, key=lambda bracket: (bracket.first, -bracket.last)):
        if first == last:
            singles[first].append(f"({opening})")
        else:
            openings[first].append(f"({opening}")
            closings[last].insert(0, f"{closing})")
    return {
        node: closings[node] + openings[node] + singles[node] if openings[node] else singles[node] + closings[node]
        for node in {*closings, *openings, *singles}
    }


def sentences(document: Annotated) -> Iterator[range]:
    """The words of each sentence. Without trees, sentences that a mention runs across are joined."""
    crossed = set()
    if not document.syntax:
        crossed = {word for chain in document.response for span in chain for word in range(span.start + 1, span.end)}
    firsts = sorted({0, *(document.tokens.sentence_starts or ()), len(document.tokens)} - crossed)
    return (range(start, end) for start, end in pairwise(firsts))
