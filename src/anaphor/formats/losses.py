"""Removing from a document, before it is written, whatever the format cannot hold, and counting these losses."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import replace

from anaphor.document import Document
from anaphor.formats.annotated import Annotated, Chains, Span
from anaphor.formats.conllu import Lines
from anaphor.formats.spacing import as_typed

ZEROS, GAPS = "zero mentions", "gaps in mentions"
CROSSING, OWN_CROSSING = "mentions that cross another", "mentions that cross another of their entity"
HEADS, TYPES, MINIMAL, OPTIONAL = "heads", "entity types", "MIN spans", "OPT marks"
TREES, SPEAKERS, TOKENS, SPACING = "trees", "speakers", "tokens and sentences", "spacing and paragraphs"
COLUMNS, CONFIDENCES = "lemmas, comments and other CoNLL-U annotation", "names, antecedents and confidences"
EMPTY = "documents without words"
QUOTATIONS = "the speakers of quotations"
FIELDS = "a row's other fields"
KEY = "the clusters beside the predicted ones"


def fit(document: Annotated, holds: Collection[str], lost: Counter[str]) -> Annotated:
    """Return the document without the mentions that the format cannot represent.

    `holds` names the kinds of annotation that the format supports. Everything that the written file will lack is
    counted in `lost`.
    """
    lost.update(what for what in _contents(document) if what not in holds)
    if isinstance(document.source, Lines) and COLUMNS in holds and document.predicted is None:
        return document
    chains = _fitting(document.chains, holds, lost if document.predicted is None else Counter())
    predicted = None if document.predicted is None else _fitting(document.predicted, holds, lost)
    return replace(document, chains=chains, predicted=predicted)


def _contents(document: Annotated) -> Iterator[str]:
    spans = [span for chain in document.response for span in chain]
    tests = {
        HEADS: any(span.head is not None for span in spans),
        TYPES: any(span.type for span in spans),
        MINIMAL: any(span.minimal for span in spans),
        OPTIONAL: any(span.optional for span in spans),
        TREES: document.syntax is not None,
        SPEAKERS: document.speakers is not None,
        TOKENS: document.own_tokens,
        SPACING: document.text.strip() != as_typed(document.tokens.forms, document.tokens.sentence_starts)[0],
        COLUMNS: isinstance(document.source, Lines),
        CONFIDENCES: isinstance(document.source, Document),
        EMPTY: not len(document.tokens),
        QUOTATIONS: any(own.speaker or own.addressee for own in document.quotations),
        FIELDS: bool(document.fields),
        KEY: document.predicted is not None and bool(document.chains),
    }
    return (what for what, present in tests.items() if present)


def _fitting(chains: Chains, holds: Collection[str], lost: Counter[str]) -> Chains:
    kept: list[list[Span]] = [[] for _ in chains]
    around: list[tuple[int, int]] = []
    mentions = sorted(
        ((span, k) for k, chain in enumerate(chains) for span in chain), key=lambda m: (m[0].start, -m[0].end)
    )
    for span, entity in mentions:
        if ZEROS not in holds and span.start == span.end:
            lost[ZEROS] += 1
            continue
        if GAPS not in holds and span.irregular:
            lost[GAPS] += sum(node % 1 == 0 for node in span.irregular) < span.end - span.start
            span = span._replace(irregular=None)
        around = [(end, other) for end, other in around if end > span.start]
        crossed = {other for end, other in around if end < span.end and not span.irregular}
        reason = OWN_CROSSING if entity in crossed and CROSSING in holds else CROSSING
        if crossed and reason not in holds:
            lost[reason] += 1
            continue
        around.append((span.end, entity))
        kept[entity].append(span)
    return tuple(tuple(chain) for chain in kept if chain)
