"""Applies the hard constraints, recording which candidates they remove and why."""

from collections.abc import Sequence

import numpy as np

from anaphor.features.feature import NONE, Feature
from anaphor.features.history import Entities
from anaphor.linking.shortlist import Shortlist
from anaphor.mentions.table import Mentions

_NEIGHBOURS = 64


class Vetoes:
    """The candidates that the hard constraints remove, for one block of anaphors.

    The reason for a removal is the number of the constraint, and 0 means that the candidate is kept.

    A constraint with entity scope compares the anaphor with the candidate, with the mentions that represent the
    candidate's entity (see `Entities.witnesses`), and with that entity's mentions in the anaphor's sentence and block.
    """

    def __init__(self, hard: Sequence[tuple[int, Feature]], m: Mentions, block: Shortlist, entities: Entities) -> None:
        self._m, self._block, i = m, block, block.anaphors[:, None]
        self._anaphors = block.anaphors.tolist()
        self._direct = _reasons([own for own in hard if own[1].reads == "pair"], m, i, block.candidates)
        self._of_history = [(number, rule) for number, rule in hard if rule.reads == "entity"]
        self._has_wider = [False] * len(i)
        if wider := [(number, rule) for number, rule in hard if rule.scope == "entity"]:
            self._others = j = _compared(m, block, entities)
            self._wider = _reasons(wider, m, i, j[None]) * (j < i)
            self._has_wider = self._wider.any(axis=1).tolist()
            self._of_entity = np.zeros(len(m), dtype=np.int16)

    def reasons(self, row: int, entities: Entities) -> np.ndarray:
        """Return the reason for removing each candidate of one anaphor, or 0, given the entities as they are now."""
        found, j = self._direct[row], self._block.candidates[row]
        if self._has_wider[row]:
            [columns] = self._wider[row].nonzero()
            vetoed = entities.of[self._others[columns]]
            self._of_entity[vetoed] = self._wider[row, columns]
            found = np.where(found, found, self._of_entity[entities.of[j]])
            self._of_entity[vetoed] = 0
        for number, rule in self._of_history:
            if (broken := rule.function(self._m, entities, self._anaphors[row], j)) is not NONE:
                found = np.where(found, found, number * broken)
        return found


def _compared(m: Mentions, block: Shortlist, entities: Entities) -> np.ndarray:
    start = int(block.anaphors[0])
    same_sentence = max(int(np.searchsorted(m.sentence, m.sentence[start])), start - _NEIGHBOURS)
    earlier = np.unique(entities.of[block.candidates[block.candidates < start]]).tolist()
    witnesses = [witness for entity in earlier for witness in entities.witnesses(entity)]
    return np.unique([*witnesses, *range(same_sentence, block.anaphors[-1] + 1)])


def _reasons(rules: Sequence[tuple[int, Feature]], m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """For each pair, return the number of the first rule that it breaks, or 0 if it breaks none."""
    found = np.zeros(np.broadcast(i, j).shape, dtype=np.int16)
    for number, rule in reversed(rules):
        np.copyto(found, number, where=rule.function(m, i, j))
    return found
