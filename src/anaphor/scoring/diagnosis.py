"""Error analysis: the errors of each kind, and how much the score would rise if only that kind were corrected."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass

import numpy as np

from anaphor.formats.annotated import Annotated, Span
from anaphor.scoring import metrics
from anaphor.scoring.alignment import Aligned, tidy
from anaphor.scoring.comparison import Comparison
from anaphor.scoring.matching import best_matching

_TYPE_OF_TAG = {"PRON": "pronoun", "DET": "pronoun", "PROPN": "name", "NOUN": "noun"}
_CONTEXT = 40

Clusters = list[list[int]]
Findings = list[tuple[int, int | None]]
"""A list of errors. Each pairs the faulty mention with another, if any, that shows what is wrong with it."""


@dataclass(frozen=True)
class Example:
    """One error, in its context."""

    document: str
    type: str
    before: str
    mention: str
    after: str
    other: str | None
    """The text of a related mention, which shows what went wrong.

    For a wrong span, this is the span that the response gave. Otherwise it is a mention of the entity that this mention
    was split from, was fused with or belongs to.
    """


@dataclass(frozen=True)
class Errors:
    """All the errors of one kind."""

    name: str
    points: float
    """How much the CoNLL F1, on a scale from 0 to 1, would rise if only these errors were corrected.

    The gains of the different kinds of error cannot be added together.
    """
    examples: list[Example]

    @property
    def by_type(self) -> dict[str, int]:
        """The number of these errors for each type of mention."""
        return dict(Counter(example.type for example in self.examples).most_common())


def diagnose(comparison: Comparison, pronouns: Collection[str] = ()) -> list[Errors]:
    """Return the errors grouped by kind, with the kind that costs the most points first.

    If the key has no part-of-speech tags, pronouns are recognised by the lower-case forms in `pronouns`.
    """
    actual = comparison.scores().conll
    sorts = []
    documents = [_Document(aligned) for aligned in comparison.documents]
    for name, mend in _SORTS.items():
        counts, examples = np.zeros((len(metrics.ROWS), 4)), []
        for document in documents:
            findings, mended = mend(document)
            counts += metrics.count(document.aligned.key, tidy(mended, comparison.settings.singletons))
            examples += [_example(document.aligned, own, other, pronouns) for own, other in findings]
        sorts.append(Errors(name, float(metrics.f1_scores(counts)["conll"]) - actual, examples))
    return sorted(sorts, key=lambda errors: -errors.points)


class _Document:
    """The error analysis of one document.

    Each public method returns the errors of one kind, and the response's clusters with those errors corrected.
    """

    def __init__(self, aligned: Aligned) -> None:
        self.aligned, self.response = aligned, aligned.response
        self.key_of = {mention: k for k, cluster in enumerate(aligned.key) for mention in cluster}
        self.response_of = {mention: r for r, cluster in enumerate(aligned.response) for mention in cluster}
        self.meant = {given: wanted for wanted, given in best_matching(dict(self._overlaps()))}
        """Maps each response mention with a wrong span to the key mention that it was meant to be."""

    def _overlaps(self) -> Iterator[tuple[tuple[int, int], float]]:
        """Yield pairs of an unaligned key mention and an unaligned response mention, weighted by their overlap.

        Each mention must contain the head of the other. If there are no heads, any overlap is enough.
        """
        spans, document = self.aligned.spans, self.aligned.document
        covering = defaultdict(list)
        for wanted in self.key_of.keys() - self.response_of.keys():
            for word in range(spans[wanted].start, spans[wanted].end):
                covering[word].append(wanted)
        for given in self.response_of.keys() - self.key_of.keys():
            span = spans[given]
            for wanted, shared in Counter(k for word in range(span.start, span.end) for k in covering[word]).items():
                own = spans[wanted]
                headless = own.head is None and not document.syntax
                if headless or (document.head_word(own) in span.nodes and document.head_word(span) in own.nodes):
                    yield (wanted, given), shared / (len(own.nodes) + len(span.nodes) - shared)

    def wrong_spans(self) -> tuple[Findings, Clusters]:
        mended = [[self.meant.get(mention, mention) for mention in cluster] for cluster in self.response]
        return sorted((wanted, given) for given, wanted in self.meant.items()), mended

    def extra_mentions(self) -> tuple[Findings, Clusters]:
        extra = self.response_of.keys() - self.key_of.keys() - self.meant.keys()
        findings: Findings = [(m, _other(self.response[self.response_of[m]], m)) for m in sorted(extra)]
        return findings, [[mention for mention in cluster if mention not in extra] for cluster in self.response]

    def missed_mentions(self) -> tuple[Findings, Clusters]:
        findings: Findings = []
        mended, aimed_at = [list(cluster) for cluster in self.response], set(self.meant.values())
        for cluster in self.aligned.key:
            missed = [mention for mention in cluster if mention not in self.response_of and mention not in aimed_at]
            findings += [(mention, _other(cluster, mention)) for mention in missed]
            if parts := _parts(cluster, self.response_of):
                mended[self.response_of[parts[0][0]]] += missed
            else:
                mended.append(missed)
        return findings, mended

    def split_entities(self) -> tuple[Findings, Clusters]:
        merged: dict[object, list[int]] = defaultdict(list)
        for r, cluster in enumerate(self.response):
            parts = _parts(cluster, self.key_of)
            merged[self.key_of[parts[0][0]] if parts else ("alone", r)] += cluster
        return _breaks(self.aligned.key, self.response_of), list(merged.values())

    def fused_entities(self) -> tuple[Findings, Clusters]:
        mended = []
        for cluster in self.response:
            largest, *others = _parts(cluster, self.key_of) or [[]]
            mended += [largest + [mention for mention in cluster if mention not in self.key_of], *others]
        return _breaks(self.response, self.key_of), mended


_SORTS: dict[str, Callable[[_Document], tuple[Findings, Clusters]]] = {
    "missed mentions": _Document.missed_mentions,
    "extra mentions": _Document.extra_mentions,
    "wrong spans": _Document.wrong_spans,
    "split entities": _Document.split_entities,
    "fused entities": _Document.fused_entities,
}


def _parts(cluster: list[int], other_side: dict[int, int]) -> Clusters:
    """Group a cluster's aligned mentions by their cluster on the other side, with the largest group first."""
    parts = defaultdict(list)
    for mention in sorted(cluster):
        if mention in other_side:
            parts[other_side[mention]].append(mention)
    return sorted(parts.values(), key=len, reverse=True)


def _breaks(clusters: Clusters, other_side: dict[int, int]) -> Findings:
    """Find the places where the other side divides each cluster into parts.

    The first mention of each later part is paired with the first mention of the earliest part.
    """
    findings: Findings = []
    for cluster in clusters:
        firsts = sorted(part[0] for part in _parts(cluster, other_side))
        findings += [(first, firsts[0]) for first in firsts[1:]]
    return findings


def _other(cluster: list[int], mention: int) -> int | None:
    return next((other for other in cluster if other != mention), None)


def _example(aligned: Aligned, own: int, other: int | None, pronouns: Collection[str]) -> Example:
    document, span = aligned.document, aligned.spans[own]
    start, end = _offsets(document, span)
    before, after = document.text[max(start - _CONTEXT, 0) : start], document.text[end : end + _CONTEXT]
    shown = None if other is None else document.text[slice(*_offsets(document, aligned.spans[other]))]
    return Example(document.id, _type(document, span, pronouns), before, document.text[start:end], after, shown)


def _offsets(document: Annotated, span: Span) -> tuple[int, int]:
    if span.start < span.end:
        return document.offsets(span.start, span.end)
    return (document.tokens.ends[span.start - 1] if span.start else 0,) * 2


def _type(document: Annotated, span: Span, pronouns: Collection[str]) -> str:
    if span.start == span.end:
        return "zero"
    if document.syntax:
        return _TYPE_OF_TAG.get(document.syntax.tags[document.head_word(span)], "other")
    forms = document.tokens.forms[span.start : span.end]
    if len(forms) == 1 and forms[0].lower() in pronouns:
        return "pronoun"
    return "name" if forms[0][:1].isupper() and forms[-1][:1].isupper() else "noun"
