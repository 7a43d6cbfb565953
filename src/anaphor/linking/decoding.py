"""Left to right, each mention joins its likeliest entity or starts a new one."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from anaphor.features.history import Entities
from anaphor.linking.ranker import Ranker
from anaphor.linking.shortlist import Shortlist, values_of
from anaphor.linking.ties import Ties
from anaphor.linking.weighing import Weigher
from anaphor.markables.table import Markables


@dataclass(frozen=True)
class Decisions:
    """What was decided for a block of anaphors, with all that went into it."""

    block: Shortlist
    kinds: np.ndarray
    link_values: np.ndarray
    """[anaphors, candidates, features]: the values of `System.link_features`."""
    new_values: np.ndarray
    """[anaphors, features]: the values of `System.new_features`."""
    removed: np.ndarray
    """[anaphors, candidates]: the place in `System.constraints`, from 1, of the one that removed it; else 0."""
    forced: np.ndarray
    """Whether a link was forced, so that the ranker had no say."""
    probabilities: np.ndarray
    """[anaphors, 1 + candidates]: of a new entity, then of each candidate."""
    antecedents: np.ndarray
    """The mention that each anaphor was linked to; -1 for a new entity. A bond may tie it to a later one."""
    confidences: np.ndarray
    """The probability of the chosen entity, summed over its candidates; for a link, calibrated."""
    bonds: np.ndarray
    """The place in `System.constraints`, from 1, of the bond that made the link; else 0."""

    @property
    def open(self) -> np.ndarray:
        """[anaphors, candidates]: those that are left to choose from."""
        return self.block.exists & (self.removed == 0)


def decode(
    m: Markables,
    blocks: Iterable[Shortlist],
    ranker: Ranker,
    threshold: float = 0.0,
    true_entities: np.ndarray | None = None,
) -> Iterator[Decisions]:
    """Link all mentions. A link whose confidence would be below the threshold is not made.

    With `true_entities`, each mention's first in its chain, the history is the true one and not the decided one.
    """
    entities, ties = Entities(m), Ties(m, ranker, threshold)
    all_new_values = values_of(ranker.system.new_features, (len(m),), m)
    for block in blocks:
        new_values = all_new_values[block.anaphors]
        weigher, rows = Weigher(m, block, ranker, new_values, entities), []
        for row, (i, j) in enumerate(zip(block.anaphors.tolist(), block.candidates, strict=True)):
            if ties.holds(i, entities):
                antecedent = ties.to[i]
                rows.append((*weigher.overruled(ties.by[i] * (j != antecedent)), antecedent, ties.sure[i], ties.by[i]))
            else:
                weighed = weigher.weigh(row, entities, ties.reasons(i, j) if ties.waiting else None)
                column, chance = _choose(weighed.probabilities, entities.of[j], ranker.system.sums_entities)
                if column < 0 or (chance := ranker.calibration(weigher.kinds[row], chance)) < threshold:
                    column, chance = -1, weighed.probabilities[0]
                antecedent = j[column] if column >= 0 else -1
                rows.append((*weighed, antecedent, chance, 0))
            if 0 <= (joined := antecedent if true_entities is None else true_entities[i]) < i:
                entities.join(i, int(joined))
            for earlier in ties.waiting.get(i, ()):
                entities.join(earlier, i)
        history, removed, *outcome = map(np.array, zip(*rows, strict=True))
        values = np.concatenate([weigher.values, history], axis=2)
        yield Decisions(block, weigher.kinds, values, new_values, removed * block.exists, *outcome)


def _choose(probabilities: np.ndarray, entities: np.ndarray, sums: bool) -> tuple[int, float]:
    """The best candidate and its entity's probability, or -1 and a new entity's."""
    new, links = probabilities[0], probabilities[1:]
    if new >= 0.5:
        return -1, new
    weights = (entities[:, None] == entities) @ links if sums else links
    winner = weights.argmax()
    if weights[winner] <= new:
        return -1, new
    of_winner = links * (entities == entities[winner])
    return int(of_winner.argmax()), of_winner.sum()
