"""Versley's evaluation measures. They all count anaphors, which here are names and definite descriptions."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from anaphor.scoring.metrics import divide


class Anaphor(NamedTuple):
    """The candidates that are left for one anaphor after the hard constraints have been applied."""

    candidates: int
    correct: int
    """The number of remaining candidates that belong to the anaphor's true entity."""
    forced: bool
    """Whether the anaphor must be linked to one of the candidates, rather than left unresolved."""


class Link(NamedTuple):
    """A resolved anaphor."""

    is_name: bool
    is_right: bool
    is_bridging: bool


def bounds(anaphors: Sequence[Anaphor], anaphoric: int) -> dict[str, float]:
    """Return the upper and lower bounds on precision and recall, if every choice went as well or as badly as it can.

    `anaphoric` is the number of truly anaphoric mentions, which is the denominator of recall.
    """
    can_be_right = sum(own.correct > 0 for own in anaphors)
    must_be_wrong = sum(own.forced and own.correct == 0 for own in anaphors)
    must_be_right = sum(own.forced and own.correct == own.candidates for own in anaphors)
    can_be_wrong = sum(own.correct < own.candidates for own in anaphors)
    ratios = {
        "Pmax": (can_be_right, can_be_right + must_be_wrong),
        "Rmax": (can_be_right, anaphoric),
        "Pmin": (must_be_right, must_be_right + can_be_wrong),
        "Rmin": (must_be_right, anaphoric),
    }
    return {name: part / max(whole, 1) for name, (part, whole) in ratios.items()}


def perplexity(chances: Iterable[float]) -> float:
    """Return the reciprocal of the geometric mean of `chances`, each decision's probability of a correct choice."""
    logs = np.log(np.fromiter(chances, float))
    return float(np.exp(-logs.mean())) if len(logs) else 1.0


def even_chances(anaphors: Iterable[Anaphor]) -> list[float]:
    """Return each decision's probability of a correct choice if all the remaining candidates are equally likely.

    Decisions that have no correct candidate left are skipped.
    """
    return [own.correct / own.candidates for own in anaphors if own.correct]


def tally(links: Sequence[Link], anaphoric: tuple[int, int]) -> np.ndarray:
    """Count one document's links in a table of shape [3, 3].

    The rows are for descriptions, names and bridging links. The columns hold the number of correct links, the number of
    links made, and the number of anaphors that should be resolved (0 for bridging).
    """
    groups = [[link for link in links if link.is_name == is_name] for is_name in (False, True)]
    groups.append([link for link in links if link.is_bridging])
    wanted = (*anaphoric, 0)
    return np.array([(sum(link.is_right for link in own), len(own), n) for own, n in zip(groups, wanted, strict=True)])


def scores(counts: np.ndarray) -> dict[str, np.ndarray]:
    """Compute precision, recall and F from tallies of shape [..., 3, 3] that have been summed over the documents."""
    both, descriptions, names = counts[..., 0, :] + counts[..., 1, :], counts[..., 0, :], counts[..., 1, :]
    return {
        "Prec": divide(both[..., 0], both[..., 1]),
        "Recl": divide(both[..., 0], both[..., 2]),
        **{
            name: divide(2 * own[..., 0], own[..., 1] + own[..., 2])
            for name, own in (("F", both), ("F names", names), ("F descriptions", descriptions))
        },
        "bridging precision": divide(counts[..., 2, 0], counts[..., 2, 1]),
    }
