"""Annotated documents as training examples."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from anaphor.analysis.words import PARAGRAPH, Words, adopt_words, split_words
from anaphor.formats.annotated import Annotated, Chains, Span, Syntax
from anaphor.lang.language import Language

PARTIAL = "partial"
"""The name that is used in place of a scheme if only some mentions are annotated. Only those may then be compared."""


class SoftLabels(NamedTuple):
    """A teacher's predictions for a text under one scheme. Each array but `odds` has a row or a column per mention."""

    slots: np.ndarray
    spans: np.ndarray
    chains: np.ndarray
    candidates: np.ndarray
    probabilities: np.ndarray
    """For each mention, the probability that it starts a new entity, followed by the probability of each candidate."""
    odds: np.ndarray
    """For each slot of the text (see `mentions.detection`), the log odds that it holds a mention."""


class TaughtWords(NamedTuple):
    """A teacher's analysis of a text. Each array has a row for each word."""

    labels: np.ndarray
    """A column for each property in `WORD_LABELS`."""
    parents: np.ndarray
    relations: np.ndarray
    vectors: np.ndarray
    """The direction of each word's vector, in fewer dimensions than the teacher has."""


@dataclass(frozen=True)
class Example:
    """The words of a text with whatever annotation they have: trees, and chains under any number of schemes."""

    id: str
    text: str
    """The text into which the words' offsets point."""
    language: Language
    words: Words
    syntax: Syntax | None
    layers: Mapping[str, Chains]
    soft_labels: Mapping[str, SoftLabels] = field(default_factory=dict)
    taught_words: TaughtWords | None = None


def whole_example(document: Annotated, language: Language, layers: Mapping[str, Chains]) -> Example:
    """Turn a whole document into one example. `layers` holds its chains under each scheme.

    If the document's file has no tokens of its own, anaphor's tokeniser splits the text.
    """
    words = (
        adopt_words(document.text, document.tokens)
        if document.own_tokens
        else split_words(document.text, language.spelling)
    )

    def over_words(chain: tuple[Span, ...]) -> tuple[Span, ...]:
        spans = (span for span in chain if span.start < span.end)
        if document.own_tokens:
            return tuple(spans)
        return tuple(Span(*words.between(*document.offsets(span.start, span.end)), span.type) for span in spans)

    return Example(
        document.id,
        document.text,
        language,
        words,
        document.syntax,
        {name: tuple(map(over_words, c)) for name, c in layers.items()},
    )


def examples_of(
    document: Annotated, language: Language, layers: Mapping[str, Chains], longest: int = 2000
) -> Iterator[Example]:
    """Yield a document as one example, or as several of about equal length if it is too long for one training step."""
    whole = whole_example(document, language, layers)
    length, opens = len(whole.words), whole.words.opens_sentence
    breaks = np.append(np.arange(length) if opens is None else np.flatnonzero(opens), length)
    wanted = np.linspace(0, length, -(-length // longest) + 1)
    for start, end in pairwise(np.unique(breaks[np.searchsorted(breaks, wanted)]).tolist()):
        yield excerpt(whole, start, end)


def excerpt(example: Example, start: int, end: int) -> Example:
    """Return the part of an example from word `start` to word `end`, which must consist of whole sentences."""
    part, words, syntax = slice(start, end), example.words, example.syntax
    gaps = np.append(PARAGRAPH, words.gaps[part][1:])
    opens = None if words.opens_sentence is None else words.opens_sentence[part]
    if syntax:
        parents = tuple(max(parent - start, -1) for parent in syntax.parents[part])
        syntax = Syntax(syntax.tags[part], syntax.features[part], parents, syntax.relations[part])

    def inside(chain: tuple[Span, ...]) -> tuple[Span, ...]:
        return tuple(Span(m.start - start, m.end - start, m.type) for m in chain if start <= m.start < m.end <= end)

    layers = {scheme: tuple(filter(None, map(inside, chains))) for scheme, chains in example.layers.items()}
    return Example(
        example.id,
        example.text,
        example.language,
        Words(words.forms[part], words.starts[part], words.ends[part], gaps, opens),
        syntax,
        layers,
    )
