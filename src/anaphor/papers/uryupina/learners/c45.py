"""The C4.5 decision tree (Quinlan 1993): gain ratio, multiway splits, and error-based pruning with subtree raising."""

from dataclasses import dataclass
from functools import cache
from math import log

import numpy as np
from scipy import special

from anaphor.papers.uryupina.classifiers import Condition, Tree, covered
from anaphor.papers.uryupina.learners.instances import Instances


def c45(data: Instances, confidence: float = 0.25, least: int = 2) -> Tree:
    """Grow a decision tree and prune it.

    A lower `confidence` prunes more. A test is allowed only if two of its branches each get at least `least` pairs.
    """
    return prune(grow(data, least), data, confidence)


def grow(data: Instances, least: int = 2) -> Tree:
    """Grow the full, unpruned tree. Its scores are all 0 until `prune` sets them."""
    tests = _Tests(data, least)

    def node(rows: np.ndarray, counts: np.ndarray) -> Tree:
        parts = [(condition, covered([condition], data.values, rows)) for condition in tests.best(counts)]
        *smaller, largest = sorted(range(len(parts)), key=lambda k: len(parts[k][1])) or [0]
        own = {k: data.counts(parts[k][1]) for k in smaller}
        own[largest] = counts - sum(own.values())
        return Tree(0.0, tuple((condition, node(part, own[k])) for k, (condition, part) in enumerate(parts)))

    return node(np.arange(len(data)), data.counts(np.arange(len(data))))


def _information(counts: np.ndarray) -> np.ndarray:
    """Return the entropy of the counts along the first axis, in nats, multiplied by their total."""
    return special.entr(counts).sum(axis=0) - special.entr(counts.sum(axis=0))


class _Tests:
    """Chooses the test at a node.

    A test has one branch for each value of a feature. For an ordered feature it has two, one on each side of a
    threshold.
    """

    def __init__(self, data: Instances, least: int) -> None:
        self._least, self._firsts = least, data.offsets[:-1]
        self._owner = np.repeat(np.arange(len(data.features)), np.diff(data.offsets))
        self._ordered = np.array([feature.ordered for feature in data.features])

    def best(self, counts: np.ndarray) -> list[Condition]:
        """Return the branch conditions of the best test, or an empty list if the node should be a leaf.

        The best test has the highest gain ratio among those whose gain is at least the average.
        """
        total, sizes = counts[:, self._owner == 0].sum(axis=1), counts.sum(axis=0)
        if total.min() == 0 or total.sum() < 2 * self._least:
            return []

        def each(values: np.ndarray) -> np.ndarray:
            return np.add.reduceat(values, self._firsts)

        below = counts.cumsum(axis=1) - self._owner * total[:, None]
        sides = np.stack([below.sum(axis=0), total.sum() - below.sum(axis=0)])
        allowed = (sides.min(axis=0) >= self._least) & (sizes > 0)
        left = np.where(allowed, _information(below) + _information(total[:, None] - below), np.inf)
        cuts = np.lexsort((left, self._owner))[self._firsts]
        on_scale = left[cuts] + np.log(each(allowed * 1).clip(1))  # adds the cost of encoding the threshold
        by_value = np.where(each((sizes >= self._least) * 1) > 1, each(_information(counts)), np.inf)
        gains = _information(total) - np.where(self._ordered, on_scale, by_value)
        spread = np.where(
            self._ordered, _information(sides)[cuts], each(special.entr(sizes)) - special.entr(total.sum())
        )
        if not (useful := gains > 1e-9).any():
            return []
        chosen = int(np.where(gains >= gains[useful].mean() - 1e-9, gains / spread.clip(1e-9), 0).argmax())
        present = sizes[self._owner == chosen] > 0
        values, cut = tuple(range(len(present))), cuts[chosen] - self._firsts[chosen] + 1
        branches = (values[:cut], values[cut:]) if self._ordered[chosen] else zip(np.flatnonzero(present).tolist())
        return [Condition(chosen, own) for own in branches]


def prune(tree: Tree, data: Instances, confidence: float = 0.25) -> Tree:
    """Prune the tree from the bottom up, and set its scores.

    A node is replaced by a leaf, or by its largest branch, if that is expected to make no more errors.
    """
    return _Pruner(data, confidence).pruned(tree, np.arange(len(data)))[0]


@cache
def _expected_errors(errors: int, count: int, confidence: float) -> float:
    """Estimate the number of errors at a leaf from the upper confidence limit of the binomial error rate."""
    return count * float(special.betaincinv(errors + 1, count - errors, 1 - confidence)) if count else 0.0


@dataclass(frozen=True)
class _Pruner:
    data: Instances
    confidence: float

    def pruned(self, tree: Tree, rows: np.ndarray) -> tuple[Tree, float]:
        score, as_leaf = self._leaf(rows)
        parts, others = self._parts(tree, rows)
        if not parts:
            return Tree(score), as_leaf
        children = [self.pruned(child, part) for _, child, part in parts]
        as_tree = sum(errors for _, errors in children) + self._leaf(others)[1]
        largest = max(zip(parts, children, strict=True), key=lambda pair: len(pair[0][2]))[1][0]
        as_branch = self._errors(largest, rows)
        if as_leaf <= min(as_tree, as_branch) + 0.1:
            return Tree(score), as_leaf
        if as_branch <= as_tree + 0.1:
            return self.pruned(largest, rows)
        return Tree(score, tuple((part[0], child) for part, (child, _) in zip(parts, children, strict=True))), as_tree

    def _leaf(self, rows: np.ndarray) -> tuple[float, float]:
        positives = int(np.count_nonzero(self.data.labels[rows]))
        errors = _expected_errors(min(positives, len(rows) - positives), len(rows), self.confidence)
        return log((positives + 1) / (len(rows) - positives + 1)), errors

    def _parts(self, tree: Tree, rows: np.ndarray) -> tuple[list[tuple[Condition, Tree, np.ndarray]], np.ndarray]:
        """Return each branch that receives any rows together with those rows, and then the rows that take no branch."""
        if not tree.branches:
            return [], rows
        values = self.data.values[tree.branches[0][0].feature][rows]
        taken = [condition.holds(values) for condition, _ in tree.branches]
        parts = [(*branch, rows[own]) for branch, own in zip(tree.branches, taken, strict=True) if own.any()]
        return parts, rows[~np.logical_or.reduce(taken)]

    def _errors(self, tree: Tree, rows: np.ndarray) -> float:
        parts, others = self._parts(tree, rows)
        return sum(self._errors(child, part) for _, child, part in parts) + self._leaf(others)[1]
