"""Mentions as brackets on words, as both CoNLL formats have them."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple, TypeVar

from anaphor.formats.annotated import Annotated, Node

Error = Callable[[int, str], Exception]
"""Makes an error from a line and a cause."""
Kept = TypeVar("Kept")


class Pairing[Kept]:
    """Pairs each closing bracket with the last open one of its name."""

    def __init__(self, error: Error) -> None:
        self._error = error
        self._open: dict[str, list[tuple[int, Kept]]] = defaultdict(list)

    def open(self, name: str, line: int, kept: Kept) -> None:
        """Keep something until the bracket closes."""
        self._open[name].append((line, kept))

    def is_open(self, name: str) -> bool:
        """Whether there is a bracket to close."""
        return bool(self._open[name])

    def close(self, name: str, line: int) -> Kept:
        """What was kept."""
        if not self.is_open(name):
            raise self._error(line, f"unbalanced bracket: a mention of {name} ends that never began")
        return self._open[name].pop()[1]

    def finish(self) -> None:
        """Refuse brackets that are still open."""
        if left := [(line, name) for name, stack in self._open.items() for line, _ in stack]:
            line, name = min(left)
            raise self._error(line, f"unbalanced bracket: a mention of {name} begins that never ends")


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
