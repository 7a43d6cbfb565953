"""Fitting the log-linear ranker, on documents that the network has not seen.

On its own training documents the network is nearly always right, and weights fitted there would ignore every feature.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np
from scipy import sparse

from anaphor.features.salience import new_entity
from anaphor.linking.decoding import decode
from anaphor.linking.ranker import Ranker
from anaphor.mentions.table import KINDS
from anaphor.training import log_linear
from anaphor.training.cases import Case, conll_f1
from anaphor.training.log_linear import Choices

type Group = tuple[str, str]
"""A scheme and a language, which have a ranker of their own."""

_RULE_VARIANCE = 3.0
"""A rule that the network does not read may need a large weight, and so its prior is wide."""
_BIAS_STEP, _MOST_STEPS = 0.25, 6


def fit_rankers(
    start: Mapping[Group, Ranker], cases: Sequence[Case], variances: Sequence[float]
) -> Iterator[dict[Group, Ranker]]:
    """The rankers under a prior of each of these variances.

    Each weight is that in `start`, plus parts that are shared by all, by a kind of anaphor, a scheme or a language.
    The features of entities are read from the links that `start` makes.
    """
    tying, is_rule = _tying(list(start), next(iter(start.values())))
    choices = Choices.joined([_choices(case, start) for case in cases])
    for variance in variances:
        changes = log_linear.fit(
            choices, tying, np.where(is_rule, _RULE_VARIANCE, variance), log_linear.summed_probability
        )
        yield {
            group: centred(
                replace(
                    log_linear.with_weights(ranker, log_linear.weights_of(ranker) + change),
                    calibration=ranker.calibration,
                )
            )
            for (group, ranker), change in zip(start.items(), np.split(changes, len(start)), strict=True)
        }


def best_ranker(options: Sequence[Ranker], dev_sets: Sequence[Sequence[Case]]) -> int:
    """The place of the one that gains most over the first on the dev set on which it gains least."""
    scores = np.array([[conll_f1(ranker, cases) for cases in dev_sets] for ranker in options])
    return int((scores - scores[0]).min(axis=1).argmax())


def _tying(groups: Sequence[Group], ranker: Ranker) -> tuple[sparse.sparray, np.ndarray]:
    """The matrix from the parts to the weights, and whether each part is that of a rule."""
    schemes, langs = (
        np.array([[own == one for one in sorted(set(side))] for own in side]) for side in zip(*groups, strict=True)
    )
    every_kind, each_kind = np.ones((len(KINDS), 1)), np.eye(len(KINDS))
    parts = np.hstack(
        [
            np.kron(np.ones((len(groups), 1)), np.hstack([every_kind, each_kind])),
            np.kron(schemes, every_kind),
            np.kron(langs, each_kind),
        ]
    )
    rules = ranker.system.rules
    is_rule = [feature in rules for feature in (*ranker.link.features, *ranker.new.features) for _ in feature.values]
    return sparse.kron(parts, sparse.eye_array(log_linear.width(ranker)), "csr"), np.tile(
        [*is_rule, False], parts.shape[1]
    )


def _choices(case: Case, start: Mapping[Group, Ranker]) -> Choices:
    """A case's choices as `start` scores them, with columns for every group."""
    group = case.scheme, case.lang
    choices = log_linear.choices_of(decode(case.m, case.blocks, start[group]), start[group], case.chains)
    return replace(
        choices,
        network=choices.network + choices.features @ log_linear.weights_of(start[group]),
        features=sparse.kron([[own == group for own in start]], choices.features, "csr"),
    )


def best_bias(ranker: Ranker, dev_sets: Sequence[Sequence[Case]]) -> float:
    """The bias towards links with the best mean CoNLL F1. The likeliest choices are not those that score best."""

    def score(steps: int) -> float:
        return sum(conll_f1(with_bias(ranker, steps * _BIAS_STEP), cases) for cases in dev_sets)

    scores = {0: score(0)}
    for direction in (1, -1):
        steps = 0
        while abs(steps) < _MOST_STEPS and abs(steps - max(scores, key=scores.__getitem__)) < 2:
            steps += direction
            scores[steps] = score(steps)
    return max(scores, key=scores.__getitem__) * _BIAS_STEP


def with_bias(ranker: Ranker, bias: float) -> Ranker:
    """The ranker with so much added to the score of every link."""
    table = ranker.new.table.copy()
    table[:, ranker.new.column(new_entity, "always")] -= bias
    return replace(ranker, new=replace(ranker.new, table=table))


def centred(ranker: Ranker) -> Ranker:
    """The same probabilities, with no weight on a feature's first value, so that explanations name only what counts."""
    link, new = (
        weights.table - np.repeat(weights.table[:, weights.offsets], [len(f.values) for f in weights.features], axis=1)
        for weights in (ranker.link, ranker.new)
    )
    moved = [weights.table[:, weights.offsets].sum(axis=1) for weights in (ranker.link, ranker.new)]
    new[:, ranker.new.column(new_entity, "always")] = moved[1] - moved[0]
    return replace(ranker, link=replace(ranker.link, table=link), new=replace(ranker.new, table=new))
