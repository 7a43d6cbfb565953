"""RIPPER (Cohen 1995): rules are grown, pruned and then revised so as to minimise the description length."""

from math import lgamma, log, log2

import numpy as np

from anaphor.papers.uryupina.classifiers import Condition, Rule, Rules, covered
from anaphor.papers.uryupina.learners.instances import Instances

_OPTIMISATIONS = 2
_SURPLUS_BITS = 64

Conditions = tuple[Condition, ...]


def ripper(data: Instances) -> Rules:
    """Learn a set of rules under which a pair corefers if any rule covers it."""
    rules = _RuleSet(data)
    rules.cover()
    for _ in range(_OPTIMISATIONS):
        for place in range(len(rules.rules)):
            rules.revise(place)
        rules.cover()
    return Rules(tuple(Rule(conditions, 2.0) for conditions in rules.rules), -1.0)


def _foil_gain(before: np.ndarray, after: np.ndarray) -> np.ndarray:
    precision = after[1].clip(1e-9) / after.sum(axis=0).clip(1e-9)
    return after[1] * np.log2(precision * before.sum() / before[1])


def _bits_to_choose(count: int, among: int) -> float:
    return (lgamma(among + 1) - lgamma(count + 1) - lgamma(among - count + 1)) / log(2)


class _RuleSet:
    def __init__(self, data: Instances) -> None:
        self.data, self.random = data, np.random.default_rng(0)
        self.rules: list[Conditions] = []
        self.covering = np.zeros(len(data), dtype=np.int32)
        """How many rules cover each row."""

    def cover(self) -> None:
        """Run IREP*: add rules for the uncovered positive rows, then drop rules that lengthen the description."""
        least = self._length()
        while self.data.labels[left := np.flatnonzero(self.covering == 0)].any():
            growing, pruning = self.data.split(left, self.random)
            if not (rule := self.data.grow((), growing, _foil_gain)):
                break
            negatives, positives = self.data.along(rule, pruning)
            rule = rule[: 1 + ((positives - negatives) / (positives + negatives + 2)).argmax()]
            self._put(len(self.rules), rule)
            least = min(least, length := self._length())
            if length > least + _SURPLUS_BITS:
                break
        for place in reversed(range(len(self.rules))):
            length, rule = self._length(), self._take(place)
            if self._length() > length:
                self._put(place, rule)

    def revise(self, place: int) -> None:
        """Keep the rule at `place`, extend it or grow a new one instead, whichever gives the shortest description."""
        original = self._take(place)
        growing, pruning = self.data.split(np.flatnonzero(self.covering == 0), self.random)
        options = [original]
        for start in ((), original):
            if rule := self.data.grow(start, growing, _foil_gain):
                negatives, positives = self.data.along(rule, pruning)
                options.append(rule[: 1 + (positives - negatives).argmax()])  # minimises the whole rule set's errors

        def length_with(rule: Conditions) -> float:
            self._put(place, rule)
            length = self._length()
            self._take(place)
            return length

        self._put(place, min(options, key=length_with))

    def _rows(self, rule: Conditions) -> np.ndarray:
        return covered(rule[1:], self.data.values, np.flatnonzero(rule[0].holds(self.data.values[rule[0].feature])))

    def _put(self, place: int, rule: Conditions) -> None:
        self.rules.insert(place, rule)
        self.covering[self._rows(rule)] += 1

    def _take(self, place: int) -> Conditions:
        self.covering[self._rows(self.rules[place])] -= 1
        return self.rules.pop(place)

    def _length(self) -> float:
        """Return the description length in bits of the rules, their false positives and their false negatives.

        The cost of the rules is halved to allow for redundancy among the conditions.
        """
        possible, linked = len(self.data.conditions), self.covering > 0
        theory = sum(log2(len(rule)) + _bits_to_choose(min(len(rule), possible), possible) for rule in self.rules)
        count, right = int(np.count_nonzero(linked)), int(np.count_nonzero(linked & self.data.labels))
        missed = int(np.count_nonzero(self.data.labels)) - right
        return theory / 2 + _bits_to_choose(count - right, count) + _bits_to_choose(missed, len(linked) - count)
