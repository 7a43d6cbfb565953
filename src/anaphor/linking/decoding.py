"""Left to right, each mention joins its likeliest entity or starts a new one."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from anaphor.features.history import Entities
from anaphor.linking.constraints import Vetoes
from anaphor.linking.ranker import Ranker
from anaphor.linking.shortlist import Shortlist, values_of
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
    """[anaphors, candidates]: the hard constraint that removed a candidate, counted from 1; else 0."""
    probabilities: np.ndarray
    """[anaphors, 1 + candidates]: of a new entity, then of each candidate."""
    antecedents: np.ndarray
    """The mention that each anaphor was linked to; -1 for a new entity."""
    confidences: np.ndarray
    """The probability of the chosen entity, summed over its candidates."""


def link_terms(ranker: Ranker, block: Shortlist, kinds: np.ndarray, values: np.ndarray) -> np.ndarray:
    """[anaphors, candidates, 1 + features]: the encoder's term, then those of as many features as have values."""
    terms = np.zeros((*values.shape[:2], 1 + values.shape[2]))
    terms[..., 1:] = ranker.link.terms(kinds[:, None, None], values, slice(values.shape[2]))
    terms[..., : block.terms.shape[2]] += ranker.trust[kinds, None, None] * block.terms
    return terms


def new_terms(ranker: Ranker, block: Shortlist, kinds: np.ndarray, values: np.ndarray) -> np.ndarray:
    """[anaphors, 1 + features]: the same for the new-entity candidate."""
    return np.column_stack([ranker.trust[kinds] * block.new, ranker.new.terms(kinds[:, None], values)])


def decode(m: Markables, blocks: Iterable[Shortlist], ranker: Ranker, threshold: float = 0.0) -> Iterator[Decisions]:
    """Link all mentions. A link whose confidence would be below the threshold is not made."""
    entities = Entities(m)
    new_values = values_of(ranker.system.new_features, (len(m),), m)
    for block in blocks:
        yield _decode_block(m, block, ranker, entities, new_values[block.anaphors], threshold)


def _decode_block(
    m: Markables, block: Shortlist, ranker: Ranker, entities: Entities, new_values: np.ndarray, threshold: float
) -> Decisions:
    system, kinds, shape = ranker.system, m.kind.codes[block.anaphors], block.candidates.shape
    own_values = values_of(system.reading("pair"), shape, m, block.anaphors[:, None], block.candidates)
    values = np.concatenate([block.values, own_values], axis=2)
    link_scores = np.where(block.exists, link_terms(ranker, block, kinds, values).sum(axis=2), -np.inf)
    scores = np.column_stack([new_terms(ranker, block, kinds, new_values).sum(axis=1), link_scores])

    history, history_columns = system.reading("entity"), slice(values.shape[2], None)
    history_values = np.zeros((*shape, len(history)), dtype=np.int64)
    vetoes, removed = Vetoes(system.hard, m, block, entities), np.zeros(shape, dtype=np.int8)
    antecedents, confidences = np.full(len(kinds), -1), np.zeros(len(kinds))
    for row, i in enumerate(block.anaphors.tolist()):
        e, choices = entities.of[block.candidates[row]], scores[row]
        history_values[row] = values_of(history, e.shape, m, entities, i, e)
        removed[row] = vetoes.reasons(row)
        choices[1:] += ranker.link.terms(kinds[row], history_values[row], history_columns).sum(axis=1)
        choices[1:][removed[row] > 0] = -np.inf
        np.exp(choices - choices.max(), out=choices)
        choices /= choices.sum()
        column, confidences[row] = _choose(choices, e, threshold)
        if column >= 0:
            antecedents[row] = block.candidates[row, column]
            entities.join(i, int(e[column]))
    values = np.concatenate([values, history_values], axis=2)
    return Decisions(block, kinds, values, new_values, removed * block.exists, scores, antecedents, confidences)


def _choose(probabilities: np.ndarray, entities: np.ndarray, threshold: float) -> tuple[int, float]:
    """The best candidate of the likeliest entity and that entity's probability, or -1 and a new entity's."""
    new, links = probabilities[0], probabilities[1:]
    if new >= 0.5:
        return -1, new
    of_entity = ((entities[:, None] == entities) * links).sum(axis=1)
    winner = of_entity.argmax()
    if of_entity[winner] <= new or of_entity[winner] < threshold:
        return -1, new
    return int((links * (entities == entities[winner])).argmax()), of_entity[winner]
