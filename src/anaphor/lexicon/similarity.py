"""How alike two senses of a wordnet are, by the measures that Budanitsky and Hirst (2001) compare."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from anaphor.lexicon.wordnet import Compiled, ancestors

DEPTH = 19
"""The most steps from a noun of WordNet 3.0 to the top."""
_APART = 100


class Similarities(NamedTuple):
    """[senses, other senses] each."""

    up: np.ndarray
    """On the shortest path, the steps up from the sense."""
    down: np.ndarray
    """And the steps down to the other."""
    leacock_chodorow: np.ndarray
    resnik: np.ndarray
    lin: np.ndarray
    jiang_conrath: np.ndarray


def similarities(wordnet: Compiled, senses: Sequence[int], others: Sequence[int]) -> Similarities:
    """Each sense against each of the others. Two senses must have one above both."""
    (own, own_steps), (other, other_steps) = _above(wordnet, senses), _above(wordnet, others)
    known, places = np.unique(np.vstack([own, other]), return_inverse=True)
    places = places.reshape(-1, own.shape[1])
    table = np.full((len(senses), len(known)), _APART, dtype=np.int16)
    table[np.arange(len(senses))[:, None], places[: len(senses)]] = own_steps
    up = table[:, places[len(senses) :]]  # [senses, others, what is above the other]
    turn = (up + other_steps).argmin(axis=2)
    steps_up, steps_down = np.take_along_axis(up, turn[..., None], 2)[..., 0], other_steps[np.arange(len(others)), turn]
    common = np.where(up < _APART, wordnet.information[other], 0).max(axis=2)
    both = wordnet.information[np.array(senses)][:, None] + wordnet.information[np.array(others)]
    with np.errstate(divide="ignore", invalid="ignore"):
        lin, jiang_conrath = np.nan_to_num(2 * common / both), 1 / np.maximum(both - 2 * common, 0)
    leacock_chodorow = -np.log((steps_up + steps_down + 1) / (2 * DEPTH))
    return Similarities(steps_up, steps_down, leacock_chodorow, common, lin, jiang_conrath)


def _above(wordnet: Compiled, senses: Sequence[int]) -> np.ndarray:
    """[2, senses, places]: each sense with those above it, and the steps to them."""
    return np.stack([_path(wordnet, sense) for sense in senses], axis=1)


@lru_cache(maxsize=1 << 14)
def _path(wordnet: Compiled, sense: int) -> np.ndarray:
    """Filled up by repeating its end."""
    found = np.array(list(ancestors(wordnet, [sense], DEPTH).items()), dtype=np.int32).T
    return found[:, np.minimum(np.arange(2 * DEPTH), found.shape[1] - 1)]
