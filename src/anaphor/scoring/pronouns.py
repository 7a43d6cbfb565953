"""GAP's measure, which checks for each pronoun whether it is linked to each of two names."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from os import PathLike
from pathlib import Path

import numpy as np

from anaphor.errors import InputError
from anaphor.formats import gap
from anaphor.formats.annotated import Annotated, Span
from anaphor.formats.source import Source
from anaphor.scoring.comparison import Documents, documents_of, name_of
from anaphor.scoring.metrics import divide
from anaphor.scoring.pairing import over_key_words, pair_documents
from anaphor.scoring.scores import Score

_LONGEST = 4


def score_gap(key: Documents, response: Documents, genders: Mapping[str, str]) -> dict[str, Score]:
    """Return GAP's scores, under "overall" and for each gender. `genders` maps lower-case pronouns to their gender.

    The response holds either entities, in any format, or the three columns that GAP's own scorer reads.
    """
    wanted = documents_of(key)
    counts: dict[str, np.ndarray] = defaultdict(lambda: np.zeros(3))
    for own, given in zip(wanted, _answers(wanted, response), strict=True):
        pronoun, *meant = own.chains[0]
        true = [name in meant for name in _names(own)]
        for group in ("overall", genders.get(own.tokens.forms[pronoun.start].lower()) or "other"):
            counts[group] += np.sum(np.logical_and(true, given)), sum(true), sum(given)
    return {group: _score(tally) for group, tally in counts.items()}


def gender_bias(scores: Mapping[str, Score]) -> float | None:
    """Return GAP's measure of bias: the feminine F1 divided by the masculine, or None unless both are above 0."""
    feminine, masculine = (scores[gender].f1 if gender in scores else 0 for gender in ("feminine", "masculine"))
    return feminine / masculine if feminine and masculine else None


def _names(document: Annotated) -> gap.Names:
    if not isinstance(document.source, gap.Names):
        raise InputError(f"{document.place}: the document {document.id!r} is not a row of GAP's table")
    return document.source


def _answers(key: Sequence[Annotated], response: Documents) -> Iterator[Sequence[bool]]:
    """Yield, for each row of the key, whether the response links its pronoun to the name A and to the name B."""
    called = name_of(response, "the response")
    is_file = isinstance(response, str | PathLike) and Path(response).is_file()
    if is_file and (answers := gap.read_answers(Source.open(Path(called)))):
        for own in (own for own in key if own.id not in answers):
            raise InputError(f"{called}: the row {own.id!r} is missing, which the key has at {own.place}")
        for name in sorted(answers.keys() - {own.id for own in key}):
            raise InputError(f"{called}: the row {name!r} is not in the key")
        yield from (answers[own.id] for own in key)
        return
    for own, other in zip(key, pair_documents(key, documents_of(response), called), strict=True):
        pronoun, chains = own.chains[0][0], over_key_words(own, other, []).chains
        entity = next((c for c in chains if any((s.start, s.end) == (pronoun.start, pronoun.end) for s in c)), ())
        yield [_is_linked(own, name, entity) for name in _names(own)]


def _is_linked(document: Annotated, name: Span, entity: tuple[Span, ...]) -> bool:
    """Return whether the entity has a mention that matches the name.

    A mention matches if it lies inside the name, or if it contains the name and is at most four times as long.
    """
    start, end = document.offsets(name.start, name.end)
    return any(
        (start <= first and last <= end)
        or (first <= start and end <= last and last - first <= _LONGEST * (end - start))
        for first, last in (document.offsets(span.start, span.end) for span in entity)
    )


def _score(tally: np.ndarray) -> Score:
    right, wanted, given = tally
    return Score(*(float(divide(a, b)) for a, b in ((right, wanted), (right, given), (2 * right, wanted + given))))
