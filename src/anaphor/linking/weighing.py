"""The probability of each of an anaphor's choices."""

from typing import NamedTuple

import numpy as np

from anaphor.features.history import Entities
from anaphor.linking.constraints import Vetoes
from anaphor.linking.ranker import Ranker
from anaphor.linking.shortlist import Shortlist, values_of
from anaphor.markables.table import Markables


class Weighed(NamedTuple):
    """One anaphor's row of `Decisions`, which describes the fields."""

    history_values: np.ndarray
    removed: np.ndarray
    forced: bool
    probabilities: np.ndarray


def link_terms(ranker: Ranker, block: Shortlist, kinds: np.ndarray, values: np.ndarray) -> np.ndarray:
    """[anaphors, candidates, 1 + features]: the encoder's term, then those of as many features as have values."""
    terms = np.zeros((*values.shape[:2], 1 + values.shape[2]))
    terms[..., 1:] = ranker.link.terms(kinds[:, None, None], values, slice(values.shape[2]))
    terms[..., : block.terms.shape[2]] += ranker.trust[kinds, None, None] * block.terms
    return terms


def new_terms(ranker: Ranker, block: Shortlist, kinds: np.ndarray, values: np.ndarray) -> np.ndarray:
    """[anaphors, 1 + features]: the same for the new-entity candidate."""
    return np.column_stack([ranker.trust[kinds] * block.new, ranker.new.terms(kinds[:, None], values)])


class Weigher:
    """Computes at once, for a block of anaphors, all that does not depend on the entities so far."""

    def __init__(
        self, m: Markables, block: Shortlist, ranker: Ranker, new_values: np.ndarray, entities: Entities
    ) -> None:
        system = ranker.system
        self._m, self._block, self._ranker, self._history = m, block, ranker, system.reading("entity")
        self.kinds = kinds = m.kind.codes[block.anaphors]
        own = values_of(system.reading("pair"), block.candidates.shape, m, block.anaphors[:, None], block.candidates)
        self.values = np.concatenate([block.values, own], axis=2)
        links = np.where(block.exists, link_terms(ranker, block, kinds, self.values).sum(axis=2), -np.inf)
        self._scores = np.column_stack([new_terms(ranker, block, kinds, new_values).sum(axis=1), links])
        self._vetoes = Vetoes(system.hard, m, block, entities)
        self._forcing = Vetoes(system.forcing, m, block, entities) if system.forcing else None

    def overruled(self, removed: np.ndarray) -> Weighed:
        """The row of an anaphor that a bond links."""
        return Weighed(
            np.zeros((len(removed), len(self._history)), np.int64), removed, True, np.zeros(len(removed) + 1)
        )

    def weigh(self, row: int, entities: Entities, withheld: np.ndarray | None = None) -> Weighed:
        """The choices of one anaphor. `withheld` gives further reasons to remove candidates."""
        i, j = self._block.anaphors[row], self._block.candidates[row]
        history = values_of(self._history, j.shape, self._m, entities, i, j)
        if self._forcing:
            removed = self._forcing.reasons(row, entities)
            if (passing := self._block.exists[row] & (removed == 0)).any():
                nearest = np.append(0.0, j == j[passing].max())
                return Weighed(history, removed + (removed > 0) * len(self._ranker.system.hard), True, nearest)
        removed, scores = self._vetoes.reasons(row, entities), self._scores[row].copy()
        removed = removed if withheld is None else np.where(withheld, withheld, removed)
        scores[1:] += self._ranker.link.terms(self.kinds[row], history, slice(self.values.shape[2], None)).sum(axis=1)
        scores[1:][removed > 0] = -np.inf
        odds = np.exp(scores - scores.max())
        return Weighed(history, removed, False, odds / odds.sum())
