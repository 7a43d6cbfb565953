"""Hard constraints: which candidates they remove, and why."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from anaphor.features.feature import NONE, Feature, first_of
from anaphor.features.history import Entities
from anaphor.linking.shortlist import Shortlist
from anaphor.markables.table import Markables

_NEIGHBOURS = 64


class Vetoes:
    """The verdicts on one block of anaphors. A reason is a constraint's place in the list, from 1; 0 is none.

    A constraint with entity scope compares the anaphor with the candidate, with its entity's
    witnesses, and with that entity's mentions in the anaphor's sentence and block.
    """

    def __init__(self, hard: Sequence[Feature], m: Markables, block: Shortlist, entities: Entities) -> None:
        self._m, self._block, i = m, block, block.anaphors[:, None]
        self._anaphors = block.anaphors.tolist()
        direct = [rule.function(m, i, block.candidates) if rule.reads == "pair" else False for rule in hard]
        self._direct = _reasons(direct, block.candidates.shape)
        self._of_history = [(place, rule) for place, rule in enumerate(hard, 1) if rule.reads == "entity"]
        self._has_wider = [False] * len(i)
        if any(rule.scope == "entity" for rule in hard):
            self._others = j = _compared(m, block, entities)
            broken = [rule.function(m, i, j[None]) if rule.scope == "entity" else False for rule in hard]
            self._wider = _reasons(broken, (len(i), len(j))) * (j < i)
            self._has_wider = self._wider.any(axis=1).tolist()
            self._of_entity = np.zeros(len(m), dtype=np.int8)

    def reasons(self, row: int, entities: Entities) -> np.ndarray:
        """Why each candidate of one anaphor is removed, given the entities as they are now."""
        found, j = self._direct[row], self._block.candidates[row]
        if self._has_wider[row]:
            [columns] = self._wider[row].nonzero()
            vetoed = entities.of[self._others[columns]]
            self._of_entity[vetoed] = self._wider[row, columns]
            found = np.where(found, found, self._of_entity[entities.of[j]])
            self._of_entity[vetoed] = 0
        for place, rule in self._of_history:
            if (broken := rule.function(self._m, entities, self._anaphors[row], j)) is not NONE:
                found = np.where(found, found, place * broken)
        return found


def _compared(m: Markables, block: Shortlist, entities: Entities) -> np.ndarray:
    start = int(block.anaphors[0])
    same_sentence = max(int(np.searchsorted(m.sentence, m.sentence[start])), start - _NEIGHBOURS)
    earlier = np.unique(entities.of[block.candidates[block.candidates < start]]).tolist()
    witnesses = [witness for entity in earlier for witness in entities.witnesses(entity)]
    return np.unique([*witnesses, *range(same_sentence, block.anaphors[-1] + 1)])


def _reasons(broken: list[Any], shape: tuple[int, ...]) -> np.ndarray:
    return first_of(*broken, np.zeros(shape, dtype=bool))
