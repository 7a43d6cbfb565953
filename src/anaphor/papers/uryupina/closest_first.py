"""Soon et al.'s linking: each markable is linked to the closest candidate that a pair classifier accepts."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from anaphor.explanation import Candidate, Removed
from anaphor.features.feature import Feature
from anaphor.features.history import Entities
from anaphor.linking.calibration import Calibration
from anaphor.linking.links import Links, Locate, scored_candidate
from anaphor.linking.ranker import System
from anaphor.linking.shortlist import pools, values_of
from anaphor.mentions.table import Mentions
from anaphor.papers.uryupina.classifiers import Classifier, Linear, classifier_from_dict

_EXPLAINED = 20


@dataclass(frozen=True)
class PairClassifier:
    """A system together with the classifier that was learnt for one annotation scheme.

    The classifier's features are those of `System.link_features`.
    """

    system: System
    classifier: Classifier
    calibration: Calibration = field(default_factory=Calibration)
    links_modifiers: bool = True
    """Whether a common noun that modifies another noun is linked. MUC and GUM mark those, and OntoNotes does not."""

    @classmethod
    def from_dict(cls, system: System, stored: Mapping[str, Any]) -> PairClassifier:
        """Rebuild a pair classifier from the result of `to_dict`."""
        classifier, calibration = classifier_from_dict(system.link_features, stored), stored.get("calibration", {})
        return cls(system, classifier, Calibration(**calibration), bool(stored.get("links_modifiers", False)))

    def link(self, m: Mentions, threshold: float, explain: bool) -> Iterator[Links]:
        """Yield the linking decisions for all the mentions, one block of anaphors at a time."""
        return link_closest(m, pairs_of(m, self.system.reading("pair"), self.links_modifiers), self, threshold, explain)

    def to_dict(self) -> dict[str, Any]:
        """Return the classifier and its calibration as plain data."""
        settings = {"calibration": vars(self.calibration), "links_modifiers": self.links_modifiers}
        return self.classifier.to_dict(self.system.link_features) | settings


@dataclass(frozen=True)
class Pairs:
    """The pairs of a block of anaphors with their candidates.

    The pairs of all the anaphors are concatenated. Each anaphor's pairs start with its closest candidate and go back
    through the text.
    """

    anaphors: np.ndarray
    edges: np.ndarray
    """The index at which each anaphor's pairs begin, followed by the total number of pairs."""
    candidates: np.ndarray
    values: np.ndarray
    """The values of the features that do not depend on the entities so far, with shape [features, pairs]."""


@dataclass(frozen=True)
class PairLinks(Links):
    """What a pair classifier decided for a block of anaphors."""

    linker: PairClassifier
    examined: Sequence[tuple[np.ndarray, np.ndarray]] = ()
    """For each anaphor, its nearest candidates and its antecedent, with their feature values.

    This is filled only if an explanation was asked for.
    """

    def explain(self, row: int, locate: Locate, brief: bool) -> tuple[tuple[Candidate, ...], tuple[Removed, ...]]:
        """Return the examined candidates of one anaphor with their scores, the highest first.

        Each pair is judged on its own, so the probabilities do not add up to 1. A score above 0 means that the
        classifier accepts the pair.
        """
        classifier, features, chosen = self.linker.classifier, self.linker.system.link_features, self.antecedents[row]
        assert isinstance(classifier, Linear)
        candidates, rows = self.examined[row]
        terms = np.column_stack([np.full(len(rows), classifier.bias), classifier.terms(rows)])
        found = [Candidate(None, None, None, 0.0, 0.5, {}, {}, bool(chosen < 0))]
        for j, own, values in zip(candidates.tolist(), terms, rows, strict=True):
            chance = 1 / (1 + np.exp(-own.sum()))
            found.append(scored_candidate(locate(j), bool(j == chosen), chance, "bias", own, features, values))
        return tuple(sorted(found, key=lambda candidate: -candidate.score)), ()


def pairs_of(m: Mentions, features: Sequence[Feature], with_modifiers: bool = True) -> Iterator[Pairs]:
    """Yield, block by block, the pairs of each anaphor with every earlier mention in its pool of candidates."""
    takes_part = ~(m.role.among("modifier") & m.form.among("noun")) | with_modifiers
    for anaphors, pool in pools(m):
        i, j = anaphors[:, None], pool[None, ::-1]
        earlier = (j < i) & takes_part[i] & takes_part[j]
        cells = np.flatnonzero(earlier)
        values, grid = np.empty((len(features), len(cells)), dtype=np.uint8), np.empty(earlier.shape, dtype=np.uint8)
        for row, feature in zip(values, features, strict=True):
            grid[...] = feature.function(m, i, j)
            grid.take(cells, out=row, mode="clip")
        yield Pairs(anaphors, np.append(0, earlier.sum(axis=1).cumsum()), j[0, cells % len(pool)], values)


def rows_of(m: Mentions, system: System, block: Pairs, entities: Entities, row: int, chosen: np.ndarray) -> np.ndarray:
    """Return the values of all the features for some pairs of one anaphor, given the entities so far.

    The anaphor is number `row` of the block, and `chosen` indexes the block's pairs. The shape is [chosen, features].
    """
    j = block.candidates[chosen]
    history = values_of(system.reading("entity"), j.shape, m, entities, block.anaphors[row], j)
    return np.hstack([block.values[:, chosen].T, history])


def link_closest(
    m: Mentions, blocks: Iterable[Pairs], linker: PairClassifier, threshold: float = 0.0, explain: bool = False
) -> Iterator[Links]:
    """Link each markable to the closest candidate that the classifier accepts, and yield the links block by block.

    To save time, the features of the entities so far are computed only for pairs whose score could end up above 0.
    """
    entities, classifier, history = Entities(m), linker.classifier, linker.system.reading("entity")
    for block in blocks:
        scores = classifier.scores([*block.values, *[None] * len(history)], len(block.candidates))
        hopeful, examined = np.flatnonzero(scores > 0), []
        antecedents, confidences = np.full(len(block.anaphors), -1), np.ones(len(block.anaphors))
        for row, chosen in enumerate(np.split(hopeful, np.searchsorted(hopeful, block.edges[1:-1]))):
            if history and len(chosen):
                scores[chosen] = classifier.row_scores(rows_of(m, linker.system, block, entities, row, chosen))
            i, closest = int(block.anaphors[row]), chosen[scores[chosen] > 0][:1]
            if explain:
                nearest = np.arange(block.edges[row], closest[0] if len(closest) else block.edges[row + 1])
                shown = np.append(nearest[:_EXPLAINED], closest)
                rows = rows_of(m, linker.system, block, entities, row, shown).astype(np.uint8)
                examined.append((block.candidates[shown], rows))
            for pair in closest.tolist():
                if (sure := linker.calibration(m.kind.codes[i], 1 / (1 + np.exp(-float(scores[pair]))))) >= threshold:
                    antecedents[row], confidences[row] = block.candidates[pair], sure
                    entities.join(i, int(antecedents[row]))
        yield PairLinks(antecedents, confidences, linker, examined)
