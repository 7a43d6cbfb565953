"""A document as an annotation file holds it: words, perhaps trees, and chains of word spans."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from anaphor.document import Tokens

Node = float
"""A word's index over the whole document. An empty node, such as a dropped pronoun, lies between two."""


@dataclass(frozen=True, slots=True)
class Syntax:
    """Dependency trees, one item a word."""

    tags: tuple[str, ...]
    features: tuple[str, ...]
    parents: tuple[int, ...]
    """Word indices over the whole document; -1 at a root."""
    relations: tuple[str, ...]


class Span(NamedTuple):
    """A mention from its first word to before `end`."""

    start: int
    end: int
    type: str | None = None
    head: Node | None = None
    """Only where the file names one."""
    irregular: tuple[Node, ...] | None = None
    """All its nodes, where it has gaps or empty nodes."""
    minimal: tuple[tuple[int, int], ...] = ()
    """MUC's MIN: a response must cover one of these stretches."""
    optional: bool = False
    """MUC's OPT: it counts only if the response has it."""

    @classmethod
    def over(cls, nodes: Sequence[Node], type: str | None = None, head: Node | None = None) -> Span:
        """The mention of these nodes, which are in order."""
        words = [int(node) for node in nodes if node % 1 == 0]
        start, end = (words[0], words[-1] + 1) if words else (int(nodes[0] + 1),) * 2
        return cls(start, end, type, head, None if len(nodes) == len(words) == end - start else tuple(nodes))

    @property
    def nodes(self) -> Sequence[Node]:
        """Its nodes in order."""
        return self.irregular or range(self.start, self.end)


Chains = tuple[tuple[Span, ...], ...]


class Quotation(NamedTuple):
    """Direct speech, from its first word to before `end`."""

    start: int
    end: int
    speaker: Span | None = None
    """Any one mention of who says it, if that is known."""
    addressee: Span | None = None


@dataclass(frozen=True, slots=True)
class EmptyNode:
    """A node that is no word."""

    sentence: int
    dependencies: frozenset[tuple[str, str]]
    """Each parent's id in the sentence, with the relation to it."""


@dataclass(frozen=True, slots=True)
class Annotated:
    """One document of a file. `text` is its raw text, into which `tokens` point."""

    id: str
    text: str
    tokens: Tokens
    syntax: Syntax | None = None
    chains: Chains = ()
    predicted: Chains | None = None
    """A system's chains, where they stand beside the file's own."""
    speakers: tuple[str, ...] | None = None
    """One a word."""
    empty_nodes: Mapping[Node, EmptyNode] = field(default_factory=dict)
    own_tokens: bool = True
    """False where the file marks offsets in running text, and the tokens only serve to hold them."""
    place: str = ""
    """The file and line at which the document begins, for messages."""
    source: object = None
    """What its format keeps so that it can write the document back unchanged."""
    fields: Mapping[str, Any] = field(default_factory=dict)
    """Those of its JSON row that the format does not define."""
    candidates: tuple[Span, ...] = ()
    """Phrases that a sheet offers for labelling, whether or not they are in a chain."""
    quotations: tuple[Quotation, ...] = ()

    @property
    def response(self) -> Chains:
        """The chains to write or to score."""
        return self.chains if self.predicted is None else self.predicted

    def offsets(self, start: int, end: int) -> tuple[int, int]:
        """Where one or more words stand in the text."""
        return self.tokens.starts[start], self.tokens.ends[end - 1]

    def head_word(self, span: Span) -> int:
        """The head that the file names, else the one in the tree, else the first word."""
        if span.head is not None and span.head % 1 == 0:
            return int(span.head)
        return tree_head(span.start, span.end, self.syntax.parents, self.syntax.tags) if self.syntax else span.start


def known_speakers(speakers: tuple[str, ...]) -> tuple[str, ...] | None:
    """None where a file's column holds only blanks."""
    return None if set(speakers) <= {"-", "_", ""} else speakers


def tree_head(start: int, end: int, parents: Sequence[int], tags: Sequence[str]) -> int:
    """The first word of a span, punctuation aside, whose parent lies outside it."""
    tops = [word for word in range(start, end) if not start <= parents[word] < end]
    return next((word for word in tops if tags[word] != "PUNCT"), tops[0] if tops else start)


def in_text_order(chain: Sequence[Span]) -> tuple[Span, ...]:
    """The mentions by their start, a longer one first."""
    return tuple(sorted(chain, key=lambda span: (span.nodes[0], -span.nodes[-1])))
