"""The result that every linker returns for a block of anaphors."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from anaphor.explanation import Candidate, Removed
from anaphor.features.feature import AMOUNT, Feature

type Locate = Callable[[int], tuple[int, int, str]]
"""A function that takes a mention's index and returns its start offset, its end offset and its text."""

_DIGITS = 5


@dataclass(frozen=True)
class Links:
    """The linker's decision on each anaphor in a block."""

    antecedents: np.ndarray
    """The mention that each anaphor was linked to, or -1 if it starts a new entity.

    The mention may come after the anaphor, as in "her son met Ann".
    """
    confidences: np.ndarray
    """For a link, the calibrated probability of the chosen entity. Otherwise the probability of a new entity."""

    def explain(self, row: int, locate: Locate, brief: bool) -> tuple[tuple[Candidate, ...], tuple[Removed, ...]]:
        """Return one anaphor's candidates, the likeliest first, and the candidates that were removed.

        If `brief` is true, some of them may be left out.
        """
        return (), ()


def scored_candidate(
    place: tuple[int, int, str] | None,
    chosen: bool,
    probability: float,
    first: str,
    terms: np.ndarray,
    features: Sequence[Feature],
    values: np.ndarray,
) -> Candidate:
    """Build a `Candidate` for an explanation, with a name for each term of its score.

    The first term is named by `first`, and each of the others by its feature.
    """
    amounts, codes, named, labels = terms.round(_DIGITS).tolist(), values.tolist(), {}, {}
    for term in np.argsort(-np.abs(terms), kind="stable")[: np.count_nonzero(amounts)].tolist():
        named[name := features[term - 1].name if term else first] = amounts[term]
        if term:
            own, code = features[term - 1].values, codes[term - 1]
            labels[name] = f"{code:g}" if own == AMOUNT else own[int(code)]
    start, end, text = place or (None, None, None)
    return Candidate(start, end, text, round(sum(amounts), _DIGITS), float(probability), named, labels, chosen)
