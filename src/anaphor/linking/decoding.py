"""Decodes a text from left to right: each mention joins its likeliest entity or starts a new one."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np

from anaphor.features.history import Entities
from anaphor.linking.decisions import Decisions
from anaphor.linking.must_links import MustLinks
from anaphor.linking.ranker import Ranker
from anaphor.linking.shortlist import Shortlist, values_of
from anaphor.linking.weighing import Weigher
from anaphor.mentions.table import Mentions


def decode(
    m: Mentions,
    blocks: Iterable[Shortlist],
    ranker: Ranker,
    threshold: float = 0.0,
    true_entities: np.ndarray | None = None,
) -> Iterator[Decisions]:
    """Link all mentions, and yield the decisions block by block.

    A link is not made if its confidence would be below the threshold.

    `true_entities` gives, for each mention, the first mention of its true chain. If it is passed, each decision is made
    against the true entities so far, instead of those that the earlier decisions built.
    """
    entities, must_links = Entities(m), MustLinks(m, ranker, threshold)
    all_new_values = values_of(ranker.system.new_features, (len(m),), m)
    waiting: dict[int, list[int]] = {}  # Maps a mention not yet reached to the earlier pronouns linked to it.
    for block in blocks:
        block = replace(block, exists=block.exists.copy())
        weigher = Weigher(m, block, ranker, all_new_values[block.anaphors], entities)
        decided = _undecided(ranker, block, weigher, all_new_values[block.anaphors])
        for row, i in enumerate(block.anaphors.tolist()):
            for pronoun in (pronoun for pronouns in waiting.values() for pronoun in pronouns):
                block.exists[row] &= block.candidates[row] != pronoun  # A waiting pronoun has no entity yet.
            if must_links.holds(i, entities):
                _obey(decided, row, must_links)
            else:
                _rank(decided, row, weigher, entities, threshold)
            joined = int(decided.antecedents[row] if true_entities is None else true_entities[i])
            if joined > i:
                waiting.setdefault(joined, []).append(i)
            elif 0 <= joined < i:
                entities.join(i, joined)
            for pronoun in waiting.pop(i, ()):
                entities.join(pronoun, i)
        yield decided


def _undecided(ranker: Ranker, block: Shortlist, weigher: Weigher, new_values: np.ndarray) -> Decisions:
    """Return a `Decisions` object with blank arrays, which decoding then fills in row by row."""
    rows, columns = block.candidates.shape
    history = np.zeros((rows, columns, len(ranker.system.reading("entity"))), dtype=np.int64)
    return Decisions(
        antecedents=np.full(rows, -1),
        confidences=np.ones(rows),
        ranker=ranker,
        block=block,
        kinds=weigher.kinds,
        link_values=np.concatenate([weigher.values, history], axis=2),
        new_values=new_values,
        removed=np.zeros((rows, columns), dtype=np.int16),
        forced=np.zeros(rows, dtype=bool),
        must_links=np.zeros(rows, dtype=np.int16),
        probabilities=np.zeros((rows, columns + 1)),
    )


def _obey(decided: Decisions, row: int, must_links: MustLinks) -> None:
    block, i = decided.block, decided.block.anaphors[row]
    decided.antecedents[row], decided.confidences[row] = must_links.antecedents[i], must_links.confidences[i]
    decided.forced[row], decided.must_links[row] = True, must_links.numbers[i]
    decided.removed[row, block.exists[row] & (block.candidates[row] != must_links.antecedents[i])] = must_links.numbers[
        i
    ]


def _rank(decided: Decisions, row: int, weigher: Weigher, entities: Entities, threshold: float) -> None:
    ranker, candidates, weighed = decided.ranker, decided.block.candidates[row], weigher.weigh(row, entities)
    decided.link_values[row, :, weigher.values.shape[2] :] = weighed.history_values
    decided.removed[row] = weighed.removed * decided.block.exists[row]
    decided.forced[row], decided.probabilities[row] = weighed.forced, weighed.probabilities
    column, chance = _choose(weighed.probabilities, entities.of[candidates], ranker.system.sums_entities)
    if column >= 0 and (chance := ranker.calibration(decided.kinds[row], chance)) >= threshold:
        decided.antecedents[row], decided.confidences[row] = candidates[column], chance
    else:
        decided.confidences[row] = weighed.probabilities[0]


def _choose(probabilities: np.ndarray, entities: np.ndarray, sums: bool) -> tuple[int, float]:
    """Return the column of the best candidate and the probability of its entity.

    If the anaphor should start a new entity instead, return -1 and the probability of that.
    """
    new, links = probabilities[0], probabilities[1:]
    if new >= 0.5:
        return -1, new
    weights = (entities[:, None] == entities) @ links if sums else links
    winner = weights.argmax()
    if weights[winner] <= new:
        return -1, new
    of_winner = links * (entities == entities[winner])
    return int(of_winner.argmax()), of_winner.sum()
