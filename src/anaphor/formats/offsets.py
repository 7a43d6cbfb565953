"""Converting between mentions given as character offsets and mentions given as word spans."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

from anaphor.document import Document, Entity, Mention, Tokens
from anaphor.formats.annotated import Annotated, Chains, Span, in_text_order

_TOKEN = re.compile(r"\w+|\S")
_SENTENCE_END = re.compile(r"""[.!?]["')\]”’]*\s+(?=["'(\[“‘„»]?[^\W\d_a-zà-ÿ])|\n[^\S\n]*\n""")


def plain_tokens(text: str, edges: Iterable[int]) -> Tokens:
    """Tokenise a text into runs of word characters and single symbols, also splitting at the offsets in `edges`.

    Sentences are split at blank lines and at punctuation that is likely to end one.
    """
    cuts = sorted(set(edges))
    bounds: list[tuple[int, int]] = []
    for token in _TOKEN.finditer(text):
        start, end = token.span()
        bounds += pairwise([start, *cuts[bisect_right(cuts, start) : bisect_left(cuts, end)], end])
    starts, ends = tuple(start for start, _ in bounds), tuple(end for _, end in bounds)
    firsts = {0, *(bisect_left(starts, stop.end()) for stop in _SENTENCE_END.finditer(text))} - {len(starts)}
    return Tokens(tuple(text[start:end] for start, end in bounds), starts, ends, tuple(sorted(firsts)))


def words_between(starts: Any, ends: Any, start: int, end: int) -> tuple[int, int]:
    """Return the indices of the first word that the offsets touch and of the word after the last one.

    `starts` and `ends` are the offsets of all words. If a preposition and an article share their offsets, as in German
    "im Haus", a phrase that continues after them begins at the article.
    """
    first, stop = bisect_right(ends, start), bisect_left(starts, end)
    return first + bool(first + 2 < stop and starts[first] == starts[first + 1]), stop


def chains_of(document: Document, tokens: Tokens) -> Chains:
    """Convert the entities of a result into chains of spans over the given tokens.

    If the head of a mention of several words covers the whole mention, the span gets no head.
    """

    def span(mention: Mention, type: str | None) -> Span:
        start, end = words_between(tokens.starts, tokens.ends, mention.start, mention.end)
        head = words_between(tokens.starts, tokens.ends, *mention.head)[0]
        named = start <= head < end and (mention.head != (mention.start, mention.end) or end - start == 1)
        return Span(start, end, type, head if named else None)

    spans = ([span(mention, entity.type) for mention in entity.mentions] for entity in document.entities)
    return tuple(filter(None, (tuple(span for span in chain if span.start < span.end) for chain in spans)))


def annotated_from(document: Document, place: str = "") -> Annotated:
    """Convert a result into an annotated document, using the result's own tokens if it has any."""
    edges = (edge for entity in document.entities for m in entity.mentions for edge in (m.start, m.end, *m.head))
    tokens = document.tokens or plain_tokens(document.text, edges)
    chains, own = chains_of(document, tokens), document.tokens is not None
    return Annotated(
        str(document.id), document.text, tokens, None, chains, own_tokens=own, place=place, source=document
    )


def marked_text(id: str, text: str, chains: Sequence[Sequence[tuple[int, int]]], place: str = "") -> Annotated:
    """Build an annotated document from a text and chains of character offsets, keeping their order."""
    tokens = plain_tokens(text, (edge for chain in chains for mention in chain for edge in mention))
    spans = tuple(
        tuple(Span(*words_between(tokens.starts, tokens.ends, *mention)) for mention in chain) for chain in chains
    )
    return Annotated(id, text, tokens, None, spans, own_tokens=False, place=place)


def with_prediction(document: Annotated, result: Document) -> Annotated:
    """Return a document from a file with the chains of the result added as its prediction.

    If the file has no tokens of its own, the returned document is built from the result alone.
    """
    if not document.own_tokens:
        return annotated_from(result)
    return replace(document, tokens=result.tokens or document.tokens, predicted=chains_of(result, document.tokens))


def document_from(annotated: Annotated, lang: str = "und") -> Document:
    """Convert an annotated document into a result. Each mention's antecedent is the previous mention in its chain."""

    def mention(span: Span, place: int) -> Mention:
        start, end = annotated.offsets(span.start, span.end)
        word = annotated.head_word(span)
        head = (start, end) if span.head is None and not annotated.syntax else annotated.offsets(word, word + 1)
        return Mention(start, end, annotated.text[start:end], head, place - 1 if place else None)

    entities = []
    for number, chain in enumerate(map(in_text_order, annotated.response)):
        mentions = tuple(mention(span, place) for place, span in enumerate(chain))
        entities.append(Entity(number, mentions[0].text, next((s.type for s in chain if s.type), None), mentions))
    return Document(annotated.id, lang, annotated.text, tuple(entities))
