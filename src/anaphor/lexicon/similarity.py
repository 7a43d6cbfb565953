"""How alike two senses of a wordnet are, by the measures that Budanitsky and Hirst (2001) compare."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from anaphor.lexicon.wordnet import Compiled, ancestors

DEPTH = 19
"""The greatest number of hypernym steps from a noun of WordNet 3.0 to the root."""
_APART = 100


class Similarities(NamedTuple):
    """The path lengths and similarity measures for pairs of senses. Each array has the shape [senses, others]."""

    up: np.ndarray
    """The number of steps up from the sense to the common ancestor, on the shortest path to the other sense."""
    down: np.ndarray
    """The number of steps down from that ancestor to the other sense."""
    leacock_chodorow: np.ndarray
    resnik: np.ndarray
    lin: np.ndarray
    jiang_conrath: np.ndarray


def similarities(wordnet: Compiled, senses: Sequence[int], others: Sequence[int]) -> Similarities:
    """Compare each of `senses` with each of `others`. Every pair must have a common ancestor."""
    (own, own_steps), (other, other_steps) = _above(wordnet, senses), _above(wordnet, others)
    known, places = np.unique(np.vstack([own, other]), return_inverse=True)
    places = places.reshape(-1, own.shape[1])
    table = np.full((len(senses), len(known)), _APART, dtype=np.int16)
    table[np.arange(len(senses))[:, None], places[: len(senses)]] = own_steps
    up = table[:, places[len(senses) :]]  # [senses, others, ancestors of the other]
    turn = (up + other_steps).argmin(axis=2)
    steps_up, steps_down = np.take_along_axis(up, turn[..., None], 2)[..., 0], other_steps[np.arange(len(others)), turn]
    common = np.where(up < _APART, wordnet.information[other], 0).max(axis=2)
    both = wordnet.information[np.array(senses)][:, None] + wordnet.information[np.array(others)]
    with np.errstate(divide="ignore", invalid="ignore"):
        lin, jiang_conrath = np.nan_to_num(2 * common / both), 1 / np.maximum(both - 2 * common, 0)
    leacock_chodorow = -np.log((steps_up + steps_down + 1) / (2 * DEPTH))
    return Similarities(steps_up, steps_down, leacock_chodorow, common, lin, jiang_conrath)


def _above(wordnet: Compiled, senses: Sequence[int]) -> np.ndarray:
    """Return the result of `_path` for each sense, stacked into the shape [2, senses, places]."""
    return np.stack([_path(wordnet, sense) for sense in senses], axis=1)


@lru_cache(maxsize=1 << 14)
def _path(wordnet: Compiled, sense: int) -> np.ndarray:
    """Return two rows: the sense followed by its ancestors, and the number of steps up to each of them.

    The rows are padded to a fixed length by repeating their last entry.
    """
    found = np.array(list(ancestors(wordnet, [sense], DEPTH).items()), dtype=np.int32).T
    return found[:, np.minimum(np.arange(2 * DEPTH), found.shape[1] - 1)]
