"""Learners built on the basic ones: Soon et al.'s tuned tree, feature selection, and ensembles over feature sets."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from anaphor.features.feature import Feature
from anaphor.papers.uryupina.classifiers import Linear, Tree
from anaphor.papers.uryupina.learners import Instances, svm
from anaphor.papers.uryupina.learners.c45 import c45, grow, prune

_FOLDS = 10
_CONFIDENCES = (0.1, 0.25, 0.6)
_LEAST = (2, 5, 10)


def tuned_c45(data: Instances) -> Tree:
    """Fit C4.5 with the pruning level and minimum leaf size that make the fewest errors in 10-fold cross-validation."""
    folds, errors = np.arange(len(data)) * _FOLDS // len(data), Counter[tuple[float, int]]()
    for held in (folds == fold for fold in range(_FOLDS)):
        rest = Instances(data.features, data.values[:, ~held], data.labels[~held])
        for least in _LEAST:
            whole = grow(rest, least)
            for confidence in _CONFIDENCES:
                scores = prune(whole, rest, confidence).scores(data.values[:, held], int(held.sum()))
                errors[confidence, least] += int(np.count_nonzero((scores > 0) != data.labels[held]))
    return c45(data, *min(errors, key=errors.__getitem__))


def selecting_svm(data: Instances, count: int) -> Linear:
    """Fit an SVM on `count` features that are chosen by recursive feature elimination.

    Each round fits an SVM and drops the half of the features with the smallest weights, until `count` are left.
    """
    kept = data
    while len((model := svm(kept)).weights) > count:
        order = np.argsort([-np.square(weights).sum() for weights in model.weights], kind="stable")
        kept = data.only([kept.features[k] for k in order[: max(len(order) // 2, count)]])
    return _mean(data, [(kept.features, model)])


def svm_ensemble(data: Instances, splits: Sequence[Sequence[Feature]]) -> Linear:
    """Fit an SVM on each set of features in `splits`, and return a classifier that averages their scores."""
    return _mean(data, [(features, svm(data.only(features))) for features in splits])


def _mean(data: Instances, members: Sequence[tuple[Sequence[Feature], Linear]]) -> Linear:
    weights = {feature: np.zeros(len(feature.values), dtype=np.float32) for feature in data.features}
    for features, model in members:
        for feature, own in zip(features, model.weights, strict=True):
            weights[feature] += own / len(members)
    return Linear(tuple(weights.values()), sum(model.bias for _, model in members) / len(members))
