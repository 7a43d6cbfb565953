"""A document as it is stored in an annotation file: its words, optional trees, and chains of word spans."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from anaphor.document import Tokens

Node = float
"""The index of a word, counted over the whole document.

An empty node, such as a dropped pronoun, has a fractional index between those of two words.
"""


@dataclass(frozen=True, slots=True)
class Syntax:
    """The dependency trees of a document. Each field has one item for each word."""

    tags: tuple[str, ...]
    features: tuple[str, ...]
    parents: tuple[int, ...]
    """The index of each word's parent, counted over the whole document, or -1 for a root."""
    relations: tuple[str, ...]
    lemmas: tuple[str, ...] | None = None


class Span(NamedTuple):
    """A mention as a span of words, from `start` up to but not including `end`."""

    start: int
    end: int
    type: str | None = None
    head: Node | None = None
    """The head of the mention. It is set only if the file names one."""
    irregular: tuple[Node, ...] | None = None
    """All the nodes of the mention if it is discontinuous or contains empty nodes, and otherwise None."""
    minimal: tuple[tuple[int, int], ...] = ()
    """The minimal spans from MUC's MIN attribute. A response mention must cover one of them to match."""
    optional: bool = False
    """Whether MUC marks the mention as optional (OPT), so that it is scored only if the response has it."""

    @classmethod
    def over(cls, nodes: Sequence[Node], type: str | None = None, head: Node | None = None) -> Span:
        """Build the mention that consists of the given nodes, which must be in text order."""
        words = [int(node) for node in nodes if node % 1 == 0]
        start, end = (words[0], words[-1] + 1) if words else (int(nodes[0] + 1),) * 2
        return cls(start, end, type, head, None if len(nodes) == len(words) == end - start else tuple(nodes))

    @property
    def nodes(self) -> Sequence[Node]:
        """The nodes of the mention in text order."""
        return self.irregular or range(self.start, self.end)


Chains = tuple[tuple[Span, ...], ...]


class Quotation(NamedTuple):
    """A stretch of direct speech, from the word `start` up to but not including the word `end`."""

    start: int
    end: int
    speaker: Span | None = None
    """Any one mention of the speaker, if the speaker is known."""
    addressee: Span | None = None


@dataclass(frozen=True, slots=True)
class EmptyNode:
    """A node of the tree that is not a word of the text, such as a dropped pronoun."""

    sentence: int
    dependencies: frozenset[tuple[str, str]]
    """A pair for each parent of the node: the parent's id within the sentence, and the dependency relation."""


@dataclass(frozen=True, slots=True)
class Annotated:
    """One document of an annotation file. `text` is its raw text, and the offsets of `tokens` refer to that text."""

    id: str
    text: str
    tokens: Tokens
    syntax: Syntax | None = None
    chains: Chains = ()
    predicted: Chains | None = None
    """The chains that a system predicted, if the document holds them in addition to the file's own `chains`."""
    speakers: tuple[str, ...] | None = None
    """The speaker of each word."""
    empty_nodes: Mapping[Node, EmptyNode] = field(default_factory=dict)
    own_tokens: bool = True
    """Whether the tokens come from the file.

    This is False if the file marks mentions by offsets in running text, and the tokens were made only to hold them.
    """
    place: str = ""
    """The file and line at which the document begins, for messages."""
    source: object = None
    """Whatever the reader of the format keeps so that the document can be written back unchanged."""
    fields: Mapping[str, Any] = field(default_factory=dict)
    """The fields of the document's JSON row that the format does not define."""
    candidates: tuple[Span, ...] = ()
    """Phrases that a sheet offers for labelling, whether or not they are in a chain."""
    quotations: tuple[Quotation, ...] = ()

    @property
    def response(self) -> Chains:
        """The chains to write or to score: the prediction if there is one, and otherwise the file's own."""
        return self.chains if self.predicted is None else self.predicted

    def offsets(self, start: int, end: int) -> tuple[int, int]:
        """Return the character offsets of the words from `start` up to but not including `end`."""
        return self.tokens.starts[start], self.tokens.ends[end - 1]

    def head_word(self, span: Span) -> int:
        """Return a span's head word: the one that the file names, else the head in the tree, else the first word."""
        if span.head is not None and span.head % 1 == 0:
            return int(span.head)
        return tree_head(span.start, span.end, self.syntax.parents, self.syntax.tags) if self.syntax else span.start


def known_speakers(speakers: tuple[str, ...]) -> tuple[str, ...] | None:
    """Return the speakers, or None if the file's speaker column holds only placeholders such as "-"."""
    return None if set(speakers) <= {"-", "_", ""} else speakers


def tree_head(start: int, end: int, parents: Sequence[int], tags: Sequence[str]) -> int:
    """Return the first word of a span whose parent lies outside it, preferring words that are not punctuation."""
    tops = [word for word in range(start, end) if not start <= parents[word] < end]
    return next((word for word in tops if tags[word] != "PUNCT"), tops[0] if tops else start)


def in_text_order(chain: Sequence[Span]) -> tuple[Span, ...]:
    """Sort mentions by their start. Of two with the same start, the longer comes first."""
    return tuple(sorted(chain, key=lambda span: (span.nodes[0], -span.nodes[-1])))
