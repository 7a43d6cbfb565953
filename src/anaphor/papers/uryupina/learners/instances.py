"""Labelled training pairs, and the counts that the learners need from them."""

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
    """Training pairs with their feature values, each labelled with whether it corefers.

    Where an array has an axis called "values", that axis lists all the values of the first feature, then all those of
    the second, and so on.
    """

    features: tuple[Feature, ...]
    values: np.ndarray
    """The value of each feature for each pair, with shape [features, pairs]."""
    labels: np.ndarray

    def __len__(self) -> int:
        return len(self.labels)

    @classmethod
    def joined(cls, parts: Sequence[Instances]) -> Instances:
        """Concatenate several sets of pairs that have the same features."""
        return cls(parts[0].features, np.hstack([p.values for p in parts]), np.hstack([p.labels for p in parts]))

    def only(self, features: Sequence[Feature]) -> Instances:
        """Return the same pairs with only the given features."""
        return Instances(tuple(features), self.values[list(map(self.features.index, features))], self.labels)

    @cached_property
    def offsets(self) -> np.ndarray:
        """The index of each feature's first value on the "values" axis, followed by the total number of values."""
        return np.cumsum([0, *(len(feature.values) for feature in self.features)])

    @cached_property
    def _commonest(self) -> np.ndarray:
        return np.array([np.bincount(column, minlength=1).argmax() for column in self.values], dtype=np.uint8)

    @cached_property
    def binary(self) -> sparse.csr_array:
        """A sparse one-hot matrix of shape [pairs, values], with 1 where a pair has the value.

        The column of each feature's commonest value is left empty, because it follows from the other columns.
        """
        columns, counts = [], [np.zeros(1, dtype=np.int32)]
        for start in range(0, len(self), _CHUNK):
            rows = np.ascontiguousarray(self.values[:, start : start + _CHUNK].T)
            unusual = rows != self._commonest
            columns.append((rows + self.offsets[:-1].astype(np.int32))[unusual])
            counts.append(unusual.sum(axis=1, dtype=np.int32))
        indices, edges = np.concatenate(columns), np.concatenate(counts).cumsum(dtype=np.int32)
        return sparse.csr_array((np.ones(len(indices)), indices, edges), (len(self), self.offsets[-1]))

    def counts(self, rows: np.ndarray, weights: np.ndarray | None = None) -> np.ndarray:
        """Count the negative and the positive rows that have each value, in an array of shape [2, values].

        If `weights` is given, the rows' weights are summed instead.
        """
        found = np.empty((2, self.offsets[-1]))
        for own, label in zip(found, (False, True), strict=True):
            chosen = rows[self.labels[rows] == label]
            amounts = np.ones(len(chosen)) if weights is None else weights[chosen]
            if 3 * len(chosen) > len(self):  # with this many rows, using the whole matrix beats copying them
                own[:] = np.bincount(chosen, amounts, len(self)) @ self.binary
            else:
                own[:] = amounts @ self.binary[chosen]
            own[self.offsets[:-1] + self._commonest] = amounts.sum() - np.add.reduceat(own, self.offsets[:-1])
        return found.clip(0)

    @cached_property
    def conditions(self) -> list[Condition]:
        """All the conditions that a rule may use.

        A condition tests that a feature has one particular value or, for an ordered feature, that its value is at most
        or at least a threshold.
        """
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
        """Extend a rule with the best condition, repeatedly, until it covers no negative row or no condition helps.

        `gain` scores the conditions. It is called with the negative and positive counts of the rule as it stands, and
        with the same counts after adding each possible condition.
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
        """Split the rows at random: two thirds of each class for growing a rule, and the rest for pruning it."""
        prunes = np.zeros(len(rows), dtype=bool)
        for label in (False, True):
            prunes[random.permutation(np.flatnonzero(self.labels[rows] == label))[2::3]] = True
        return rows[~prunes], rows[prunes]

    def along(self, rule: Sequence[Condition], rows: np.ndarray, weights: np.ndarray | None = None) -> np.ndarray:
        """Count the negative and the positive rows that each prefix of the rule covers.

        The shape is [2, conditions], and column k is for the conditions up to and including k. If `weights` is given,
        the rows' weights are summed instead.
        """
        found = np.zeros((2, len(rule)))
        for place, condition in enumerate(rule):
            rows = covered([condition], self.values, rows)
            found[:, place] = np.bincount(self.labels[rows], None if weights is None else weights[rows], 2)
        return found
