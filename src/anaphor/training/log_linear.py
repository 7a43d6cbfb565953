"""Fitting a log-linear ranker by L-BFGS, with a Gaussian prior."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy import optimize, sparse, special

from anaphor.linking.decisions import Decisions
from anaphor.linking.ranker import Ranker
from anaphor.mentions.table import KINDS

Objective = Callable[[np.ndarray, "Choices"], tuple[float, np.ndarray]]
"""A function that takes the score of each choice, and returns the loss and its gradient with respect to the scores."""


@dataclass(frozen=True)
class Choices:
    """The training data of a ranker, with a row for each choice of each decision.

    The first choice of a decision is to start a new entity, and the others are its candidates. `features` has a block
    of columns for each kind of anaphor. A block holds the columns for the link weights, then those for the new-entity
    weights, and last a column whose weight lowers the scale of the network's score.
    """

    features: sparse.csr_array
    network: np.ndarray
    correct: np.ndarray
    sizes: np.ndarray
    """The number of choices of each decision."""

    @classmethod
    def joined(cls, parts: Sequence[Choices]) -> Choices:
        """Concatenate several sets of choices, in order."""
        arrays = (np.concatenate([getattr(part, name) for part in parts]) for name in ("network", "correct", "sizes"))
        return cls(sparse.vstack([part.features for part in parts], "csr"), *arrays)

    @property
    def firsts(self) -> np.ndarray:
        """The index of the first row of each decision."""
        return np.cumsum(self.sizes) - self.sizes


def width(ranker: Ranker) -> int:
    """Return the number of feature columns that `Choices` has for one kind of anaphor."""
    return ranker.link.table.shape[1] + ranker.new.table.shape[1] + 1


def choices_of(decisions: Iterable[Decisions], ranker: Ranker, chains: np.ndarray) -> Choices:
    """Return the choices in the decisions that the ranker had to make.

    Starting a new entity is the correct choice if none of the remaining candidates is correct.
    """
    return Choices.joined([_of_block(decided, ranker, chains) for decided in decisions])


def _of_block(decided: Decisions, ranker: Ranker, chains: np.ndarray) -> Choices:
    block, span = decided.block, width(ranker)
    [rows] = np.nonzero(decided.open.any(axis=1) & ~decided.forced)
    left, start = decided.open[rows], decided.kinds[rows, None] * span
    correct = left & (chains[block.candidates[rows]] == chains[block.anaphors[rows], None])
    present = np.column_stack([np.ones(len(rows), dtype=bool), left])
    place = np.cumsum(present).reshape(present.shape) - 1
    network = np.column_stack([block.new[rows], block.terms[rows].sum(axis=2)])
    link_columns, link_amounts = ranker.link.cells(decided.link_values[rows][left])
    new_columns, new_amounts = ranker.new.cells(decided.new_values[rows])
    entries = [
        (link_amounts, place[:, 1:][left][:, None], start[left.nonzero()[0]] + link_columns),
        (new_amounts, place[:, :1], start + ranker.link.table.shape[1] + new_columns),
        (-network[present], place[present], start[present.nonzero()[0], 0] + span - 1),
    ]
    amounts, row, column = np.hstack([np.reshape(np.broadcast_arrays(*entry), (3, -1)) for entry in entries])
    features = sparse.csr_array(
        (amounts, (row.astype(np.int32), column.astype(np.int32))), (present.sum(), len(KINDS) * span)
    )
    return Choices(
        features, network[present], np.column_stack([~correct.any(axis=1), correct])[present], present.sum(axis=1)
    )


def with_weights(ranker: Ranker, weights: np.ndarray) -> Ranker:
    """Build a ranker of the same system from a vector that has a weight for each feature column of `Choices`."""
    link, new, discount = np.split(weights.reshape(len(KINDS), -1), [ranker.link.table.shape[1], -1], axis=1)
    return Ranker(ranker.system, 1 - discount[:, 0], replace(ranker.link, table=link), replace(ranker.new, table=new))


def weights_of(ranker: Ranker) -> np.ndarray:
    """Return a ranker's weights as one vector. This is the inverse of `with_weights`."""
    return np.column_stack([ranker.link.table, ranker.new.table, 1 - ranker.scale]).ravel()


def chances(ranker: Ranker, choices: Choices) -> np.ndarray:
    """Return, for each decision, the probability that the ranker makes a correct choice."""
    return np.exp(_log_chances(choices.network + choices.features @ weights_of(ranker), choices)[0])


def summed_probability(scores: np.ndarray, choices: Choices) -> tuple[float, np.ndarray]:
    """The objective whose loss is the negative log of the total probability of each decision's correct choices."""
    logs, gradient = _log_chances(scores, choices)
    return -float(logs.sum()), gradient


def _log_chances(scores: np.ndarray, choices: Choices) -> tuple[np.ndarray, np.ndarray]:
    def normalised(values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        total = np.logaddexp.reduceat(values, choices.firsts)
        return total, np.exp(values - np.repeat(total, choices.sizes))

    (whole, of_all), (good, of_good) = normalised(scores), normalised(np.where(choices.correct, scores, -np.inf))
    return good - whole, of_all - of_good


def binary_classifier(scores: np.ndarray, choices: Choices) -> tuple[float, np.ndarray]:
    """The objective that classifies each choice as right or wrong, independently of the others, by logistic loss."""
    signs = np.where(choices.correct, 1, -1)
    return float(np.logaddexp(0, -signs * scores).sum()), -signs * special.expit(-signs * scores)


def binary_ranking(scores: np.ndarray, choices: Choices) -> tuple[float, np.ndarray]:
    """The pairwise objective under which each correct choice should outscore each wrong choice of its decision."""
    decision, rows = np.repeat(np.arange(len(choices.sizes)), choices.sizes), np.arange(len(scores))
    good, bad = (
        sparse.csr_array((mask, (rows, decision)), dtype=float) for mask in (choices.correct, ~choices.correct)
    )
    better, worse = (good @ bad.T).nonzero()
    margins = scores[better] - scores[worse]
    pull = special.expit(-margins)
    gradient = np.bincount(worse, pull, len(scores)) - np.bincount(better, pull, len(scores))
    return float(np.logaddexp(0, -margins).sum()), gradient


def fit(choices: Choices, tying: sparse.sparray, variances: np.ndarray | float, objective: Objective) -> np.ndarray:
    """Minimise the objective, and return a weight for each feature column.

    The weights are the matrix `tying` times a vector of free parameters, so that columns can share parameters. The
    parameters have Gaussian priors with the given `variances`.
    """

    def loss(parameters: np.ndarray) -> tuple[float, np.ndarray]:
        value, gradient = objective(choices.network + choices.features @ (tying @ parameters), choices)
        prior = parameters / variances
        return value + parameters @ prior / 2, tying.T @ (choices.features.T @ gradient) + prior

    start = np.zeros(tying.shape[1])
    if not len(choices.sizes):
        return tying @ start
    return tying @ optimize.minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 200}).x


def fit_plain(ranker: Ranker, choices: Choices, objective: Objective = summed_probability) -> Ranker:
    """Fit a ranker with one set of weights for all kinds of anaphor, under a prior of variance 1."""
    tying = sparse.kron(np.ones((len(KINDS), 1)), sparse.eye_array(width(ranker)), "csr")
    return with_weights(ranker, fit(choices, tying, 1.0, objective))
