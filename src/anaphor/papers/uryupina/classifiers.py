"""The classifiers that the five learners produce: linear weights, weighted rules, or a decision tree.

Each is plain data, and needs only numpy to predict.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from anaphor.features.feature import Feature

Columns = Sequence[np.ndarray | None]
"""One array for each feature, holding its values for some pairs.

None stands for a feature whose values are not known. A pair's score is then an upper bound over all those values.
"""


class Condition(NamedTuple):
    """A test that a feature has one of the given values. The feature and the values are given by their indices."""

    feature: int
    values: tuple[int, ...]

    def holds(self, column: np.ndarray) -> np.ndarray:
        """Return where the condition holds in an array of the feature's values.

        A condition's values are always consecutive, so it is enough to compare with the first and the last.
        """
        return (column >= self.values[0]) & (column <= self.values[-1])

    def stored(self, features: Sequence[Feature]) -> list[Any]:
        """Return the condition as plain data: the name of the feature, and the names of the values."""
        return [features[self.feature].name, [features[self.feature].values[value] for value in self.values]]

    @classmethod
    def restored(cls, features: Sequence[Feature], stored: Sequence[Any]) -> Condition:
        """Rebuild a condition from the result of `stored`."""
        place = [feature.name for feature in features].index(stored[0])
        return cls(place, tuple(map(features[place].values.index, stored[1])))

    def text(self, features: Sequence[Feature]) -> str:
        """Return the condition as readable text."""
        name, values = self.stored(features)
        return f"{name} = {values[0]}" if len(values) == 1 else f"{name} in [{values[0]} … {values[-1]}]"


@dataclass(frozen=True)
class Linear:
    """A linear classifier, with a weight for each value of each feature."""

    weights: tuple[np.ndarray, ...]
    bias: float

    def scores(self, columns: Columns, count: int) -> np.ndarray:
        """Return the scores of `count` pairs. A score above 0 means that the pair corefers."""
        total = np.full(count, self.bias, dtype=np.float32)
        for weights, column in zip(self.weights, columns, strict=True):
            if column is None or weights.any():
                total += weights.max() if column is None else weights.take(column)
        return total

    def terms(self, rows: np.ndarray) -> np.ndarray:
        """Return what each feature adds to each pair's score, with shape [pairs, features]."""
        table, offsets = self._table
        return table[rows + offsets]

    def row_scores(self, rows: np.ndarray) -> np.ndarray:
        """Return the same scores as `scores`, for a few pairs given as an array of shape [pairs, features]."""
        return self.bias + self.terms(rows).sum(axis=1)

    @cached_property
    def _table(self) -> tuple[np.ndarray, np.ndarray]:
        return np.concatenate(self.weights), np.cumsum([0, *map(len, self.weights)])[:-1]

    def to_dict(self, features: Sequence[Feature]) -> dict[str, Any]:
        """Return the classifier as plain data, leaving out the weights that are 0."""
        rows = zip(features, (own.round(4).tolist() for own in self.weights), strict=True)
        weights = {f.name: {v: round(w, 4) for v, w in zip(f.values, own, strict=True) if w} for f, own in rows}
        return {"weights": weights, "bias": round(self.bias, 4)}

    def lines(self, features: Sequence[Feature]) -> Iterator[str]:
        """Yield a readable line for each weight, the largest in magnitude first, and then one for the bias."""
        stored = self.to_dict(features)["weights"]
        rows = [(weight, name, value) for name, own in stored.items() for value, weight in own.items()]
        yield from (f"{w:+.2f} if {name} = {value}" for w, name, value in sorted(rows, key=lambda row: -abs(row[0])))
        yield f"{self.bias:+.2f} always"


class Rule(NamedTuple):
    """A rule that adds its weight to the score of each pair that meets all its conditions."""

    conditions: tuple[Condition, ...]
    weight: float


@dataclass(frozen=True)
class Rules:
    """A classifier that adds the positive weights of rules for coreference to a bias."""

    rules: tuple[Rule, ...]
    bias: float

    def scores(self, columns: Columns, count: int) -> np.ndarray:
        """Return the scores of `count` pairs. A score above 0 means that the pair corefers."""
        total = np.full(count, self.bias)
        for rule in self.rules:
            total[covered(rule.conditions, columns, np.arange(count))] += rule.weight
        return total

    def row_scores(self, rows: np.ndarray) -> np.ndarray:
        """Return the same scores as `scores`, for a few pairs given as an array of shape [pairs, features]."""
        feature, low, high, owner = self._conditions
        failed = ((rows[:, feature] < low) | (rows[:, feature] > high)) @ owner
        return self.bias + (failed == 0) @ np.array([rule.weight for rule in self.rules])

    @cached_property
    def _conditions(self) -> tuple[np.ndarray, ...]:
        rows = [(c.feature, c.values[0], c.values[-1], k) for k, rule in enumerate(self.rules) for c in rule.conditions]
        *bounds, owner = np.array(rows, dtype=np.int64).reshape(-1, 4).T
        return *bounds, np.eye(len(self.rules), dtype=np.float32)[owner]

    def to_dict(self, features: Sequence[Feature]) -> dict[str, Any]:
        """Return the rules as plain data, in which features and values are given by name."""
        rules = [{"if": [c.stored(features) for c in rule.conditions], "weight": rule.weight} for rule in self.rules]
        return {"rules": rules, "bias": self.bias}

    def lines(self, features: Sequence[Feature]) -> Iterator[str]:
        """Yield a readable line for each rule, and then one for the bias."""
        for rule in self.rules:
            yield f"{rule.weight:+.2f} if " + " and ".join(condition.text(features) for condition in rule.conditions)
        yield f"{self.bias:+.2f} always"


def covered(conditions: Sequence[Condition], columns: Columns | np.ndarray, rows: np.ndarray) -> np.ndarray:
    """Return the rows that meet all the conditions. A condition on a feature with unknown values counts as met."""
    for condition in conditions:
        if (column := columns[condition.feature]) is not None:
            rows = rows[condition.holds(column[rows])]
    return rows


@dataclass(frozen=True)
class Tree:
    """A decision tree, or one of its nodes. A pair that takes none of a node's branches gets the node's own score."""

    score: float
    """The log odds of coreference among the training pairs that reached this node."""
    branches: tuple[tuple[Condition, Tree], ...] = ()

    def scores(self, columns: Columns | np.ndarray, count: int) -> np.ndarray:
        """Return the scores of `count` pairs. A score above 0 means that the pair corefers."""
        best, waiting = np.full(count, -np.inf), [(self, np.arange(count))]
        while waiting:
            node, rows = waiting.pop()
            column = columns[node.branches[0][0].feature] if node.branches else None
            values, left = None if column is None else column[rows], np.ones(len(rows), dtype=bool)
            for condition, child in node.branches:
                if values is None:
                    waiting.append((child, rows))
                elif (taken := condition.holds(values)).any():
                    waiting.append((child, rows[taken]))
                    left &= ~taken
            best[rows[left]] = np.maximum(best[rows[left]], node.score)
        return best

    def row_scores(self, rows: np.ndarray) -> np.ndarray:
        """Return the same scores as `scores`, for a few pairs given as an array of shape [pairs, features]."""
        return self.scores(rows.T, len(rows))

    def to_dict(self, features: Sequence[Feature]) -> dict[str, Any]:
        """Return the tree as plain data, in which features and values are given by name."""
        branches = [{"if": test.stored(features), **child.to_dict(features)} for test, child in self.branches]
        return {"score": self.score, "branches": branches}

    def lines(self, features: Sequence[Feature]) -> Iterator[str]:
        """Yield a readable line for each branch, indented in the way that C4.5 prints its trees."""
        for condition, child in self.branches:
            yield condition.text(features) + ("" if child.branches else f": {'link' if child.score > 0 else 'no link'}")
            yield from (f"|  {line}" for line in child.lines(features) if child.branches)
        if not self.branches:
            yield "link" if self.score > 0 else "no link"


Classifier = Linear | Rules | Tree


def classifier_from_dict(features: Sequence[Feature], stored: Mapping[str, Any]) -> Classifier:
    """Rebuild a classifier of any of the three kinds from the result of its `to_dict`."""
    if "weights" in stored:
        rows = ([stored["weights"].get(f.name, {}).get(value, 0.0) for value in f.values] for f in features)
        return Linear(tuple(np.array(row, dtype=np.float32) for row in rows), float(stored["bias"]))
    if "rules" in stored:
        rules = (Rule(tuple(Condition.restored(features, c) for c in r["if"]), r["weight"]) for r in stored["rules"])
        return Rules(tuple(rules), float(stored["bias"]))
    return _tree(features, stored)


def _tree(features: Sequence[Feature], stored: Mapping[str, Any]) -> Tree:
    branches = ((Condition.restored(features, own["if"]), _tree(features, own)) for own in stored["branches"])
    return Tree(float(stored["score"]), tuple(branches))
