"""Computes the probability of each of an anaphor's choices: a link to one of its candidates, or a new entity."""

from typing import NamedTuple

import numpy as np

from anaphor.features.history import Entities
from anaphor.linking.constraints import Vetoes
from anaphor.linking.ranker import Ranker
from anaphor.linking.shortlist import Shortlist, values_of
from anaphor.mentions.table import Mentions


class Weighed(NamedTuple):
    """The result of weighing one anaphor's choices. `Decisions` describes the corresponding fields."""

    history_values: np.ndarray
    removed: np.ndarray
    forced: bool
    probabilities: np.ndarray


def link_terms(ranker: Ranker, network: np.ndarray, kinds: np.ndarray, values: np.ndarray) -> np.ndarray:
    """Return the terms of each link's score, in an array of the shape [anaphors, candidates, 1 + features].

    The encoder's term comes first, followed by a term for each feature that `values` covers. `network` holds the
    network's own terms, laid out as in `Shortlist.terms`.
    """
    terms = np.zeros((*values.shape[:2], 1 + values.shape[2]))
    terms[..., 1:] = ranker.link.terms(kinds[:, None, None], values, slice(values.shape[2]))
    terms[..., : network.shape[2]] += ranker.scale[kinds, None, None] * network
    return terms


def new_terms(ranker: Ranker, network: np.ndarray, kinds: np.ndarray, values: np.ndarray) -> np.ndarray:
    """Like `link_terms`, but for the score of starting a new entity. The shape is [anaphors, 1 + features]."""
    return np.column_stack([ranker.scale[kinds] * network, ranker.new.terms(kinds[:, None], values)])


class Weigher:
    """Scores the choices of a block of anaphors.

    Everything that does not depend on the entities built so far is computed in advance, for the whole block at once.
    """

    def __init__(
        self, m: Mentions, block: Shortlist, ranker: Ranker, new_values: np.ndarray, entities: Entities
    ) -> None:
        system = ranker.system
        self._m, self._block, self._ranker, self._history = m, block, ranker, system.reading("entity")
        self.kinds = kinds = m.kind.codes[block.anaphors]
        own = values_of(system.reading("pair"), block.candidates.shape, m, block.anaphors[:, None], block.candidates)
        self.values = np.concatenate([block.values, own], axis=2)
        links = link_terms(ranker, block.terms, kinds, self.values).sum(axis=2)
        self._scores = np.column_stack([new_terms(ranker, block.new, kinds, new_values).sum(axis=1), links])
        self._vetoes = Vetoes(system.numbered(system.hard), m, block, entities)
        self._forcing = Vetoes(system.numbered(system.forcing), m, block, entities) if system.forcing else None

    def weigh(self, row: int, entities: Entities) -> Weighed:
        """Weigh the choices of one anaphor, given the entities built so far."""
        i, j = self._block.anaphors[row], self._block.candidates[row]
        history = values_of(self._history, j.shape, self._m, entities, i, j)
        if self._forcing:
            removed = self._forcing.reasons(row, entities)
            if (passing := self._block.exists[row] & (removed == 0)).any():
                nearest = np.append(0.0, j == j[passing].max())
                return Weighed(history, removed, True, nearest)
        removed, scores = self._vetoes.reasons(row, entities), self._scores[row].copy()
        scores[1:] += self._ranker.link.terms(self.kinds[row], history, slice(self.values.shape[2], None)).sum(axis=1)
        scores[1:][(removed > 0) | ~self._block.exists[row]] = -np.inf
        odds = np.exp(scores - scores.max())
        return Weighed(history, removed, False, odds / odds.sum())
