"""Fitting the log-linear ranker, on documents that the network has not seen.

On its own training documents the network is nearly always right, and weights fitted there would ignore every feature.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
import torch
from torch import Tensor

from anaphor.analysis.analyser import Analyser
from anaphor.analysis.labels import SCHEMES
from anaphor.features.salience import new_entity
from anaphor.linking.decoding import decode
from anaphor.linking.ranker import Ranker, System, Weights
from anaphor.linking.shortlist import CANDIDATES, Shortlist
from anaphor.markables.table import KINDS, Markables
from anaphor.markables.tree import Tree
from anaphor.systems.folder import Rankers
from anaphor.systems.pipeline import Pipeline
from anaphor.training.examples import Example
from anaphor.training.link_losses import summed_probability_loss, with_new_entity
from anaphor.training.targets import gold_mentions

PENALTIES = (10.0, 30.0, 30.0)
"""On the squares of a weight's parts: the one that all share, the one for a kind of anaphor, the one for a scheme."""

_PASSES = 2

LEANINGS = {"en": 0.75, "de": 0.75}
"""Added to every link's score, as set on the dev splits: a missed link costs more F1 than its probability says."""


@dataclass(frozen=True)
class Case:
    """A document under one scheme, with the network's part done."""

    scheme: str
    m: Markables
    blocks: list[Shortlist]
    chains: np.ndarray
    """Each markable's gold chain."""


def cases_of(analyser: Analyser, system: System, examples: Sequence[Example]) -> Iterator[Case]:
    """The examples as they would be resolved: with predicted sentences, trees and mentions."""
    for example in examples:
        analysis = analyser(replace(example.words, opens_sentence=None))
        for scheme, gold in gold_mentions(example, Tree(analysis, example.language)).items():
            pipeline = Pipeline(analyser, {example.language.code: Ranker.from_dict(system, {})}, scheme)
            if m := pipeline.markables(analysis, example.language):
                yield Case(scheme, m, list(pipeline.shortlists(m)), gold.chains_of(m))


def fit_rankers(system: System, cases: Sequence[Case]) -> Rankers:
    """A ranker for each scheme and language. The features of entities are read from the last pass's predictions."""
    fitted = {scheme: Ranker.from_dict(system, {}) for scheme in SCHEMES}
    for _ in range(_PASSES):
        rows = [row for case in cases for row in _rows(case, fitted[case.scheme])]
        columns = (torch.as_tensor(np.concatenate(column)) for column in zip(*rows, strict=True))
        fitted = _fit(fitted[SCHEMES[0]], *columns)
    return {scheme: {lang: lean(ranker, by) for lang, by in LEANINGS.items()} for scheme, ranker in fitted.items()}


def lean(ranker: Ranker, by: float) -> Ranker:
    """The ranker, with so much less weight on a new entity."""
    table = ranker.new.table.copy()
    table[:, ranker.new.offsets[ranker.new.features.index(new_entity)]] -= by
    return replace(ranker, new=replace(ranker.new, table=table))


def _rows(case: Case, ranker: Ranker) -> Iterator[tuple[np.ndarray, ...]]:
    for decided in decode(case.m, case.blocks, ranker):
        block = decided.block
        correct = case.chains[block.candidates] == case.chains[block.anaphors, None]
        link_values = decided.link_values + ranker.link.offsets
        per_candidate = (block.terms.sum(axis=2), link_values, block.exists & (decided.removed == 0), correct)
        room = (0, CANDIDATES - correct.shape[1])
        network, link_values, allowed, correct = (np.pad(a, [(0, 0), room, (0, 0)][: a.ndim]) for a in per_candidate)
        schemes = np.full(len(block.anaphors), SCHEMES.index(case.scheme))
        network = np.column_stack([block.new, network])
        yield (
            schemes,
            decided.kinds,
            network,
            link_values,
            decided.new_values + ranker.new.offsets,
            *with_new_entity(allowed, correct),
        )


class _Parts(torch.nn.Module):
    """[schemes, kinds, values], as a sum of parts, so that what is rare borrows from the rest."""

    def __init__(self, values: int) -> None:
        super().__init__()
        shapes = ((1, 1), (1, len(KINDS)), (len(SCHEMES), 1))
        self.parts = torch.nn.ParameterList(torch.zeros(*shape, values, dtype=torch.float64) for shape in shapes)

    def forward(self) -> Tensor:
        return self.parts[0] + self.parts[1] + self.parts[2]

    def penalty(self) -> Tensor:
        return torch.stack(
            [weight * part.square().sum() for weight, part in zip(PENALTIES, self.parts, strict=True)]
        ).sum()


def _fit(
    like: Ranker,
    schemes: Tensor,
    kinds: Tensor,
    network: Tensor,
    link_values: Tensor,
    new_values: Tensor,
    allowed: Tensor,
    correct: Tensor,
) -> dict[str, Ranker]:
    distrust, link, new = tables = [_Parts(count) for count in (1, like.link.table.shape[1], like.new.table.shape[1])]
    optimiser = torch.optim.LBFGS(
        [p for table in tables for p in table.parameters()], max_iter=80, line_search_fn="strong_wolfe"
    )

    def loss() -> Tensor:
        optimiser.zero_grad()
        of_links = link()[schemes, kinds].gather(1, link_values.flatten(1)).reshape(link_values.shape).sum(dim=2)
        of_new = new()[schemes, kinds].gather(1, new_values).sum(dim=1, keepdim=True)
        scores = (1 - distrust()[schemes, kinds]) * network + torch.cat([of_new, of_links], dim=1)
        total = summed_probability_loss(scores, allowed, correct) + sum(table.penalty() for table in tables)
        total.backward()
        return total

    optimiser.step(loss)
    trusts, links, news = (table.detach().numpy() for table in (1 - distrust()[..., 0], link(), new()))
    return {
        scheme: Ranker(
            like.system, trusts[k], Weights(like.link.features, links[k]), Weights(like.new.features, news[k])
        )
        for k, scheme in enumerate(SCHEMES)
    }
