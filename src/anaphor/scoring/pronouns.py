"""GAP's measure, which checks for each pronoun whether it is linked to each of two names."""

from collections import defaultdict
from collections.abc import Mapping

import numpy as np

from anaphor.formats.annotated import Annotated, Span
from anaphor.scoring.comparison import Documents, documents_of, name_of
from anaphor.scoring.metrics import divide
from anaphor.scoring.pairing import over_key_words, pair_documents
from anaphor.scoring.scores import Score

_LONGEST = 4


def score_gap(key: Documents, response: Documents, genders: Mapping[str, str]) -> dict[str, Score]:
    """Return GAP's scores, under "overall" and for each gender. `genders` maps lower-case pronouns to their gender."""
    wanted = documents_of(key)
    given = pair_documents(wanted, documents_of(response), name_of(response, "the response"))
    counts: dict[str, np.ndarray] = defaultdict(lambda: np.zeros(3))
    for own, other in zip(wanted, given, strict=True):
        (pronoun, *meant), *others = own.chains
        chains = over_key_words(own, other, []).chains
        entity = next((c for c in chains if any((s.start, s.end) == (pronoun.start, pronoun.end) for s in c)), ())
        right = sum(_is_linked(own, name, entity) for name in meant)
        wrong = sum(_is_linked(own, name, entity) for [name] in others)
        for group in ("overall", genders.get(own.tokens.forms[pronoun.start].lower()) or "other"):
            counts[group] += right, len(meant), right + wrong
    return {group: _score(tally) for group, tally in counts.items()}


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
