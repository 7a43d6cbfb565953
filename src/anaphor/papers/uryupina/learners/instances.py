"""Labelled pairs, and the counts that learners ask for."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from anaphor.features.feature import Feature
from anaphor.papers.uryupina.classifiers import Condition, covered

_CHUNK = 20_000


@dataclass(frozen=True)
class Instances:
    """Where an array runs over "values", those of all features lie side by side."""

    features: tuple[Feature, ...]
    values: np.ndarray
    """[features, pairs]."""
    labels: np.ndarray

    def __len__(self) -> int:
        return len(self.labels)

    @classmethod
    def joined(cls, parts: Sequence[Instances]) -> Instances:
        """One after another."""
        return cls(parts[0].features, np.hstack([p.values for p in parts]), np.hstack([p.labels for p in parts]))

    def only(self, features: Sequence[Feature]) -> Instances:
        """With some of the features."""
        return Instances(tuple(features), self.values[list(map(self.features.index, features))], self.labels)

    @cached_property
    def offsets(self) -> np.ndarray:
        """The place of each feature's first value, and the number of all values."""
        return np.cumsum([0, *(len(feature.values) for feature in self.features)])

    @cached_property
    def _commonest(self) -> np.ndarray:
        return np.array([np.bincount(column, minlength=1).argmax() for column in self.values], dtype=np.uint8)

    @cached_property
    def binary(self) -> sparse.csr_array:
        """[pairs, values]: 1 where a pair has the value. A feature's commonest is left out: the others tell it."""
        columns, counts = [], [np.zeros(1, dtype=np.int32)]
        for start in range(0, len(self), _CHUNK):
            rows = np.ascontiguousarray(self.values[:, start : start + _CHUNK].T)
            unusual = rows != self._commonest
            columns.append((rows + self.offsets[:-1].astype(np.int32))[unusual])
            counts.append(unusual.sum(axis=1, dtype=np.int32))
        indices, edges = np.concatenate(columns), np.concatenate(counts).cumsum(dtype=np.int32)
        return sparse.csr_array((np.ones(len(indices)), indices, edges), (len(self), self.offsets[-1]))

    def counts(self, rows: np.ndarray, weights: np.ndarray | None = None) -> np.ndarray:
        """[2, values]: the number or the weight of the negative and of the positive rows that have each value."""
        found = np.empty((2, self.offsets[-1]))
        for own, label in zip(found, (False, True), strict=True):
            chosen = rows[self.labels[rows] == label]
            amounts = np.ones(len(chosen)) if weights is None else weights[chosen]
            if 3 * len(chosen) > len(self):  # quicker than copying so many rows
                own[:] = np.bincount(chosen, amounts, len(self)) @ self.binary
            else:
                own[:] = amounts @ self.binary[chosen]
            own[self.offsets[:-1] + self._commonest] = amounts.sum() - np.add.reduceat(own, self.offsets[:-1])
        return found.clip(0)

    @cached_property
    def conditions(self) -> list[Condition]:
        """What a rule may ask: that a feature has one value or, on a scale, is at most or at least one."""
        found = []
        for place, feature in enumerate(self.features):
            values = tuple(range(len(feature.values)))
            ranges = [part for cut in values[1:] for part in (values[:cut], values[cut:])]
            found += [Condition(place, own) for own in (ranges if feature.ordered else zip(values))]
        return found

    @cached_property
    def _ranges(self) -> np.ndarray:
        return np.array([self.offsets[c.feature] + (c.values[0], c.values[-1] + 1) for c in self.conditions]).T

    def grow(
        self,
        rule: tuple[Condition, ...],
        rows: np.ndarray,
        gain: Callable[[np.ndarray, np.ndarray], np.ndarray],
        weights: np.ndarray | None = None,
    ) -> tuple[Condition, ...]:
        """Add the best condition until no negative row is covered, or none gains.

        `gain` gets the negative and the positive counts of the rule, and those with each condition added.
        """
        rows = covered(rule, self.values, rows)
        while self.labels[rows].any() and not self.labels[rows].all():
            sums = np.pad(self.counts(rows, weights).cumsum(axis=1), ((0, 0), (1, 0)))
            gains = gain(sums[:, self.offsets[1]], (sums[:, self._ranges[1]] - sums[:, self._ranges[0]]).clip(0))
            best = self.conditions[gains.argmax()]
            if gains.max() <= 1e-6:
                break
            rule, rows = (*rule, best), covered([best], self.values, rows)
        return rule

    def split(self, rows: np.ndarray, random: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
        """Two thirds of each class to grow a rule on, and the rest to prune it on."""
        prunes = np.zeros(len(rows), dtype=bool)
        for label in (False, True):
            prunes[random.permutation(np.flatnonzero(self.labels[rows] == label))[2::3]] = True
        return rows[~prunes], rows[prunes]

    def along(self, rule: Sequence[Condition], rows: np.ndarray, weights: np.ndarray | None = None) -> np.ndarray:
        """[2, conditions]: as `counts`, of the rows that the rule covers up to each of its conditions."""
        found = np.zeros((2, len(rule)))
        for place, condition in enumerate(rule):
            rows = covered([condition], self.values, rows)
            found[:, place] = np.bincount(self.labels[rows], None if weights is None else weights[rows], 2)
        return found
