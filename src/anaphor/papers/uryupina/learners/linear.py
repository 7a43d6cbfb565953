"""The linear SVM and maximum entropy, from scikit-learn, on binarised features."""

import warnings
from typing import Any

import numpy as np

from anaphor.papers.uryupina.classifiers import Linear
from anaphor.papers.uryupina.learners.instances import Instances


def svm(data: Instances) -> Linear:
    """Fit a linear SVM with hinge loss.

    The cost is SVM-light's default: the reciprocal of the mean squared length of the pairs' vectors.
    """
    from sklearn.svm import LinearSVC

    # LIBLINEAR penalises the bias and SVM-light does not. Scaling up the intercept almost removes that penalty.
    cost = len(data) / max(data.binary.nnz, 1)
    return _fitted(LinearSVC(loss="hinge", C=cost, intercept_scaling=5, tol=0.1, random_state=0), data)


def maxent(data: Instances) -> Linear:
    """Fit a logistic regression, which is the maximum entropy model for two classes."""
    from sklearn.linear_model import LogisticRegression

    return _fitted(LogisticRegression(), data)


def _fitted(model: Any, data: Instances) -> Linear:
    from sklearn.exceptions import ConvergenceWarning

    # The iteration limit is one of the default parameters, so reaching it is not worth a warning.
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        model.fit(data.binary, data.labels)
    return Linear(tuple(np.split(model.coef_[0].astype(np.float32), data.offsets[1:-1])), float(model.intercept_[0]))
