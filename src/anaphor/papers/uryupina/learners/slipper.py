"""SLIPPER (Cohen and Singer 1999), which learns weighted rules by confidence-rated boosting."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

import numpy as np

from anaphor.papers.uryupina.classifiers import Condition, Rule, Rules, covered
from anaphor.papers.uryupina.learners.instances import Instances

_MOST_ROUNDS = 100
_FOLDS = 5


def slipper(data: Instances) -> Rules:
    """Learn weighted rules, boosting for the number of rounds that makes the fewest errors in cross-validation."""
    random = np.random.default_rng(0)
    folds, errors = random.permutation(len(data)) % _FOLDS, np.zeros(_MOST_ROUNDS)
    for fold in range(_FOLDS):
        held, scores = np.flatnonzero(folds == fold), np.zeros(len(data))
        for round, rule in enumerate(islice(_boost(data, np.flatnonzero(folds != fold), random), _MOST_ROUNDS)):
            scores[covered(rule.conditions, data.values, held)] += rule.weight
            errors[round] += np.count_nonzero((scores[held] > 0) != data.labels[held])
    summed: dict[tuple[Condition, ...], float] = defaultdict(float)
    for rule in islice(_boost(data, np.arange(len(data)), random), int(errors.argmin()) + 1):
        summed[tuple(sorted(rule.conditions))] += rule.weight
    bias = summed.pop((), 0.0)
    return Rules(tuple(Rule(*item) for item in summed.items()), bias)


def _strength(counts: np.ndarray) -> np.ndarray:
    return np.sqrt(counts[1]) - np.sqrt(counts[0])


def _boost(data: Instances, rows: np.ndarray, random: np.random.Generator) -> Iterator[Rule]:
    """Yield one rule for each round of boosting: a rule for coreference, or the default rule with no conditions."""
    weights, smoothing = np.bincount(rows, minlength=len(data)) / len(rows), 0.5 / len(rows)

    def confidence(counts: np.ndarray) -> np.ndarray:
        return np.log((counts[1] + smoothing) / (counts[0] + smoothing)) / 2

    while True:
        growing, pruning = data.split(rows, random)
        rule = data.grow((), growing, lambda before, after: _strength(after) - _strength(before), weights)
        counts = np.bincount(data.labels, weights, 2)
        if rule:
            sure, (wrong, right) = confidence(data.along(rule, growing, weights)), data.along(rule, pruning, weights)
            rule = rule[: 1 + (right * np.expm1(-sure) + wrong * np.expm1(sure)).argmin()]
            own = data.along(rule, rows, weights)[:, -1]
            rule, counts = (rule, own) if _strength(own) > abs(_strength(counts)) else ((), counts)
        hit, weight = covered(rule, data.values, rows), float(confidence(counts))
        weights[hit] *= np.where(data.labels[hit], np.exp(-weight), np.exp(weight))
        weights /= weights.sum()
        yield Rule(rule, weight)
