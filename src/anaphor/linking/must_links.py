"""The links that must-link constraints make before the ranker is consulted."""

import numpy as np

from anaphor.features.history import Entities
from anaphor.linking.ranker import Ranker
from anaphor.mentions.table import Mentions


class MustLinks:
    """For each mention, the earlier mention that it must be linked to, the constraint, and the link's confidence."""

    def __init__(self, m: Mentions, ranker: Ranker, threshold: float) -> None:
        system, index = ranker.system, np.arange(len(m))
        self._m, self._absolute = m, [rule for rule in system.absolute if rule.reads == "entity"]
        self.antecedents, self.numbers, self.confidences = (
            np.full(len(m), -1),
            np.zeros(len(m), np.int16),
            np.ones(len(m)),
        )
        for number, rule in reversed(system.numbered(system.must_links)):
            if (sure := ranker.calibration.must_links.get(rule.name, 1.0)) >= threshold:
                found = rule.function(m)
                holds = (found >= 0) & (found < index)
                self.antecedents[holds], self.numbers[holds], self.confidences[holds] = found[holds], number, sure
        for rule in (rule for rule in system.absolute if rule.reads == "pair"):
            linked = np.flatnonzero(self.antecedents >= 0)
            broken = rule.function(m, linked[:, None], self.antecedents[linked, None])
            self.antecedents[linked[broken.ravel().astype(bool)]] = -1

    def holds(self, i: int, entities: Entities) -> bool:
        """Return whether the mention `i` has a must-link that none of the user's constraints forbids."""
        antecedent = self.antecedents[i : i + 1]
        return antecedent[0] >= 0 and not any(
            own.function(self._m, entities, i, antecedent)[0] for own in self._absolute
        )
