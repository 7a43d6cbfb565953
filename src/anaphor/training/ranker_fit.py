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
"""A pair of a scheme and a language. Each such pair has its own ranker."""

_RULE_VARIANCE = 3.0
"""The prior variance for rules. It is wide, since a rule that the network does not read may need a large weight."""
_BIAS_STEP, _MOST_STEPS = 0.25, 6


def fit_rankers(
    start: Mapping[Group, Ranker], cases: Sequence[Case], variances: Sequence[float]
) -> Iterator[dict[Group, Ranker]]:
    """For each of the prior variances, yield the rankers that are fitted under it.

    Each weight is its value in `start` plus several fitted parts. A part is shared by all rankers, by a kind of
    anaphor, by a scheme or by a language. Entity-level features are computed from the links that the rankers in `start`
    make. Without any cases, the rankers stay as they are.
    """
    if not cases:
        yield dict(start)
        return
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
    """Return the index of the ranker whose worst gain on any dev set, compared with the first ranker, is largest."""
    scores = np.array([[conll_f1(ranker, cases) for cases in dev_sets] for ranker in options])
    return int((scores - scores[0]).min(axis=1).argmax())


def _tying(groups: Sequence[Group], ranker: Ranker) -> tuple[sparse.sparray, np.ndarray]:
    """Return the matrix that maps the shared parts to the weights, and a mask of the parts that belong to rules."""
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
    """Return a case's choices as the rankers in `start` score them, with feature columns for every group."""
    group = case.scheme, case.lang
    choices = log_linear.choices_of(decode(case.m, case.blocks, start[group]), start[group], case.chains)
    return replace(
        choices,
        network=choices.network + choices.features @ log_linear.weights_of(start[group]),
        features=sparse.kron([[own == group for own in start]], choices.features, "csr"),
    )


def best_bias(ranker: Ranker, dev_sets: Sequence[Sequence[Case]]) -> float:
    """Return the bias towards linking that gives the best mean CoNLL F1 on the dev sets.

    A bias helps because the most probable choices are not the ones that give the best score.
    """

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
    """Return a copy of the ranker in which `bias` is added to the score of every link."""
    table = ranker.new.table.copy()
    table[:, ranker.new.column(new_entity, "always")] -= bias
    return replace(ranker, new=replace(ranker.new, table=table))


def centred(ranker: Ranker) -> Ranker:
    """Return a ranker that gives the same probabilities, but has a weight of zero for each feature's first value.

    Explanations then name only the features that make a difference.
    """
    link, new = (
        weights.table - np.repeat(weights.table[:, weights.offsets], [len(f.values) for f in weights.features], axis=1)
        for weights in (ranker.link, ranker.new)
    )
    moved = [weights.table[:, weights.offsets].sum(axis=1) for weights in (ranker.link, ranker.new)]
    new[:, ranker.new.column(new_entity, "always")] = moved[1] - moved[0]
    return replace(ranker, link=replace(ranker.link, table=link), new=replace(ranker.new, table=new))
