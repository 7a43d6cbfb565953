"""The bracket notation with which both CoNLL-2012 and CoNLL-U mark mentions on words."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple, TypeVar

from anaphor.formats.annotated import Annotated, Node

Error = Callable[[int, str], Exception]
"""A function that builds an exception from a line number and a cause."""
Kept = TypeVar("Kept")


class Pairing[Kept]:
    """Pairs each closing bracket with the most recently opened bracket of the same name."""

    def __init__(self, error: Error) -> None:
        self._error = error
        self._open: dict[str, list[tuple[int, Kept]]] = defaultdict(list)

    def open(self, name: str, line: int, kept: Kept) -> None:
        """Open a bracket, and store the value `kept` until the bracket is closed."""
        self._open[name].append((line, kept))

    def is_open(self, name: str) -> bool:
        """Return whether a bracket of this name is open."""
        return bool(self._open[name])

    def close(self, name: str, line: int) -> Kept:
        """Close the most recently opened bracket of this name, and return the value that was stored with it."""
        if not self.is_open(name):
            raise self._error(line, f"unbalanced bracket: a mention of {name} ends that never began")
        return self._open[name].pop()[1]

    def finish(self) -> None:
        """Raise an error if any bracket is still open."""
        if left := [(line, name) for name, stack in self._open.items() for line, _ in stack]:
            line, name = min(left)
            raise self._error(line, f"unbalanced bracket: a mention of {name} begins that never ends")


class Bracket(NamedTuple):
    """A span of nodes, with the labels to write in its opening and its closing bracket."""

    first: Node
    last: Node
    opening: str
    closing: str


def bracket_marks(brackets: Iterable[Bracket]) -> dict[Node, list[str]]:
    """Return the brackets to write at each node.

    Closing brackets come before opening ones. A longer mention opens before a shorter one and closes after it.
    """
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
    """Yield the range of word indices of each sentence.

    If the document has no trees, sentences are joined wherever a mention runs across their boundary.
    """
    crossed = set()
    if not document.syntax:
        crossed = {word for chain in document.response for span in chain for word in range(span.start + 1, span.end)}
    firsts = sorted({0, *(document.tokens.sentence_starts or ()), len(document.tokens)} - crossed)
    return (range(start, end) for start, end in pairwise(firsts))
