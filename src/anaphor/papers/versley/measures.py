"""Versley's measures. All count anaphors: names and definite descriptions."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from anaphor.scoring.metrics import divide


class Anaphor(NamedTuple):
    """One anaphor, with what the hard constraints left for it."""

    candidates: int
    correct: int
    """How many of those are of its entity."""
    forced: bool
    """Whether it must take one."""


class Link(NamedTuple):
    """A resolved anaphor."""

    is_name: bool
    is_right: bool
    is_bridging: bool


def bounds(anaphors: Sequence[Anaphor], anaphoric: int) -> dict[str, float]:
    """Precision and recall if every choice went as well as it can, and as badly. Recall is of `anaphoric`."""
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
    """One over the geometric mean of the chance, at each decision, of a correct choice."""
    logs = np.log(np.fromiter(chances, float))
    return float(np.exp(-logs.mean())) if len(logs) else 1.0


def even_chances(anaphors: Iterable[Anaphor]) -> list[float]:
    """Those chances where nothing is weighed, for the decisions at which a correct choice is left."""
    return [own.correct / own.candidates for own in anaphors if own.correct]


def tally(links: Sequence[Link], anaphoric: tuple[int, int]) -> np.ndarray:
    """For descriptions, names and bridging, a row each: right, resolved, and to be resolved."""
    groups = [[link for link in links if link.is_name == is_name] for is_name in (False, True)]
    groups.append([link for link in links if link.is_bridging])
    wanted = (*anaphoric, 0)
    return np.array([(sum(link.is_right for link in own), len(own), n) for own, n in zip(groups, wanted, strict=True)])


def scores(counts: np.ndarray) -> dict[str, np.ndarray]:
    """From tallies [..., 3, 3] that are summed over documents."""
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
