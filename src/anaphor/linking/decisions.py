"""A ranker's decisions, together with the values and probabilities that led to them."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from anaphor.explanation import LEAST_SHOWN, SHOWN, Candidate, Removed
from anaphor.linking.links import Links, Locate, scored_candidate
from anaphor.linking.ranker import Ranker
from anaphor.linking.shortlist import Shortlist
from anaphor.linking.weighing import link_terms, new_terms


@dataclass(frozen=True, kw_only=True)
class Decisions(Links):
    """The ranker's decisions on one block of anaphors.

    A constraint is recorded by the number that `System.numbered` gives it, and 0 stands for no constraint.
    """

    ranker: Ranker
    block: Shortlist
    kinds: np.ndarray
    link_values: np.ndarray
    """[anaphors, candidates, features]: the values of `System.link_features`."""
    new_values: np.ndarray
    """[anaphors, features]: the values of `System.new_features`."""
    removed: np.ndarray
    """[anaphors, candidates]: the constraint that removed each candidate."""
    forced: np.ndarray
    """For each anaphor, whether a rule forced its link, so that the ranker did not choose it."""
    must_links: np.ndarray
    """For each anaphor, the must-link constraint that made its link."""
    probabilities: np.ndarray
    """[anaphors, 1 + candidates]: the probability of starting a new entity, followed by that of each candidate."""

    @property
    def open(self) -> np.ndarray:
        """[anaphors, candidates]: whether each candidate exists and was not removed, so that it could be chosen."""
        return self.block.exists & (self.removed == 0)

    def explain(self, row: int, locate: Locate, brief: bool) -> tuple[tuple[Candidate, ...], tuple[Removed, ...]]:
        """Return one anaphor's scored candidates and its removed candidates, as `Links.explain` describes."""
        columns = np.flatnonzero(self.removed[row])[: SHOWN if brief else None]
        reasons = zip(self.block.candidates[row, columns].tolist(), self.removed[row, columns].tolist(), strict=True)
        removed = tuple(Removed(*locate(j), self.ranker.system.constraint_name(reason)) for j, reason in reasons)
        return tuple(sorted(self._candidates(row, locate, brief), key=lambda own: -own.probability)), removed

    def _candidates(self, row: int, locate: Locate, brief: bool) -> Iterator[Candidate]:
        ranker, system, chosen = self.ranker, self.ranker.system, int(self.antecedents[row])
        if self.forced[row]:
            rule = system.constraint_name(self.must_links[row]) if self.must_links[row] else "forced"
            yield Candidate(*locate(chosen), 0.0, 1.0, {rule: 0.0}, {}, True)
            return
        one, chances = slice(row, row + 1), self.probabilities[row]
        [new] = new_terms(ranker, self.block.new[one], self.kinds[one], self.new_values[one])
        yield scored_candidate(None, chosen < 0, chances[0], "encoder", new, system.new_features, self.new_values[row])
        [links] = link_terms(ranker, self.block.terms[one], self.kinds[one], self.link_values[one])
        candidates, wanted = self.block.candidates[row], self.block.exists[row] & (self.removed[row] == 0)
        if brief:
            wanted &= (chances[1:] >= max(np.sort(chances)[-SHOWN:][0], LEAST_SHOWN)) | (candidates == chosen)
        for column in np.flatnonzero(wanted).tolist():
            j, weighed = int(candidates[column]), (links[column], system.link_features, self.link_values[row, column])
            yield scored_candidate(locate(j), j == chosen, chances[column + 1], "encoder", *weighed)
