"""Hard constraints: which candidates they remove, and why."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from anaphor.features.feature import Feature, first_of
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
        self._entities, self._candidates = entities, block.candidates
        i, start = block.anaphors[:, None], int(block.anaphors[0])
        self._direct = _reasons([rule.function(m, i, block.candidates) for rule in hard], block.candidates.shape)

        same_sentence = max(int(np.searchsorted(m.sentence, m.sentence[start])), start - _NEIGHBOURS)
        earlier = np.unique(entities.of[block.candidates[block.candidates < start]]).tolist()
        witnesses = [witness for entity in earlier for witness in entities.witnesses(entity)]
        self._others = j = np.unique([*witnesses, *range(same_sentence, block.anaphors[-1] + 1)])
        broken = [rule.function(m, i, j[None]) if rule.scope == "entity" else np.False_ for rule in hard]
        self._wider = _reasons(broken, (len(i), len(j))) * (j < i)
        self._has_wider = self._wider.any(axis=1).tolist()
        self._of_entity = np.zeros(len(m), dtype=np.int8)

    def reasons(self, row: int) -> np.ndarray:
        """Why each candidate of one anaphor is removed, given the entities as they are now."""
        direct = self._direct[row]
        if not self._has_wider[row]:
            return direct
        [columns] = self._wider[row].nonzero()
        vetoed = self._entities.of[self._others[columns]]
        self._of_entity[vetoed] = self._wider[row, columns]
        wider = self._of_entity[self._entities.of[self._candidates[row]]]
        self._of_entity[vetoed] = 0
        return np.where(direct, direct, wider)


def _reasons(broken: list[Any], shape: tuple[int, ...]) -> np.ndarray:
    return first_of(*broken, np.zeros(shape, dtype=bool))
