"""What every linker gives for a block of anaphors."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from anaphor.explanation import Candidate, Removed
from anaphor.features.feature import AMOUNT, Feature

type Locate = Callable[[int], tuple[int, int, str]]
"""Gives a mention's offsets and its text."""

_DIGITS = 5


@dataclass(frozen=True)
class Links:
    """The decision on each anaphor."""

    antecedents: np.ndarray
    """The mention that it was linked to, or -1 for a new entity. That may be a later one, as in "her son met Ann"."""
    confidences: np.ndarray
    """For a link, the calibrated probability of the chosen entity. Otherwise the probability of a new entity."""

    def explain(self, row: int, locate: Locate, brief: bool) -> tuple[tuple[Candidate, ...], tuple[Removed, ...]]:
        """One anaphor's candidates, the likeliest first, and those that were removed. `brief` may leave some out."""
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
    """A candidate with its terms by name. `first` names the first term, and the others are the features'."""
    amounts, codes, named, labels = terms.round(_DIGITS).tolist(), values.tolist(), {}, {}
    for term in np.argsort(-np.abs(terms), kind="stable")[: np.count_nonzero(amounts)].tolist():
        named[name := features[term - 1].name if term else first] = amounts[term]
        if term:
            own, code = features[term - 1].values, codes[term - 1]
            labels[name] = f"{code:g}" if own == AMOUNT else own[int(code)]
    start, end, text = place or (None, None, None)
    return Candidate(start, end, text, round(sum(amounts), _DIGITS), float(probability), named, labels, chosen)
