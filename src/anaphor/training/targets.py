"""The training targets of an example, as arrays."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from anaphor.analysis.labels import TAGS, TYPES, WORD_LABELS, Column, morphology_of
from anaphor.mentions.detection import slot_of
from anaphor.mentions.table import Mentions
from anaphor.mentions.tree import Tree
from anaphor.training.examples import Example

UNKNOWN = -100
"""The value that marks a label as unknown, so that the losses ignore it."""


@dataclass(frozen=True)
class Gold:
    """The gold mentions under one scheme, in the order of their slots (see `mentions.detection`)."""

    slots: np.ndarray
    starts: np.ndarray
    ends: np.ndarray
    chains: np.ndarray
    types: list[str | None]

    @property
    def has_singletons(self) -> bool:
        """Whether the annotation marks things that are mentioned once."""
        return bool(len(self.chains)) and bool((np.bincount(self.chains) == 1).mean() > 0.3)

    def chains_of(self, m: Mentions) -> np.ndarray:
        """Return the gold chain of each mention. A mention that is not annotated gets a unique negative number."""
        chain_at = dict(zip(self.slots.tolist(), self.chains.tolist(), strict=True))
        return np.array([chain_at.get(slot, -1 - k) for k, slot in enumerate((2 * m.heads + m.coordinated).tolist())])


def gold_mentions(example: Example, predicted: Tree) -> dict[str, Gold]:
    """Return the gold mentions under each scheme.

    Their heads come from the example's own trees or, if it has none, from the predicted trees.
    """
    tree: tuple[Sequence[int], Sequence[str], Sequence[str]]
    if example.syntax:
        tree = example.syntax.parents, example.syntax.tags, example.syntax.relations
    else:
        tree = predicted.parents, predicted.tags, predicted.relations
    ruled_out = {2 * word for word, pronoun in predicted.pronouns.items() if pronoun.is_mention is False}
    found = {}
    for scheme, chains in example.layers.items():
        by_length = sorted(enumerate(chains), key=lambda item: len(item[1]))
        taken = {slot_of(span.start, span.end, *tree): (span, number) for number, chain in by_length for span in chain}
        slots = sorted(taken.keys() - ruled_out)
        rows = [(slot, taken[slot][0].start, taken[slot][0].end, taken[slot][1]) for slot in slots]
        slot, start, end, chain = np.array(rows, dtype=np.int64).reshape(-1, 4).T
        found[scheme] = Gold(slot, start, end, chain, [taken[slot][0].type for slot in slots])
    return found


def word_labels(example: Example, golds: dict[str, Gold]) -> dict[str, np.ndarray]:
    """Return the gold labels of the words, for those of the tagger's outputs that the example has annotation for."""
    if example.taught_words:
        return dict(zip(WORD_LABELS, example.taught_words.labels.T.astype(np.int64), strict=True))
    labels = {}
    if example.words.opens_sentence is not None:
        labels["sentence"] = example.words.opens_sentence.astype(np.int64)
    if example.syntax:
        labels["tag"] = Column.of(TAGS, example.syntax.tags).codes
        if any(row != "_" for row in example.syntax.features):
            labels |= {name: column.codes for name, column in morphology_of(example.syntax.features).items()}
    labels["type"] = np.full(len(example.words), UNKNOWN)
    for gold in golds.values():
        for slot, kind in zip(gold.slots, gold.types, strict=True):
            if kind in TYPES:
                labels["type"][slot // 2] = TYPES.index(kind)
    return labels


def mention_labels(scheme: str, golds: dict[str, Gold], predicted: np.ndarray) -> np.ndarray:
    """Return a label for each slot: 1 if it holds a mention, 0 if it does not, or UNKNOWN.

    If the scheme does not annotate singletons, they are borrowed from the example's other schemes. If none of its
    schemes annotates them, an unmarked slot that is `predicted` to hold a mention may well hold a singleton, so it is
    labelled UNKNOWN.
    """
    labels = np.zeros(len(predicted), dtype=np.int64)
    if not golds[scheme].has_singletons:
        complete = [gold for gold in golds.values() if gold.has_singletons]
        if not complete:
            labels[predicted] = UNKNOWN
        for gold in complete:
            labels[gold.slots] = 1
    labels[golds[scheme].slots] = 1
    return labels
