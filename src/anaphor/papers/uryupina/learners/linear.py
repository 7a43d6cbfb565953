"""The linear SVM and maximum entropy, from scikit-learn, on binarised features."""

import warnings
from typing import Any

import numpy as np

from anaphor.papers.uryupina.classifiers import Linear
from anaphor.papers.uryupina.learners.instances import Instances

_FOLDS = 3
_VARIANCES = (0.003, 0.01, 0.03, 0.1, 0.3, 1.0)


def svm(data: Instances) -> Linear:
    """Fit a linear SVM with hinge loss.

    The cost is SVM-light's default: the reciprocal of the mean squared length of the pairs' vectors.
    """
    from sklearn.svm import LinearSVC

    # LIBLINEAR penalises the bias and SVM-light does not. Scaling up the intercept almost removes that penalty.
    cost = len(data) / max(data.binary.nnz, 1)
    return _fitted(LinearSVC(loss="hinge", C=cost, intercept_scaling=5, tol=0.1, random_state=0), data)


def maxent(data: Instances) -> Linear:
    """Fit a logistic regression, which is the maximum entropy model for two classes.

    The variance of its Gaussian prior is the one under which held-out pairs are likeliest. The folds are consecutive
    stretches of the data, so that nearly all the pairs of a document are in one fold.
    """
    from sklearn.linear_model import LogisticRegression
    from sklearn.model_selection import StratifiedKFold

    folds, likelihoods = min(_FOLDS, *np.bincount(data.labels).tolist()), np.zeros(len(_VARIANCES))
    for seen, held in StratifiedKFold(folds).split(data.labels, data.labels) if folds > 1 else ():
        model, rest = LogisticRegression(warm_start=True), (data.binary[seen], data.labels[seen])
        for k, variance in enumerate(_VARIANCES):
            scores = _trained(model.set_params(alpha=1 / variance), *rest).decision_function(data.binary[held])
            likelihoods[k] -= np.logaddexp(0, np.where(data.labels[held], -scores, scores)).sum()
    return _fitted(LogisticRegression(alpha=1 / _VARIANCES[likelihoods.argmax()] if folds > 1 else 1), data)


def _trained(model: Any, values: Any, labels: np.ndarray) -> Any:
    from sklearn.exceptions import ConvergenceWarning

    # The iteration limit is one of the default parameters, so reaching it is not worth a warning.
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        return model.fit(values, labels)


def _fitted(model: Any, data: Instances) -> Linear:
    _trained(model, data.binary, data.labels)
    return Linear(tuple(np.split(model.coef_[0].astype(np.float32), data.offsets[1:-1])), float(model.intercept_[0]))
