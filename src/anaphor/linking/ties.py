"""Which mentions a system's bonds tie together, before the ranker has its say."""

from collections import defaultdict

import numpy as np

from anaphor.features.history import Entities
from anaphor.linking.ranker import Ranker
from anaphor.markables.table import Markables


class Ties:
    """A mention that is tied to a later one waits for it, and is no candidate until then."""

    def __init__(self, m: Markables, ranker: Ranker, threshold: float) -> None:
        system, self.sure = ranker.system, np.ones(len(m))
        self._m, self._absolute, index = m, system.absolute, np.arange(len(m))
        self.to, self.by = np.full(len(m), -1), np.zeros(len(m), dtype=np.int8)
        """For each mention the one that it is tied to, and the bond's place in `System.constraints`, from 1."""
        for place, bond in reversed(list(enumerate(system.bonds, 1 + len(system.hard) + len(system.forcing)))):
            sure = ranker.calibration.bonds.get(bond.name, 1.0)
            if sure >= threshold and (found := bond.function(m)).max() >= 0:
                holds = (found >= 0) & (found != index)
                self.to[holds], self.by[holds], self.sure[holds] = found[holds], place, sure
        for rule in (rule for rule in system.absolute if rule.reads == "pair"):
            tied = np.flatnonzero(self.to >= 0)
            later, earlier = np.maximum(tied, self.to[tied])[:, None], np.minimum(tied, self.to[tied])[:, None]
            self.to[tied[rule.function(m, later, earlier).ravel().astype(bool)]] = -1
        self.to[(self.to >= 0) & (self.to > index)[self.to]] = -1
        self.waiting: dict[int, list[int]] = defaultdict(list)
        """For a mention, the earlier ones that are tied to it."""
        for mention in np.flatnonzero(self.to > index).tolist():
            self.waiting[int(self.to[mention])].append(mention)

    def holds(self, i: int, entities: Entities) -> bool:
        """Whether a mention is tied, and no rule that is above the bonds forbids it, given the entities so far."""
        rules = (rule for rule in self._absolute if rule.reads == "entity")
        return self.to[i] >= 0 and not any(rule.function(self._m, entities, i, self.to[i : i + 1])[0] for rule in rules)

    def reasons(self, i: int, j: np.ndarray) -> np.ndarray:
        """For the candidates that still wait, the bond that keeps them."""
        return self.by[j] * (self.to[j] >= i)
